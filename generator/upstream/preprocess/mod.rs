//! C's preprocessor, as far as it takes to learn which functions a libclc source defines, and with what text.

mod condition;
mod expand;
mod lines;

pub use expand::{Macros, Policy, Use};
pub use lines::{Line, Macro, Token, made, parse, spell};

use super::Checkout;
use crate::language::scan::Kind;
use crate::language::types::Gentype;
use crate::render::layout::folder_of;
use indexmap::IndexSet;
use std::sync::Arc;

const MAX_INCLUDE_DEPTH: usize = 32;
const LANGUAGE: &str = "#define __OPENCL_C_VERSION__ 300
#define CL_VERSION_1_2 120
#define CL_VERSION_2_0 200
#define CL_VERSION_3_0 300
#define _CLC_GENERIC_AS_SUPPORTED 0
#define _CLC_DISTINCT_GENERIC_AS_SUPPORTED 0
#define __CLC_PRIVATE_ADDRSPACE_VAL 0
#define __CLC_GENERIC_ADDRSPACE_VAL 1
";
const OPTIONS: &str = "#define cl_khr_fp16 1
#define cl_khr_fp64 1
#define __opencl_c_generic_address_space 1
#define _CLC_GENERIC_AS_SUPPORTED 1
#define _CLC_DISTINCT_GENERIC_AS_SUPPORTED 1
";

/// The two targets that a source is read for. Between them, they take both sides of each guard that specs imply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Device {
    /// With `half`, `double` and the generic address space.
    Full,
    Bare,
}

/// A run of text, and the type that an iterator had set.
pub struct Run {
    pub tokens: Vec<Token>,
    pub gentype: Option<Gentype>,
    /// The macros that the text still uses, and those that they use, each with its body expanded.
    pub macros: Vec<(Arc<Macro>, Vec<Token>)>,
}

#[derive(Default)]
pub struct Preprocessed {
    /// All but the text of the headers that it includes.
    pub runs: Vec<Run>,
    /// The operands that name those headers.
    pub headers: IndexSet<String>,
    /// The paths of the files that the runs came from.
    pub files: IndexSet<String>,
    /// A macro that a condition tests and no [`Device`] settles, such as a target's name.
    pub open_question: Option<String>,
}

struct Preprocessor<'a> {
    checkout: &'a Checkout,
    source: &'a str,
    policy: Policy<'a>,
    macros: Macros,
    depth: usize,
    result: Preprocessed,
}

pub fn preprocess(checkout: &Checkout, path: &str, device: Device, policy: Policy) -> Result<Preprocessed, String> {
    let (macros, result) = (Macros::default(), Preprocessed::default());
    let mut preprocessor = Preprocessor { checkout, source: path, policy, macros, depth: 0, result };
    let options = if device == Device::Full { OPTIONS } else { "" };
    preprocessor.lines("", &parse("", &format!("{LANGUAGE}{options}"))?, true, 0)?;
    preprocessor.file(path, false, 0)?;
    Ok(preprocessor.result)
}

/// One open `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Sought,
    Past,
}

