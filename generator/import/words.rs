//! A body in libclc's macros to one in the words of a spec.

use crate::language::constants;
use crate::language::name::{Name, Piece, WIDTH_PLACEHOLDER};
use crate::language::scan::Kind;
use crate::language::types::{Element, Gentypes};
use crate::render::{INTERNAL_PREFIX, wrap};
use crate::upstream::preprocess::{Macro, Token, Use, made, spell};
use crate::upstream::{Function, TYPED_LITERAL, concretely};

/// The iterators define every other macro of theirs from these, so the tree's own definitions make the other words.
const ROOTS: [(&str, &str); 11] = [
    ("__CLC_GENTYPE", "gentype"),
    ("__CLC_SCALAR_GENTYPE", "sgentype"),
    ("__CLC_S_GENTYPE", "igentype"),
    ("__CLC_U_GENTYPE", "ugentype"),
    ("__CLC_S_SCALAR_GENTYPE", "sigentype"),
    ("__CLC_U_SCALAR_GENTYPE", "sugentype"),
    ("__CLC_BIT_INTN", "igentype"),
    ("__CLC_VECSIZE", WIDTH_PLACEHOLDER),
    ("__CLC_VECSIZE_OR_1", constants::WIDTH),
    ("__CLC_FPSIZE", "GENTYPE_BITS"),
    ("__CLC_GENSIZE", "GENTYPE_BITS"),
];

/// Expands libclc's plumbing, and leaves what a person named. `depth` counts the open braces.
pub fn in_words(definition: &Macro, depth: usize) -> Use {
    let name = &*definition.name;
    if depth == 0 {
        return concretely(definition, depth);
    }
    if let Some((_, word)) = ROOTS.iter().find(|(root, _)| *root == name) {
        return Use::Become(word);
    }
    let is_left = match () {
        _ if name == "__CLC_ADDRESS_SPACE" => return Use::Become(constants::ADDRESS_SPACE),
        _ if name.contains("CONCAT") => false,
        // A body can call only specs, and names that start with `_`.
        _ if definition.file.ends_with(".h") => definition.parameters.is_none() || name.starts_with('_'),
        _ if definition.is_own() => {
            let is_alias = matches!(&definition.body[..], [only] if only.kind == Kind::Identifier);
            !name.starts_with('_') && (definition.file.ends_with(".inc") || !is_alias)
        }
        _ => name == TYPED_LITERAL || name.starts_with("__CLC_GENTYPE_"),
    };
    if is_left { Use::Leave } else { Use::Expand }
}

/// The body of a function that was read [`in_words`], between the definitions of its own macros and their removal.
pub fn whole_body(function: &Function) -> Vec<Token> {
    let line = |text: String| {
        let mut tokens = made(&text);
        tokens.first_mut().into_iter().for_each(|first| first.space = "\n".into());
        tokens
    };
    let mut macros = Vec::from_iter(&function.macros);
    macros.sort_by_key(|(definition, _)| (definition.file.clone(), definition.number));
    macros.dedup_by_key(|(definition, _)| definition.name.clone());
    let mut tokens = Vec::new();
    for (definition, body) in &macros {
        let parameters =
            definition.parameters.as_ref().map_or(String::new(), |names| format!("({})", names.join(", ")));
        tokens.extend(line(format!("#define {}{parameters}", definition.name)));
        let continued = |token: &Token| Token { space: token.space.replace('\n', " \\\n").into(), ..token.clone() };
        tokens.extend(body.iter().map(continued));
        tokens.extend(definition.comments.iter().filter(|comment| !comment.starts_line()).cloned());
    }
    tokens.extend(function.body.iter().flatten().cloned());
    tokens.extend(macros.iter().flat_map(|(definition, _)| line(format!("#undef {}", definition.name))));
    tokens
}

/// `None` if a new name means something else in the body already.
pub fn with_parameters(body: &[Token], old: &[&str], new: &[&str]) -> Option<Vec<Token>> {
    let is_variable = |at: usize| body[at].kind == Kind::Identifier && (at == 0 || !body[at - 1].is("."));
    let rename = |(at, token): (usize, &Token)| match old.iter().position(|name| token.is(name)) {
        _ if !is_variable(at) => Some(token.clone()),
        Some(position) => Some(Token { text: (*new.get(position)?).into(), ..token.clone() }),
        None => (!new.contains(&&*token.text)).then(|| token.clone()),
    };
    body.iter().enumerate().map(rename).collect()
}

/// The text for an `[[impl]]` that claims `gentypes`. `has_spec` says whether it may call a function by its plain name.
pub fn text(body: &[Token], gentypes: Option<Gentypes>, has_spec: &dyn Fn(&str) -> bool) -> String {
    // A spec's literal is a gentype by itself, unless the body is for `double` alone.
    let cast = if gentypes.is_some_and(|set| set.elements().all(|e| e == Element::Double)) { "(gentype)" } else { "" };
    let mut text = String::new();
    let mut rest = body;
    while let Some(token) = rest.split_off_first() {
        text.push_str(&token.space);
        let close = || rest.iter().take(4).position(|closer| closer.is(")"));
        if token.is(TYPED_LITERAL)
            && let Some([_, sign @ .., number]) = close().map(|close| &rest[..close])
            && number.kind == Kind::Number
        {
            text.extend([spell(sign).trim(), cast, &number.text]);
            rest = &rest[sign.len() + 3..];
        } else if token.kind == Kind::Identifier {
            text.push_str(&word(&token.text, rest.first().is_some_and(|next| next.is("(")), has_spec));
        } else {
            text.push_str(&token.text);
        }
    }
    // The words are shorter than the macros, so the old line breaks no longer fit.
    dedented(&wrap::body(&dedented(&text, 1), true), 0)
}

fn word(identifier: &str, is_called: bool, has_spec: &dyn Fn(&str) -> bool) -> String {
    if identifier == WIDTH_PLACEHOLDER {
        return constants::WIDTH.to_owned();
    }
    let name = Name::parse(identifier);
    let spelled = name.to_string();
    match spelled.strip_prefix(INTERNAL_PREFIX) {
        Some(plain) if is_called && (Name::parse(plain).as_cast().is_some() || has_spec(plain)) => plain.to_owned(),
        // Only a spec's name is rewritten, so a kept family's must be pasted.
        Some(_) if name.is_generic() => {
            let piece = |piece: &Piece| match piece {
                Piece::Width => "__CLC_VECSIZE".to_owned(),
                other => Name(vec![other.clone()]).to_string(),
            };
            name.0.iter().map(piece).reduce(|left, right| format!("__CLC_XCONCAT({left}, {right})")).unwrap_or_default()
        }
        _ => spelled,
    }
}

/// The first `skipped` lines have no say in the margin.
fn dedented(text: &str, skipped: usize) -> String {
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_code = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let common = text.lines().skip(skipped).filter(is_code).map(margin).min().unwrap_or(0);
    let mut lines = Vec::from_iter(text.lines().map(|line| line[margin(line).min(common)..].trim_end()));
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim().to_owned()
}
