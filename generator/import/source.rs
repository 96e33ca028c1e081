//! One source of the tree as the parts of a spec, or the reason why it must be kept as it is.

use super::comments;
use super::family::{Family, Member, products};
use super::words::{in_words, whole_body, with_parameters};
use crate::language::signature::Signature;
use crate::language::types::{AddressSpace, Gentype, Gentypes};
use crate::render::{INTERNAL_PREFIX, Layer};
use crate::upstream::preprocess::{Device, Token, spell};
use crate::upstream::{Checkout, Function, Reading, concretely, is_header, layer_of};

/// More than this is the work of a macro, and nobody would want to maintain it written out.
const MAX_BODIES: usize = 8;

pub struct Regular {
    pub path: String,
    pub layer: Layer,
    /// The list's folder, from `lib/`.
    pub folder: String,
    pub category: String,
    pub name: String,
    pub family: Family,
    /// Empty for a forwarder. They use the parameter names of the family's first signature.
    pub bodies: Vec<Body>,
    pub each_space: bool,
    /// The bodies are for scalars, and each vector is a list of calls, one for each lane.
    pub is_unrolled: bool,
    pub headers: Vec<String>,
    /// Itself, and its bodies that lie under `lib/`.
    pub files: Vec<String>,
    /// Those that no body holds.
    pub comments: Vec<String>,
}

pub struct Body {
    pub gentypes: Option<Gentypes>,
    pub tokens: Vec<Token>,
}

impl Regular {
    pub fn read(checkout: &Checkout, path: &str, banner: &str) -> Result<Self, String> {
        let (layer, folder, category, name) = place(checkout, path)?;
        let concrete = Reading::of(checkout, path, Device::Full, &concretely)?;
        let files = Vec::from_iter(concrete.files.iter().filter(|file| !is_header(file)).cloned());
        if let Some(file) = files.iter().find(|file| checkout.text(file).map(str::as_bytes) != checkout.bytes(file)) {
            return Err(format!("{file} is not UTF-8"));
        }
        let folder_of_path = crate::render::layout::folder_of(path);
        let is_local =
            |name: &&String| checkout.find_include(name, [folder_of_path; 2]).is_some_and(|found| !is_header(found));
        if let Some(header) = concrete.headers.iter().find(is_local) {
            return Err(format!("some of its code is in {header}"));
        }
        let prefix = if layer == Layer::Clc { INTERNAL_PREFIX } else { "" };
        check_functions(&concrete, &format!("{prefix}{name}"))?;
        let (family, members) = Family::of(name, &concrete.functions)?;
        let vectors = || members.iter().zip(&concrete.functions).filter(|(member, _)| member.is_vector());
        let is_unrolled = vectors().next().is_some() && vectors().all(|(_, function)| calls_each_lane(function));
        let (bodies, each_space) = match layer {
            Layer::Clc => bodies(
                &family,
                &members,
                &Reading::of(checkout, path, Device::Full, &in_words)?.functions,
                is_unrolled,
            )?,
            Layer::Opencl => (check_forwards(&concrete, name).map(|()| Vec::new())?, false),
        };

        let held = Vec::from_iter(
            bodies.iter().map(|body| comments::words(&spell(body.tokens.iter().filter(|t| t.is_comment())))),
        );
        let all = files.iter().flat_map(|file| comments::others(checkout.text(file).unwrap_or(""), banner));
        let comments =
            all.filter(|comment| !held.iter().any(|held| held.contains(&comments::words(comment)))).collect();
        let (headers, path) = (concrete.headers.into_iter().collect(), path.to_owned());
        let (folder, category, name) = (folder.to_owned(), category.to_owned(), name.to_owned());
        Ok(Self {
            path,
            layer,
            folder,
            category,
            name,
            family,
            bodies,
            each_space,
            is_unrolled,
            headers,
            files,
            comments,
        })
    }
}

/// The layer, the target's folder, the category and the builtin's name.
fn place<'a>(checkout: &'a Checkout, path: &'a str) -> Result<(Layer, &'a str, &'a str, &'a str), String> {
    let outside = "it lies outside the folders that have a source list";
    let (layer, folder) = layer_of(path).zip(checkout.folder_holding(path)).ok_or(outside)?;
    if !checkout.list(folder).is_some_and(|list| list.has(path)) {
        return Err("the list of its folder does not name it".to_owned());
    }
    let stem = path[folder.len() + 1..].trim_end_matches(".cl");
    let (category, file) =
        stem.split_once('/').filter(|(_, file)| !file.contains('/')).ok_or("it lies in no category")?;
    let name = if layer == Layer::Clc {
        file.strip_prefix("clc_").ok_or("its name does not start with `clc_`")?
    } else {
        file
    };
    let is_name = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'))
    };
    match [category, name].into_iter().find(|word| !is_name(word) || *word == "targets") {
        Some(word) => Err(format!("`{word}` cannot name a spec or a category")),
        None => Ok((layer, &folder[layer.folder("").len()..], category, name)),
    }
}

