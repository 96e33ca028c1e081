//! What each target has, and which targets meet a `requires`.

use super::file::{File, check_identifier};
use crate::diagnostic::Diagnostic;
use crate::format::Texts;
use crate::model::{CLANG_FEATURE, NO_FMA_FLAG, Snippet};
use std::collections::{BTreeMap, BTreeSet};

/// On unless a target turns them off.
const DEFAULTS: [&str; 3] = ["fp16", "fp64", "fma"];

/// A list of features, each on or off.
#[derive(Default)]
pub struct Switches(BTreeMap<String, (bool, Snippet)>);

impl Switches {
    pub fn load(file: File, written: Option<&Texts>) -> Result<Self, Diagnostic> {
        let mut switches = BTreeMap::new();
        for word in file.words(written)? {
            let name = word.text.strip_prefix(['+', '-']).unwrap_or(&word.text);
            check_identifier("a feature", name, &word.span).map_err(|error| {
                error.help("write `name` for a feature that is on, and `-name` for one that is off")
            })?;
            if let Some((_, earlier)) = switches.insert(name.to_owned(), (!word.text.starts_with('-'), word.clone())) {
                let error = Diagnostic::at(&word.span, format!("the feature `{name}` is listed twice"));
                return Err(error.label(&earlier.span, "also here").help("keep one of them"));
            }
        }
        Ok(Self(switches))
    }

    /// Takes out `clang22` or the like, and spells it with its sign.
    pub fn take_clang(&mut self) -> Result<Option<String>, Diagnostic> {
        let is_version =
            |name: &String| name.strip_prefix(&CLANG_FEATURE[1..]).is_some_and(|rest| rest.parse::<u32>().is_ok());
        let names = Vec::from_iter(self.0.keys().filter(|name| is_version(name)).cloned());
        let mut taken = None;
        for (name, (is_on, word)) in names.iter().filter_map(|name| self.0.remove_entry(name)) {
            if taken.replace(format!("+{name}")).is_some() || !is_on {
                return Err(Diagnostic::at(&word.span, "a body names only the oldest clang that compiles it")
                    .help("older ones take the body that would win without this one"));
            }
        }
        Ok(taken)
    }

    /// With those of `base` that this list leaves unsaid.
    pub fn over(mut self, base: Self) -> Self {
        base.0.into_iter().for_each(|(name, switch)| _ = self.0.entry(name).or_insert(switch));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn is_on(&self, name: &str) -> bool {
        self.0.get(name).map_or_else(|| DEFAULTS.contains(&name), |&(on, _)| on)
    }

    /// The clang flags that take away the types which a target lacks, and tell that it lacks `fma`.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for ty in ["fp16", "fp64"].into_iter().filter(|ty| !self.is_on(ty)) {
            // Clang leaves the type's atomics on, and its own header then fails to compile.
            let atomics = ["load_store", "add", "min_max"].map(|operation| {
                format!(",-__opencl_c_ext_{ty}_global_atomic_{operation},-__opencl_c_ext_{ty}_local_atomic_{operation}")
            });
            flags.extend(["-Xclang".to_owned(), format!("-cl-ext=-cl_khr_{ty},-__opencl_c_{ty}{}", atomics.concat())]);
        }
        flags.extend((!self.is_on("fp64")).then(|| "-cl-single-precision-constant".to_owned()));
        flags.extend((!self.is_on("fma")).then(|| NO_FMA_FLAG.to_owned()));
        flags
    }

    /// `+hw_exp2 -fma`, which can be no target's name.
    pub fn spelled(&self) -> String {
        let words = self.0.iter().map(|(name, &(on, _))| format!("{}{name}", if on { '+' } else { '-' }));
        words.collect::<Vec<_>>().join(" ")
    }
}

/// The features of every target.
#[derive(Default)]
pub struct Features {
    pub declared: Vec<String>,
    pub by_target: BTreeMap<String, Switches>,
    /// Pairs of a target and the one that it extends.
    pub bases: Vec<(String, String)>,
    /// A target's file is bad, so a feature may be its.
    pub incomplete: bool,
}

impl Features {
    fn declared(&self) -> impl Iterator<Item = &str> {
        DEFAULTS.into_iter().chain(self.declared.iter().map(String::as_str))
    }

    /// The targets, and then those that extend one of them.
    pub fn with_heirs(&self, mut named: Vec<String>) -> Vec<String> {
        let heirs = self.bases.iter().filter(|(heir, base)| named.contains(base) && !named.contains(heir));
        named.extend(Vec::from_iter(heirs.map(|(heir, _)| heir.clone())));
        named
    }

    /// Those of `named` that meet `required`. With none named, every target is a candidate.
    pub fn targets_meeting(&self, required: &Switches, named: &[String]) -> Result<Vec<String>, Diagnostic> {
        let listed = self.by_target.values().flat_map(|switches| switches.0.keys()).map(String::as_str);
        let known: BTreeSet<&str> = self.declared().chain(listed).collect();
        if let Some((name, (_, word))) = required.0.iter().find(|(name, _)| !known.contains(name.as_str()))
            && !self.incomplete
        {
            let error = Diagnostic::at(&word.span, format!("unknown feature `{name}`"));
            return Err(error
                .help("list it under a target's `features`, or in specs/features.toml")
                .suggest(name, known));
        }
        let meets = |has: &Switches| required.0.iter().all(|(name, &(on, _))| has.is_on(name) == on);
        let candidates = self.by_target.iter().filter(|(target, _)| named.is_empty() || named.contains(target));
        Ok(candidates.filter(|(_, has)| meets(has)).map(|(target, _)| target.clone()).collect())
    }

    /// A target may make up a feature, but one letter from a declared one it is taken for a slip.
    pub fn misspelt(&self) -> impl Iterator<Item = Diagnostic> {
        let listed = self.by_target.values().flat_map(|switches| &switches.0);
        listed.filter(|(name, _)| self.declared().all(|known| known != *name)).filter_map(|(name, (_, word))| {
            let meant = self.declared().find(|known| strsim::osa_distance(name, known) == 1)?;
            let help = format!("did you mean `{meant}`? If not, declare it in specs/features.toml");
            Some(Diagnostic::at(&word.span, format!("unknown feature `{name}`")).help(help))
        })
    }
}
