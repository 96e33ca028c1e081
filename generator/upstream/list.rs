//! One of upstream's source lists, in any of the three dialects, and the edits that add a line to it.

use crate::model::GENERIC;
use crate::render::layout::{base_name, folder_of};
use crate::render::natural_order;
use regex_lite::{Match, Regex};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

/// A comment, a quoted argument, a parenthesis or a word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r##"(?s:#\[=*\[.*?\]=*\])|#.*|"(?:[^"\\]|\\.)*"|[()]|[^\s()#"\x{feff}]+"##).expect("a valid pattern")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// A `SOURCES` file, with one path to a line.
    Plain,
    /// `libclc_configure_source_list(VARIABLE BASE_DIR FILES...)`
    Configure,
    /// `libclc_add_sources(TARGET [BASE_DIR DIR] FILES FILES...)`
    Add,
}

/// Text in place of a range of bytes.
pub type Edit = (Range<usize>, String);

pub struct SourceList {
    pub path: String,
    pub folder: String,
    pub dialect: Dialect,
    pub(super) calls: Vec<Call>,
    /// Its sources, by their base name.
    namesakes: HashMap<String, Vec<String>>,
}

/// A command that names files: to compile them, or to give them an option.
pub(super) struct Call {
    pub option: Option<String>,
    /// The folder that the files are relative to, if it can be told.
    pub base: Option<String>,
    /// Whether an `if` or a loop encloses it.
    pub conditional: bool,
    /// Where the argument that the files follow ends.
    opener: Option<usize>,
    /// Where its closing parenthesis ends.
    pub end: usize,
    files: Vec<Listed>,
}

struct Listed {
    range: Range<usize>,
    /// From `libclc/`.
    path: String,
}

impl SourceList {
    /// `None` if the file is no list.
    pub fn parse(path: &str, text: &str) -> Option<Self> {
        let folder = folder_of(path).trim_end_matches('/').to_owned();
        let (dialect, calls) = match base_name(path) {
            "SOURCES" => (Dialect::Plain, vec![plain_call(&folder, text)]),
            "CMakeLists.txt" => commands(&folder, text),
            _ => return None,
        };
        let mut namesakes: HashMap<String, Vec<String>> = HashMap::new();
        for source in calls.iter().filter(|call| call.option.is_none()).flat_map(Call::paths) {
            namesakes.entry(base_name(source).to_owned()).or_default().push(source.to_owned());
        }
        Some(Self { path: path.to_owned(), folder, dialect, calls, namesakes })
    }

    /// Its sources, by their paths from `libclc/`.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().filter(|call| call.option.is_none()).flat_map(Call::paths)
    }

    /// Those that have the base name of `path`.
    pub fn namesakes(&self, path: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.namesakes.get(base_name(path)).into_iter().flatten().map(String::as_str)
    }

    pub fn has(&self, path: &str) -> bool {
        self.namesakes(path).any(|listed| listed == path)
    }

    /// Whether it has a call that sources under `folder` can join.
    pub fn takes(&self, folder: &str) -> bool {
        self.call_for(folder).is_some()
    }

    /// The edits that add these sources, which lie under `folder`.
    pub fn add(&self, text: &str, folder: &str, sources: &[&str]) -> Vec<Edit> {
        self.call_for(folder).map_or_else(Vec::new, |call| call.add(text, sources, ""))
    }

    /// The edits that take out the sources for which `is_gone` holds.
    pub fn remove(&self, text: &str, is_gone: impl Fn(&str) -> bool) -> Vec<Edit> {
        let gone = self.calls.iter().flat_map(|call| &call.files).filter(|file| is_gone(&file.path));
        let edit = |Listed { range, .. }: &Listed| {
            let line = line_around(text, range.start);
            (if text[line.clone()].trim().len() == range.len() { line } else { range.clone() }, String::new())
        };
        gone.map(edit).collect()
    }

    /// A target that does not take every generic source picks some: by a call of their own, or by paths that lead there.
    fn call_for(&self, folder: &str) -> Option<&Call> {
        let calls = || self.calls.iter().filter(|call| call.option.is_none() && !call.conditional);
        let picks =
            |call: &&Call| call.paths().any(|path| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')));
        calls().find(|call| call.base.as_deref() == Some(folder)).or_else(|| calls().find(picks))
    }
}

impl Call {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    /// Each of `sources` that it lacks goes on a line of its own, after `prefix`. No other line changes its end.
    pub fn add(&self, text: &str, sources: &[&str], prefix: &str) -> Vec<Edit> {
        let present = HashSet::<&str>::from_iter(self.paths());
        let mut sources: Vec<&str> = sources.iter().copied().filter(|new| !present.contains(new)).collect();
        sources.sort_by_cached_key(|source| natural_order(source));
        let keys: Vec<_> = self.paths().map(natural_order).collect();
        let margins = self.files.iter().map(|file| &text[line_around(text, file.range.start).start..file.range.start]);
        let usual = if self.opener.is_some() { "  " } else { "" };
        let indent = margins.take(2).find(|margin| margin.trim().is_empty()).unwrap_or(usual);
        let edit = |source: &str| {
            let entry = format!("{indent}{prefix}{}", relative(self.base.as_deref().unwrap_or(""), source));
            let previous = place(&keys, &natural_order(source)).checked_sub(1).map(|at| self.files[at].range.end);
            let Some(after) = previous.or(self.opener) else {
                let start = text.len() - text.trim_start_matches('\u{feff}').len();
                return (start..start, entry + line_end(text, start));
            };
            // Past a comment on that line, but not past another file or the closing parenthesis.
            let line = line_around(text, after);
            let rest = text[after..line.end].trim_start();
            match text[line.clone()].ends_with('\n')
                && (rest.is_empty() || (rest.starts_with('#') && !rest.contains("#[")))
            {
                true => (line.end..line.end, entry + line_end(text, after)),
                false => (after..after, line_end(text, after).to_owned() + &entry),
            }
        };
        sources.into_iter().map(edit).collect()
    }
}

