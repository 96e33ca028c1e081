//! An `[[impl]]` table to the model.

use super::features::Switches;
use super::file::{File, check_file_name};
use super::lanes::{check_lanewise, check_via};
use super::select::{check_selects_something, named_gentypes, select};
use super::{Surroundings, halves};
use crate::diagnostic::{Diagnostic, Span};
use crate::format::spec::ImplTable;
use crate::format::{Form, Spanned};
use crate::language::signature::Type;
use crate::language::types::{Element, Gentypes};
use crate::model::{Body, Function, Impl, Snippet};

/// `owner` is the target in whose folder the table stands.
pub fn load(
    file: File,
    table: &Spanned<ImplTable>,
    functions: &[Function],
    owner: Option<&str>,
    around: &Surroundings,
) -> Result<Vec<Impl>, Diagnostic> {
    let span = file.span(table);
    let table = table.get_ref();
    let (targets, variant) = audience(file, table, owner, around)?;
    let body = match body(file, table, &span, around)? {
        Body::Code(code) => Body::Code(around.shared.fill_constants(code)?),
        other => other,
    };
    let (covered, per_type) = match (&body, table.builtin.as_ref().map(Spanned::get_ref)) {
        (Body::Builtin(names), Some(Form::Table(_))) => (names.iter().map(|&(gentypes, _)| gentypes).collect(), true),
        _ if table.halves && table.widths.is_none() => (halves::gentypes(), false),
        _ => (Gentypes::ALL, false),
    };
    let scalar = table.scalar || per_type;
    let is_empty = !table.halves && matches!(&body, Body::Code(code) if code.text.trim().is_empty());

    let mut claim = select(file, functions, table.gentypes.as_ref(), table.widths.as_ref(), &table.r#where)?;
    for (claimed, function) in claim.0.iter_mut().zip(functions) {
        *claimed = if function.broadcasts_to.is_some() { Gentypes::default() } else { *claimed & covered };
        if let Body::Via(element) = body {
            check_via(element, *claimed, function, &span)?;
        }
        if is_empty && !claimed.is_empty() && function.signature.result != Type::VOID {
            return Err(Diagnostic::at(&span, "this body is empty").help("it must return a value"));
        }
        if scalar || table.model.is_some() {
            check_lanewise(*claimed, function, &span)?;
        }
    }
    check_selects_something(&claim, &span)?;
    let implementation = Impl {
        span,
        targets,
        variant,
        claim,
        body,
        scalar,
        model: table.model.as_ref().map(|model| file.code(model)),
        preamble: table.preamble.as_ref().map(|preamble| file.code(preamble)),
        compiled_only: table.compiled_only,
    };
    if table.halves { halves::expand(&implementation, functions) } else { Ok(vec![implementation]) }
}

/// The body's [`Impl::targets`] and [`Impl::variant`].
fn audience(
    file: File,
    table: &ImplTable,
    owner: Option<&str>,
    around: &Surroundings,
) -> Result<(Vec<String>, Option<String>), Diagnostic> {
    let mut named = file.choices(table.target.as_ref(), "target", &around.targets)?;
    named.extend(owner.map(str::to_owned));
    let named = around.features.with_heirs(named);
    let mut required = Switches::load(file, table.requires.as_ref())?;
    let clang = required.take_clang()?;
    match &table.variant {
        Some(variant) if !named.is_empty() || table.requires.is_some() => {
            let what = if named.is_empty() { "requires no feature" } else { "names no target" };
            Err(Diagnostic::at(&file.span(variant), format!("a variant {what}"))
                .help("a target asks for it under `variants` in its own file"))
        }
        Some(variant) => Ok((named, Some(file.word(variant).text))),
        None if required.is_empty() => Ok((named, clang)),
        None => {
            let targets = around.features.targets_meeting(&required, &named)?;
            let is_own = !named.is_empty() && !targets.is_empty();
            let words = (!is_own).then(|| required.spelled()).into_iter().chain(clang);
            Ok((targets, words.reduce(|features, clang| format!("{features} {clang}"))))
        }
    }
}

fn body(file: File, table: &ImplTable, span: &Span, around: &Surroundings) -> Result<Body, Diagnostic> {
    match (&table.body, &table.file, &table.builtin, &table.via, table.import, table.halves) {
        (Some(text), None, None, None, false, false) => Ok(Body::Code(file.code(text))),
        (None, Some(name), None, None, false, false) => {
            file_beside(file, file.word(name), "body", ".cl", around).map(Body::Code)
        }
        (None, None, Some(builtin), None, false, false) => Ok(Body::Builtin(match builtin.get_ref() {
            Form::Plain(name) => vec![(Gentypes::ALL, file.string(name.trim(), builtin.span()))],
            Form::Table(names) => names
                .iter()
                .map(|(ty, name)| Ok((named_gentypes(&file.word(ty))?, file.word(name))))
                .collect::<Result<_, Diagnostic>>()?,
            Form::List(_) => Vec::new(),
        })),
        (None, None, None, Some(name), false, false) => {
            let name = file.word(name);
            let unknown = || Diagnostic::unknown(&name.span, "type", &name.text, Element::ALL.map(Element::name));
            Element::parse(&name.text).map(Body::Via).ok_or_else(unknown)
        }
        (None, None, None, None, true, false) => Ok(Body::Import),
        // Each function gets its own text once all the other bodies are known.
        (None, None, None, None, false, true) => Ok(Body::Code(Snippet { text: String::new(), span: span.clone() })),
        _ => Err(Diagnostic::at(span, "an `[[impl]]` needs exactly one body")
            .help("give one of `body`, `file`, `builtin`, `via`, `halves` and `import`")),
    }
}

/// The text of a file in the spec's own folder, or else elsewhere in its category. `kind` names it in messages.
pub fn file_beside(
    file: File,
    name: Snippet,
    kind: &str,
    extension: &str,
    around: &Surroundings,
) -> Result<Snippet, Diagnostic> {
    check_file_name(&format!("a {kind} file"), &name.text, &name.span)?;
    let folder = file.0.path.trim_end_matches(|c| c != '/');
    let path = format!("{folder}{}", name.text);
    match around.workspace.get(&path).or_else(|| around.workspace.namesake(&path)).filter(|_| path.ends_with(extension))
    {
        Some(source) => Ok(Snippet { text: source.text.clone(), span: Span::new(source, 0..source.text.len()) }),
        None => {
            let beside = around.workspace.under(folder).map(|(name, _)| name).filter(|name| name.ends_with(extension));
            Err(Diagnostic::at(&name.span, format!("there is no {kind} file {path}"))
                .help(format!("a {kind} is a `{extension}` file in the spec's own folder"))
                .suggest(&name.text, beside))
        }
    }
}
