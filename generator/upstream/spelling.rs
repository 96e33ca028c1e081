//! The macros that libclc has renamed or added over time, and a generated file in one checkout's spelling of them.

use super::checkout::Checkout;
use super::list::Dialect;
use crate::emit::condition::Condition;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Ours, then that of LLVM 21. Each group changed together.
const RENAMED: [&[(&str, &str)]; 3] = [
    &[("__CLC_FUNCTION", "FUNCTION")],
    &[("__CLC_IMPL_FUNCTION", "__IMPL_FUNCTION")],
    &[("__CLC_FLOAT_ONLY", "__FLOAT_ONLY"), ("__CLC_DOUBLE_ONLY", "__DOUBLE_ONLY"), ("__CLC_HALF_ONLY", "__HALF_ONLY")],
];
/// Starts `__CLC_GEN_S` and `__CLC_GEN_U`.
const SIGNEDNESS: &str = "__CLC_GEN_";
pub const TRAITS_HEADER: &str = "clc/clc_gentype_traits.h";

static MACRO: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#ifn?def __CLC_GEN_[SU]|defined\(__CLC_GEN_[SU]\)|\b_CLC_CONST |\b__CLC_\w+").expect("a valid pattern")
});

pub struct Spelling {
    renamed: Vec<(&'static str, &'static str)>,
    has_const: bool,
    has_signedness: bool,
}

impl Spelling {
    /// A checkout's own files tell. Where they are silent, the age of its lists does.
    pub fn of(checkout: &Checkout) -> Self {
        let is_old = checkout.dialect() == Dialect::Plain;
        let texts = || checkout.texts().filter(|(path, _)| checkout.is_hand_written(path)).map(|(_, text)| text);
        let uses = |name: &str| {
            let spaced = [format!(" {name}"), format!("({name}")];
            texts().filter(|text| spaced.iter().any(|name| text.contains(name))).count()
        };
        let is_renamed = |group: &&[(&str, &str)]| {
            let (ours, older) = (uses(group[0].0), uses(group[0].1));
            if ours == older { is_old } else { older > ours }
        };
        let has = |file: &str, name: &str| checkout.text(file).map_or(!is_old, |text| text.contains(name));
        Self {
            renamed: RENAMED.into_iter().filter(is_renamed).flatten().copied().collect(),
            has_const: has("clc/include/clc/clcfunc.h", "_CLC_CONST"),
            has_signedness: has("clc/include/clc/integer/gentype.inc", "__CLC_GEN_S"),
        }
    }

    /// Whether the condition, once spelt, uses [`TRAITS_HEADER`].
    pub fn needs_traits(&self, condition: &Condition) -> bool {
        !self.has_signedness && condition.spell(false).contains(SIGNEDNESS)
    }

    pub fn apply(&self, text: &str) -> String {
        if self.renamed.is_empty() && self.has_const && self.has_signedness {
            return text.to_owned();
        }
        let respell = |found: &Captures| match &found[0] {
            "_CLC_CONST " if !self.has_const => String::new(),
            test if !self.has_signedness && test.contains(SIGNEDNESS) => {
                let (directive, negation) = (test.starts_with('#'), if test.contains("_U") { "!" } else { "" });
                let condition = format!("(defined(__CLC_GENSIZE) && {negation}__CLC_ELEM_SIGNED)");
                if directive {
                    format!("#if {}{condition}", if test.starts_with("#ifn") { "!" } else { "" })
                } else {
                    condition
                }
            }
            name => self.renamed.iter().find(|(ours, _)| *ours == name).map_or(name, |(_, older)| older).to_owned(),
        };
        let lines = text.split_inclusive('\n');
        lines.map(|line| if line.contains("_CLC_") { MACRO.replace_all(line, respell) } else { line.into() }).collect()
    }
}
