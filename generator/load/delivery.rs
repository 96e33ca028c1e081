//! The keys of a `[[build]]` that serve its consumer, to the model.

use super::file::{File, check_file_name, check_identifier};
use crate::diagnostic::Diagnostic;
use crate::format::Text;
use crate::format::target::{BuildTable, Code, TargetFile};
use crate::model::Delivery;

pub fn load(file: File, target: &TargetFile, build: &BuildTable) -> Result<Delivery, Diagnostic> {
    if build.no_contraction && build.code != Code::Spv {
        return Err(Diagnostic::at(&file.span(&build.name), "this build makes no SPIR-V to decorate")
            .help("`no_contraction` needs `code = \"spv\"`"));
    }
    let marker = build.marker.as_ref().map(|marker| file.word(marker));
    marker.iter().try_for_each(|marker| check_identifier("a marker", &marker.text, &marker.span))?;
    let packages = file.words(target.pkg_config.as_ref())?;
    packages.iter().try_for_each(|name| check_file_name("a package", &name.text, &name.span))?;
    Ok(Delivery {
        is_on_request: build.default == Some(false),
        copies: build.install.iter().map(|(made, path)| copy(file, build, made, path)).collect::<Result<_, _>>()?,
        pkg_config: packages.into_iter().map(|name| name.text).collect(),
        no_contraction: build.no_contraction,
        marker: marker.map(|marker| marker.text),
    })
}

fn copy(file: File, build: &BuildTable, made: &Text, path: &Text) -> Result<(String, String), Diagnostic> {
    let (made, path) = (file.word(made), file.word(path));
    let files = &["libclc.bc", "libclc.spv"][..if build.code == Code::Spv { 2 } else { 1 }];
    if !files.contains(&made.text.as_str()) {
        return Err(Diagnostic::unknown(&made.span, "file", &made.text, files));
    }
    path.text.split('/').try_for_each(|part| check_file_name("a part of a path", part, &path.span))?;
    Ok((made.text, path.text))
}
