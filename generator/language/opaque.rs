//! Types that a signature may name and the generator need not look into, as `specs/types.toml` declares them.

use serde::{Deserialize, Deserializer};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    /// One of these stands before the name.
    #[serde(default, deserialize_with = "one_or_many")]
    pub qualifiers: Vec<String>,
    /// Memory cannot hold one, so only a kernel's caller can supply it.
    #[serde(default)]
    pub kernel_argument: bool,
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string, or a list of them")]
    enum Written {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Written::deserialize(deserializer)? {
        Written::One(word) => vec![word],
        Written::Many(words) => words,
    })
}

/// Each type by its whole spelling, qualifier and all.
#[derive(Debug, Default)]
pub struct OpaqueTypes(BTreeSet<&'static str>);

impl OpaqueTypes {
    pub fn new(declarations: &BTreeMap<String, Declaration>) -> Self {
        let mut spellings = BTreeSet::new();
        for (name, Declaration { qualifiers, kernel_argument }) in declarations {
            let qualified = qualifiers.iter().map(|qualifier| format!("{qualifier} {name}"));
            let all = qualified.chain(qualifiers.is_empty().then(|| name.clone()));
            spellings.extend(all.map(|spelling| intern(spelling, *kernel_argument)));
        }
        Self(spellings)
    }

    /// Those that every workspace has.
    pub fn built_in() -> &'static Self {
        static TYPES: LazyLock<OpaqueTypes> = LazyLock::new(|| {
            OpaqueTypes::new(&toml::from_str(include_str!("../../specs/types.toml")).unwrap_or_default())
        });
        &TYPES
    }

    pub fn get(&self, spelling: &str) -> Option<&'static str> {
        self.0.get(spelling).copied()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// The spellings that start with `word` as their qualifier, or end in it as their name.
    pub fn qualified_with(&self, word: &str) -> impl Iterator<Item = &'static str> {
        self.spellings().filter(move |spelling| spelling.split_once(' ').is_some_and(|(a, b)| a == word || b == word))
    }
}

/// Whether a type, as a spec or as clang spells it, was declared a `kernel_argument`.
pub fn is_kernel_argument(ty: &str) -> bool {
    interned().get(ty.trim_start_matches("__")).is_some_and(|&is_argument| is_argument)
}

/// `Type` is `Copy`, so each spelling is kept once, for as long as the process runs.
fn intern(spelling: String, kernel_argument: bool) -> &'static str {
    let mut interned = interned();
    let kept = interned.get_key_value(spelling.as_str()).map_or_else(|| &*spelling.clone().leak(), |(&kept, _)| kept);
    interned.insert(kept, kernel_argument);
    kept
}

fn interned() -> MutexGuard<'static, BTreeMap<&'static str, bool>> {
    static SPELLINGS: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());
    SPELLINGS.lock().unwrap_or_else(PoisonError::into_inner)
}
