//! Which files of the imported tree became specs, and what they held. `export` replaces them only if they still do.

use crate::upstream::tidied;
use std::collections::BTreeMap;
use std::fmt;

/// A hash for each path.
#[derive(Default)]
pub struct Record(BTreeMap<String, String>);

impl Record {
    pub fn parse(text: &str) -> Self {
        let entries = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.trim().split_once(' '));
        Self(entries.map(|(hash, path)| (path.trim().to_owned(), hash.to_owned())).collect())
    }

    pub fn insert(&mut self, path: &str, text: &str) {
        self.0.insert(path.to_owned(), hash(text));
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn matches(&self, path: &str, text: &str) -> bool {
        self.0.get(path) == Some(&hash(text))
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(tidied(text).as_bytes()))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# The files that became specs, each with a hash of what it held.")?;
        self.0.iter().try_for_each(|(path, hash)| writeln!(f, "{hash} {path}"))
    }
}
