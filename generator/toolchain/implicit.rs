//! Which calls clang's implicit declarations cannot take. They lack some of `opencl-c.h`, such as the vendors' builtins.

use super::{Call, Fallible, Key, Toolchain, Version, kernel_name, kernels, run};
use crate::model::Build;
use std::collections::BTreeSet;

impl Toolchain {
    /// The indices of the calls that compile only with `opencl-c.h`.
    pub(crate) fn need_header(&self, build: &Build, version: Version, calls: &[Call]) -> Fallible<BTreeSet<usize>> {
        // Each kernel has its index for a file name, so that an error says which call it is about.
        let kernel = |(index, call)| {
            let text = kernels("", std::slice::from_ref(call), 1).replace(&kernel_name(0), &kernel_name(index));
            format!("#line 1 \"{index}\"\n{text}")
        };
        let text: String = calls.iter().enumerate().map(kernel).collect();
        let flags = self.target_flags(build);
        let errors = self.cache.text(Key::of(("need header", &text, &flags, version)), |_| {
            let mut clang = self.clang();
            clang.args(&flags).args(["-x", "cl", version.flag(), "-w", "-fsyntax-only", "-ferror-limit=0"]);
            match run(clang.args(["-fno-caret-diagnostics", "-fshow-overloads=best", "-"]), &text) {
                Err(printed) if !refused(&printed).is_empty() => Ok(printed),
                other => other,
            }
        })?;
        Ok(refused(&errors))
    }
}

fn refused(printed: &str) -> BTreeSet<usize> {
    let errors = printed.lines().filter(|line| line.contains(": error: "));
    errors.filter_map(|line| line.split(':').next()?.parse().ok()).collect()
}