/// The lists are only roughly sorted, so this is the place that leaves the fewest on the wrong side.
fn place<K: Ord>(keys: &[K], new: &K) -> usize {
    let misplaced = keys.iter().scan(0, |sum, key| {
        *sum += if key < new { -1 } else { 1 };
        Some(*sum)
    });
    [0].into_iter().chain(misplaced).enumerate().min_by_key(|&(_, sum)| sum).map_or(0, |(place, _)| place)
}

/// With its end.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// That of the line at `at`, or of the one before if that has none.
pub(super) fn line_end(text: &str, at: usize) -> &'static str {
    let end = text[at..].find('\n').map(|end| at + end).or_else(|| text.rfind('\n'));
    if end.is_some_and(|end| text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
}

fn plain_call(folder: &str, text: &str) -> Call {
    let files = TOKEN.find_iter(text).filter_map(|entry| listed(Some(folder), &entry, entry.as_str())).collect();
    Call { option: None, base: Some(folder.to_owned()), conditional: false, opener: None, end: text.len(), files }
}

fn listed(base: Option<&str>, entry: &Match, spelled: &str) -> Option<Listed> {
    let path = if spelled.starts_with('/') { spelled.to_owned() } else { format!("{}/{spelled}", base?) };
    let is_source = (spelled.ends_with(".cl") || spelled.ends_with(".ll")) && !spelled.contains(['$', '#']);
    Some(Listed { range: entry.range(), path: normalised(&path).filter(|_| is_source)? })
}

fn commands(folder: &str, text: &str) -> (Dialect, Vec<Call>) {
    let tokens: Vec<Match> = TOKEN.find_iter(text).filter(|token| !token.as_str().starts_with('#')).collect();
    // A path that starts with `/` starts at `libclc/`.
    let mut variables = HashMap::new();
    variables.extend(["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"].map(|name| (name, format!("/{folder}"))));
    variables.extend(["LIBCLC_SOURCE_DIR", "PROJECT_SOURCE_DIR"].map(|name| (name, "/".to_owned())));
    let (mut dialect, mut calls, mut depth) = (Dialect::Add, Vec::new(), 0);
    for command in tokens.split_inclusive(|token| token.as_str() == ")") {
        let [name, opener, arguments @ .., closer] = command else { continue };
        let value = |argument: &Match| {
            let spelled = argument.as_str().trim_matches('"');
            let parts = spelled.strip_prefix("${").and_then(|rest| rest.split_once('}'));
            parts
                .and_then(|(name, rest)| Some(variables.get(name)?.clone() + rest))
                .unwrap_or_else(|| spelled.to_owned())
        };
        let keyword = |word: &str| arguments.iter().position(|argument| argument.as_str() == word);
        let after = |word: &str| keyword(word).and_then(|at| arguments.get(at + 1));
        let (base, option, first) = match (name.as_str().to_lowercase().as_str(), arguments) {
            ("libclc_configure_source_list", [_, base, ..]) => {
                dialect = Dialect::Configure;
                (Some(base), None, 2)
            }
            ("libclc_add_sources", _) if keyword("FILES").is_some() => {
                (after("BASE_DIR"), None, keyword("FILES").map_or(0, |at| at + 1))
            }
            ("libclc_configure_source_options", [base, option, ..]) => (Some(base), Some(option), 2),
            ("libclc_set_source_options", [option, ..]) => (None, Some(option), 1),
            ("set_source_files_properties", _) if after("COMPILE_OPTIONS").is_some() => {
                (None, after("COMPILE_OPTIONS"), 0)
            }
            (other, _) => {
                depth +=
                    i32::from(["if", "foreach"].contains(&other)) - i32::from(["endif", "endforeach"].contains(&other));
                if let ("set", [variable, text]) = (other, arguments) {
                    variables.insert(variable.as_str(), value(text));
                }
                continue;
            }
        };
        let base = match base.map(value) {
            None => Some(folder.to_owned()),
            Some(base) if base.contains('$') => {
                let layer = folder.split('/').next().filter(|_| base.trim_end_matches('/').ends_with(GENERIC));
                layer.map(|layer| format!("{layer}/lib/{GENERIC}"))
            }
            Some(base) if base.starts_with('/') => normalised(&base),
            Some(base) => normalised(&format!("{folder}/{base}")),
        };
        calls.push(Call {
            option: option.map(value),
            conditional: depth > 0,
            opener: Some(first.checked_sub(1).map_or(opener, |at| &arguments[at]).end()),
            end: closer.end(),
            files: arguments[first..]
                .iter()
                .filter_map(|entry| listed(base.as_deref(), entry, &value(entry)))
                .collect(),
            base,
        });
    }
    (dialect, calls)
}

/// Without `.` and `..`. `None` if it leaves `libclc/`.
pub(super) fn normalised(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The way from the folder `base` to `path`.
pub(super) fn relative(base: &str, path: &str) -> String {
    let base: Vec<&str> = base.split('/').filter(|part| !part.is_empty()).collect();
    let shared = base.iter().zip(path.split('/')).take_while(|(a, b)| *a == b).count();
    "../".repeat(base.len() - shared) + &Vec::from_iter(path.split('/').skip(shared)).join("/")
}