impl Preprocessor<'_> {
    fn file(&mut self, path: &str, is_header: bool, nesting: usize) -> Result<(), String> {
        if nesting > MAX_INCLUDE_DEPTH {
            return Err(format!("its includes nest deeper than {MAX_INCLUDE_DEPTH}"));
        }
        self.result.files.extend((!is_header).then(|| path.to_owned()));
        self.lines(path, self.checkout.lines(path)?, is_header, nesting)
    }

    fn lines(&mut self, path: &str, lines: &[Line], is_header: bool, nesting: usize) -> Result<(), String> {
        self.macros.spend(lines.len() + 1)?;
        let mut branches: Vec<Branch> = Vec::new();
        let unbalanced = || format!("the conditions of {path} do not pair up");
        for line in lines {
            let is_live = branches.last().is_none_or(|&branch| branch == Branch::Taken);
            match line {
                Line::If(_) if !is_live => branches.push(Branch::Past),
                Line::If(condition) => branches.push(self.branch(path, condition, is_header)?),
                Line::Elif(_) | Line::Else => {
                    let next = match (branches.pop().ok_or_else(unbalanced)?, line) {
                        (Branch::Sought, Line::Elif(condition)) => self.branch(path, condition, is_header)?,
                        (Branch::Sought, _) => Branch::Taken,
                        _ => Branch::Past,
                    };
                    branches.push(next);
                }
                Line::Endif => drop(branches.pop().ok_or_else(unbalanced)?),
                _ if !is_live => {}
                Line::Define(definition) => {
                    drop(self.macros.defined.insert(definition.name.clone(), definition.clone()))
                }
                Line::Undefine(name) => drop(self.macros.defined.remove(name)),
                Line::Include(operand) => self.include(path, operand, is_header, nesting)?,
                _ if is_header => {}
                Line::Text(tokens) => self.text(tokens)?,
                Line::Error => return Err(format!("it reaches an `#error` in {path}")),
            }
        }
        if branches.is_empty() { Ok(()) } else { Err(unbalanced()) }
    }

    fn expand_all(&self, tokens: &[Token]) -> Result<Vec<Token>, String> {
        self.macros.expand(tokens, &mut 0, &|_, _| Use::Expand)
    }

    fn branch(&mut self, path: &str, condition: &[Token], is_header: bool) -> Result<Branch, String> {
        let mut names = condition.iter().filter(|token| token.kind == Kind::Identifier && !token.is("defined"));
        if !is_header && self.result.open_question.is_none() {
            self.result.open_question = names.find(|name| !self.settles(path, name)).map(|name| name.text.to_string());
        }
        let mut answered = Vec::new();
        let mut rest = condition;
        while let Some(token) = rest.split_off_first() {
            let (name, after) = match rest {
                [open, name, _, after @ ..] if token.is("defined") && open.is("(") => (name, after),
                [name, after @ ..] if token.is("defined") => (name, after),
                _ => {
                    answered.push(token.clone());
                    continue;
                }
            };
            let text = if self.macros.defined.contains_key(&name.text) { "1" } else { "0" }.into();
            answered.push(Token { kind: Kind::Number, text, ..name.clone() });
            rest = after;
        }
        match condition::holds(&self.expand_all(&answered)?) {
            Some(true) => Ok(Branch::Taken),
            Some(false) => Ok(Branch::Sought),
            None => Err(format!("clcgen cannot work out `#if {}` in {path}", spell(condition).trim())),
        }
    }

    /// Whether `name` means the same on every target that is like the device.
    fn settles(&self, path: &str, name: &Token) -> bool {
        let is_own = |definition: &Arc<Macro>| !definition.file.ends_with(".h") || !definition.has_rival;
        let is_switch = path.contains("/include/") && name.text.starts_with("__") && !name.text.ends_with("__");
        let is_iterators =
            ["__CLC_SCALAR", "__CLC_PRIVATE", "__CLC_FPSIZE", "__CLC_GENSIZE", "__CLC_GEN_S", "__CLC_GEN_U"];
        is_switch
            || is_iterators.contains(&&*name.text)
            || OPTIONS.split_whitespace().any(|option| name.is(option))
            || self.macros.defined.get(&name.text).is_some_and(is_own)
    }

    fn include(&mut self, path: &str, operand: &[Token], is_header: bool, nesting: usize) -> Result<(), String> {
        let mut operand = operand;
        // Expansion would also replace the words of a path.
        if let [name] = operand
            && let Some(definition) = self.macros.defined.get(&name.text)
        {
            operand = &definition.body;
        }
        let spelled = spell(operand);
        let name = spelled.trim().trim_matches(['<', '>', '"']);
        let beside = if spelled.contains('"') { path } else { self.source };
        let found = self.checkout.find_include(name, [folder_of(beside), folder_of(self.source)]);
        if name.ends_with(".h") {
            self.result.headers.extend((!is_header).then(|| name.to_owned()));
            return found.map_or(Ok(()), |found| self.file(found, true, nesting + 1));
        }
        if is_header {
            // Its iterator only declares, and takes these away as it ends.
            self.macros.defined.retain(|name, _| !(name.ends_with("_ONLY") || &**name == "__CLC_BODY"));
            return Ok(());
        }
        self.file(found.ok_or_else(|| format!("it includes {name}, which the tree lacks"))?, false, nesting + 1)
    }

    fn text(&mut self, tokens: &[Token]) -> Result<(), String> {
        let gentype = match self.macros.defined.get("__CLC_GENTYPE") {
            Some(definition) => Gentype::parse(spell(&self.expand_all(&definition.body)?).trim()),
            None => None,
        };
        let tokens = self.macros.expand(tokens, &mut self.depth, self.policy)?;
        let mut macros: Vec<(Arc<Macro>, Vec<Token>)> = Vec::new();
        let mut pending: Vec<&Arc<Macro>> = self.own_macros(&tokens).collect();
        while let Some(definition) = pending.pop() {
            if macros.iter().all(|(known, _)| known.name != definition.name) {
                let body = self.macros.expand(&definition.body, &mut 1, self.policy)?;
                pending.extend(self.own_macros(&body));
                macros.push((definition.clone(), body));
            }
        }
        self.result.runs.push(Run { tokens, gentype, macros });
        Ok(())
    }

    /// Those that `tokens` use and that no header defines.
    fn own_macros(&self, tokens: &[Token]) -> impl Iterator<Item = &Arc<Macro>> + use<'_> {
        let names = tokens.iter().filter(|token| token.kind == Kind::Identifier && !token.is_painted);
        let used = names.filter_map(|name| self.macros.defined.get(&name.text));
        Vec::from_iter(used.filter(|definition| definition.is_own())).into_iter()
    }
}

impl Macro {
    /// Whether a source or its body defines it, and no header or iterator.
    pub fn is_own(&self) -> bool {
        self.file.contains("/lib/") && !self.file.ends_with(".h")
    }
}