fn check_functions(reading: &Reading, name: &str) -> Result<(), String> {
    reading.irregularity().map_or(Ok(()), Err)?;
    for function in &reading.functions {
        let mut specifiers = function.specifiers.iter().map(String::as_str);
        match specifiers.find(|word| !["_CLC_OVERLOAD", "_CLC_DEF", "_CLC_DECL"].contains(word)) {
            _ if function.body.is_none() => return Err(format!("it declares `{}` itself", function.name)),
            _ if function.name != name => {
                return Err(format!("it defines `{}`, and its name says `{name}`", function.name));
            }
            Some(word) => return Err(format!("its functions are `{word}`")),
            None => {}
        }
    }
    Ok(())
}

fn check_forwards(reading: &Reading, name: &str) -> Result<(), String> {
    let callee = format!("{INTERNAL_PREFIX}{name}");
    let forwards = |function: &&Function| {
        let mut code = function.body.iter().flatten().filter(|token| !token.is_comment() && !token.is("return"));
        code.next().is_some_and(|first| first.is(&callee)) && code.filter(|token| token.is("(")).count() == 1
    };
    match reading.functions.iter().find(|function| !forwards(function)) {
        Some(function) => Err(format!("`{}` does more than pass its arguments to `{callee}`", function.overload)),
        None => Ok(()),
    }
}

fn calls_each_lane(function: &Function) -> bool {
    let code = Vec::from_iter(function.body.iter().flatten().map(|token| &*token.text));
    matches!(code[..], ["return", "(", _, ")", "(", callee, "(", _, ".", "s0", ..] if callee == function.name)
}

/// One for each different text, and whether every address space has that same text.
fn bodies(
    family: &Family,
    members: &[Member],
    functions: &[Function],
    is_unrolled: bool,
) -> Result<(Vec<Body>, bool), String> {
    let main = &family.signatures[0];
    if family.signatures[1..].iter().any(|other| !other.broadcasts_to(main)) || members.len() != functions.len() {
        return Err("its overloads have several signatures, each with bodies of its own".to_owned());
    }
    let first_space = family.spaces.first().copied();
    let mut groups: Vec<(String, Body, &[Token])> = Vec::new();
    let mut each_space = first_space == Some(AddressSpace::Private);
    let mut in_order = Vec::from_iter(
        members.iter().zip(functions).filter(|(member, _)| member.has(main) && !(is_unrolled && member.is_vector())),
    );
    in_order.sort_by_key(|(member, _)| member.space);
    for (member, function) in in_order {
        let tokens = with_parameters(&whole_body(function), &names(&member.signature), &names(main))
            .ok_or("its overloads name their parameters differently")?;
        let text = spell(&tokens);
        let at_every_width =
            |scalar: Gentype| Gentypes::of_element(scalar.element) & family.gentypes.unwrap_or_default();
        let claimed = member.gentype.map(|gentype| if is_unrolled { at_every_width(gentype) } else { gentype.into() });
        match groups.iter_mut().find(|(known, ..)| *known == text) {
            known if first_space.is_some() && member.space != first_space => each_space &= known.is_some(),
            Some((_, body, _)) => body.gentypes = body.gentypes.zip(claimed).map(|(old, new)| old | new),
            None => groups.push((text, Body { gentypes: claimed, tokens }, &function.comments)),
        }
        if groups.len() > MAX_BODIES {
            return Err("a macro gives each type or width a body of its own".to_owned());
        }
    }

    let mut bodies = Vec::new();
    for (_, body, above) in &groups {
        // What stands above the first function may be about the whole file.
        let starts_file = above.first().is_some_and(|comment| comment.space.is_empty());
        let above = above.iter().filter(|_| !starts_file && body.tokens.first().is_some_and(Token::starts_line));
        let indented = |comment: &Token| Token {
            space: "\n  ".into(),
            text: comment.text.replace('\n', "\n  ").into(),
            ..comment.clone()
        };
        let tokens = Vec::from_iter(above.map(indented).chain(body.tokens.iter().cloned()));
        let claims = body.gentypes.map_or(vec![None], |set| products(set).into_iter().map(Some).collect());
        bodies.extend(claims.into_iter().map(|gentypes| Body { gentypes, tokens: tokens.clone() }));
    }
    Ok((bodies, each_space))
}

pub fn names(signature: &Signature) -> Vec<&str> {
    signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
}
