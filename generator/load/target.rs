//! A target's file to the model.

use super::features::Switches;
use super::file::{File, check_file_name, check_identifier};
use super::shared::{Shared, omission};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::target::{BuildTable, Denormals, TargetFile};
use crate::format::{Form, Text, Texts};
use crate::model::{Build, GENERIC, Library, Machine, Snippet, Target};
use crate::workspace::built_in;
use std::collections::HashMap;
use std::sync::Arc;

const DEFAULT_PASSES: &str = "default<O3>";

/// The files of all targets.
pub struct Files<'a> {
    pub by_name: &'a [(&'a str, &'a Arc<Source>)],
    pub extends_standard: bool,
}

impl Files<'_> {
    /// A file that replaces a standard one keeps its features, unless it lists its own.
    fn features(&self, file: File, written: &TargetFile) -> Result<Switches, Diagnostic> {
        match built_in(&file.0.path).filter(|_| self.extends_standard && written.features.is_none()) {
            Some(standard) => Switches::load(File(&standard), File(&standard).parse::<TargetFile>()?.features.as_ref()),
            None => Switches::load(file, written.features.as_ref()),
        }
    }

    /// What is wrong with the base's own file is reported there.
    fn features_of_base(&self, base: &Snippet) -> Result<Switches, Diagnostic> {
        let names = self.by_name.iter().map(|(name, _)| name);
        let found = self.by_name.iter().find(|(name, _)| *name == base.text);
        let (_, source) = found.ok_or_else(|| Diagnostic::unknown(&base.span, "target", &base.text, names))?;
        match File(source).parse::<TargetFile>() {
            Ok(written) if written.extends.is_some() => {
                Err(Diagnostic::at(&base.span, format!("`{}` itself extends a target", base.text))
                    .help("name one that does not"))
            }
            written => Ok(written.and_then(|written| self.features(File(source), &written)).unwrap_or_default()),
        }
    }
}

/// The target, its features, and the name of the one that it extends.
pub fn load(
    name: &str,
    source: &Arc<Source>,
    files: &Files,
    shared: &Shared,
) -> Result<(Target, Switches, Option<String>), Diagnostics> {
    let file = File(source);
    let start = Span::first_line(source);
    check_identifier("a target", name, &start)?;
    if name == GENERIC {
        let message = format!("`{GENERIC}` cannot name a target");
        return Err(Diagnostic::at(&start, message).help("it is the folder that all targets share").into());
    }
    let written: TargetFile = file.parse()?;
    let mut errors = Diagnostics::default();
    let base = written.extends.as_ref().map(|base| file.word(base));
    let inherited = base.as_ref().and_then(|base| errors.keep(files.features_of_base(base)));
    let features = errors.keep(files.features(file, &written)).unwrap_or_default().over(inherited.unwrap_or_default());
    let builds = written.builds.iter().filter_map(|table| errors.keep(build(file, table, &features))).collect();
    let named = file.choices(written.shared_omissions.as_ref(), "omission", &Vec::from_iter(shared.omissions.keys()));
    let mut omissions: Vec<_> =
        errors.keep(named).iter().flatten().map(|name| shared.omissions[name].clone()).collect();
    omissions.extend(written.omissions.iter().filter_map(|table| errors.keep(omission(file, table))));
    let target = Target {
        name: name.to_owned(),
        path: source.path.clone(),
        summary: written.summary,
        variants: written.variants.iter().map(|(spec, variant)| (file.word(spec), file.word(variant))).collect(),
        upstream_folders: match &written.upstream_folders {
            Some(folders) => file.trimmed(Some(folders)).into_iter().map(|folder| folder.text).collect(),
            None => vec![name.to_owned()],
        },
        builds,
        omissions,
    };
    errors.finish((target, features, base.map(|base| base.text)))
}

fn build(file: File, table: &BuildTable, features: &Switches) -> Result<Build, Diagnostic> {
    let arguments = |texts: Option<&Texts>| flags(file, texts);
    let named_flags = |kind: &str, (key, flags): (&Text, &Texts)| {
        let key = file.word(key);
        check_file_name(kind, &key.text, &key.span)?;
        Ok::<_, Diagnostic>((key.text, arguments(Some(flags))?))
    };
    let name = file.word(&table.name);
    check_file_name("a build", &name.text, &name.span)?;
    let mut library_flags = arguments(table.library_flags.as_ref())?;
    library_flags.push(format!("-D__CLC_PRIVATE_ADDRSPACE_VAL={}", table.private_address_space));
    library_flags.push(format!("-D__CLC_GENERIC_ADDRSPACE_VAL={}", table.generic_address_space));
    let fixed_mode: &[&str] = match table.denormals {
        Denormals::Dynamic => &[],
        Denormals::Ieee => &["-fdenormal-fp-math=ieee", "-D__CLC_FLUSHES_FLOAT=0"],
        Denormals::PreserveSign => {
            &["-fdenormal-fp-math=ieee", "-Xclang", "-fdenormal-fp-math-f32=preserve-sign", "-D__CLC_FLUSHES_FLOAT=1"]
        }
    };
    library_flags.extend(fixed_mode.iter().map(|&flag| flag.to_owned()));
    let machines = table.machines.iter().map(|entry| named_flags("a machine", entry));
    Ok(Build {
        name,
        triple: table.triple.as_ref().map(|triple| argument(file.word(triple))).transpose()?,
        flags: arguments(table.flags.as_ref())?.into_iter().chain(features.flags()).collect(),
        library_flags,
        arch_flags: table
            .arch_flags
            .iter()
            .map(|entry| named_flags("an architecture", entry))
            .collect::<Result<_, _>>()?,
        passes: table.passes.as_ref().map_or(Ok(DEFAULT_PASSES.to_owned()), |passes| argument(file.word(passes)))?,
        code: table.code,
        machines: machines.map(|m| m.map(|(name, flags)| Machine { name, flags })).collect::<Result<_, _>>()?,
    })
}

/// In a list, each string is one argument, whatever it holds. Alone, one with a space was meant as several.
fn flags(file: File, texts: Option<&Texts>) -> Result<Vec<String>, Diagnostic> {
    let words = file.trimmed(texts);
    match (texts.map(|texts| texts.get_ref()), &words[..]) {
        (Some(Form::Plain(_)), [word]) if word.text.contains(' ') => {
            Err(Diagnostic::at(&word.span, "this would be one argument")
                .help("write a list, with a string for each argument"))
        }
        _ => words.into_iter().map(argument).collect(),
    }
}

/// One word of a command line. CMake's lists and generator expressions give some characters a meaning
/// that no quoting removes.
pub fn argument(word: Snippet) -> Result<String, Diagnostic> {
    if word.text.is_empty() || word.text.contains(|c: char| c.is_control() || ";[]$\\".contains(c)) {
        return Err(Diagnostic::at(&word.span, "CMake cannot pass this on as one argument")
            .help("it must not be empty, or hold a line break or any of `;`, `[`, `]`, `$` and `\\`"));
    }
    Ok(word.text)
}

pub fn check_build_names(library: &Library) -> Result<(), Diagnostic> {
    let mut seen = HashMap::new();
    for (_, Build { name, .. }) in library.builds() {
        if let Some(earlier) = seen.insert(&name.text, &name.span) {
            return Err(Diagnostic::at(&name.span, format!("two builds are named `{}`", name.text))
                .label(earlier, "the other one"));
        }
    }
    Ok(())
}
