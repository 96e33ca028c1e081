//! One unit to its file: the values that its template sees.

use super::templates::FOLDER;
use super::wrap::{self, COLUMNS};
use super::{File, Renderer, Style};
use crate::diagnostic::{Diagnostic, Span};
use crate::emit::condition::Condition;
use crate::emit::unit::{CFunction, Inherited, Kind, Macro, Pass, Prototype, Section, Unit};
use crate::model::{Snippet, Spec};
use heck::ToShoutySnakeCase;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize)]
struct UnitValues<'a> {
    category: Option<&'a str>,
    name: Option<&'a str>,
    guard: Option<String>,
    comment: Vec<String>,
    includes: &'a BTreeSet<String>,
    preambles: Vec<String>,
    passes: Vec<PassValues<'a>>,
    sections: Vec<SectionValues>,
    inherited: Option<InheritedValues<'a>>,
}

#[derive(Serialize)]
struct PassValues<'a> {
    condition: Option<&'a str>,
    macros: Vec<Macro>,
    /// The same, each as what follows its `#define`.
    defines: Vec<String>,
    iterator: &'a str,
    undefines: &'a [&'a str],
}

#[derive(Serialize)]
struct SectionValues {
    /// What `condition.tera` gave.
    condition: Option<String>,
    /// It holds just where the section before it does not, or the one after it just where this does not.
    is_else: bool,
    has_else: bool,
    functions: Vec<FunctionValues>,
}

#[derive(Serialize)]
struct FunctionValues {
    /// What `prototype.tera` gave, with the `;` or `{` after it.
    prototype: String,
    body: Option<String>,
    fits_one_line: bool,
    #[serde(flatten)]
    parts: Prototype,
}

#[derive(Serialize)]
struct InheritedValues<'a> {
    path: String,
    condition: Option<String>,
    switches: Vec<SwitchValues<'a>>,
}

#[derive(Serialize)]
struct SwitchValues<'a> {
    condition: Option<String>,
    macros: &'a [String],
}

#[derive(Serialize)]
struct ConditionValues<'a> {
    test: String,
    /// The macro, if all that counts is that it is defined, or that it is not.
    defined: Option<&'a str>,
    undefined: Option<&'a str>,
}

#[derive(Serialize)]
struct GuardValues<'a> {
    category: &'a str,
    name: &'a str,
}

impl Renderer<'_> {
    pub(super) fn unit(&self, path: &str, unit: &Unit) -> Result<(String, File), Diagnostic> {
        let template = match unit.kind {
            Kind::Header => "header.h.tera",
            Kind::Source => "source.cl.tera",
            Kind::Body => "body.inc.tera",
            Kind::PartialBody => "partial_body.inc.tera",
            Kind::SharedForwarders => "shared_def.inc.tera",
            Kind::AbiSource => "libm/source.cl.tera",
        };
        let spec = unit.owner.as_ref().map(|owner| &self.resolved.library.specs[owner.spec]);
        let values = UnitValues {
            category: spec.map(|spec| spec.category.as_str()),
            name: spec.map(|spec| spec.name.as_str()),
            guard: spec.filter(|_| unit.kind == Kind::Header).map(|spec| self.guard(spec)).transpose()?,
            comment: wrap::comment(&unit.comment, 0),
            includes: &unit.includes,
            preambles: unit.preambles.iter().map(|code| self.verbatim(code)).collect(),
            passes: unit.passes.iter().map(|pass| self.pass(pass)).collect(),
            sections: self.sections(&unit.sections)?,
            inherited: unit.inherited.as_ref().map(|inherited| self.inherited(inherited)).transpose()?,
        };
        let written_in = unit.owner.as_ref().map(|owner| owner.written_in.as_str());
        let (path, file) = self.file(path.to_owned(), template, written_in, &values)?;
        Ok((path, File { origin: spec.map_or(file.origin, |spec| spec.path.clone()), ..file }))
    }

    /// Renders a template without whose text the code would mean something else.
    fn part(&self, template: &str, values: &impl Serialize) -> Result<String, Diagnostic> {
        let text = self.templates.render(template, values)?;
        match text.is_empty().then(|| self.templates.workspace().get(&format!("{FOLDER}{template}"))).flatten() {
            Some(source) => Err(Diagnostic::at(&Span::first_line(source), "broken template: it gives no text")
                .help("mend it, or delete it to use the built-in one")),
            None => Ok(text),
        }
    }

    fn guard(&self, spec: &Spec) -> Result<String, Diagnostic> {
        self.part("guard.tera", &GuardValues { category: &spec.category.to_shouty_snake_case(), name: &spec.name })
    }

    fn respell(&self, code: &str) -> String {
        self.templates.names().respell(code.to_owned())
    }

    fn verbatim(&self, code: &Snippet) -> String {
        match self.style {
            Style::Readable => self.respell(code.text.trim()),
            Style::Traceable => format!("{}\n{}", code.span.line_directive(), self.respell(&code.text)),
        }
    }

    fn pass<'a>(&self, pass: &'a Pass) -> PassValues<'a> {
        let spell = |Macro { name, value }: &Macro| Macro {
            name: name.clone(),
            value: value.as_ref().map(|value| self.respell(value)),
        };
        let macros = Vec::from_iter(pass.macros.iter().map(spell));
        let defines = macros
            .iter()
            .map(|m| m.value.iter().fold(m.name.clone(), |name, value| format!("{name} {value}")))
            .collect();
        let iterator = pass.iterator.unwrap_or(&pass.body);
        PassValues { condition: pass.condition, macros, defines, iterator, undefines: &pass.undefines }
    }

    fn sections(&self, sections: &[Section]) -> Result<Vec<SectionValues>, Diagnostic> {
        let mut all: Vec<SectionValues> = Vec::new();
        for (index, Section { condition, functions }) in sections.iter().enumerate() {
            let is_else = all.last().is_some_and(|before| before.has_else);
            all.push(SectionValues {
                condition: self.condition(condition)?,
                is_else,
                has_else: !is_else
                    && sections.get(index + 1).is_some_and(|next| next.condition.is_opposite_of(condition)),
                functions: functions.iter().map(|function| self.function(function)).collect::<Result<_, _>>()?,
            });
        }
        Ok(all)
    }

    fn inherited<'a>(&self, inherited: &'a Inherited) -> Result<InheritedValues<'a>, Diagnostic> {
        let switch = |(condition, macros): &'a (_, Vec<_>)| {
            Ok::<_, Diagnostic>(SwitchValues { condition: self.condition(condition)?, macros })
        };
        Ok(InheritedValues {
            // Both bodies are in `LAYER/lib/TARGET/CATEGORY/`.
            path: format!("../../{}", inherited.path.splitn(3, '/').last().unwrap_or_default()),
            condition: self.condition(&inherited.condition)?,
            switches: inherited.switches.iter().map(switch).collect::<Result<_, _>>()?,
        })
    }

    fn condition(&self, condition: &Condition) -> Result<Option<String>, Diagnostic> {
        let (defined, undefined) = match condition {
            _ if *condition == Condition::ALWAYS => return Ok(None),
            Condition::Defined(name, is) => (is.then_some(name.as_str()), (!is).then_some(name.as_str())),
            _ => (None, None),
        };
        let line =
            self.part("condition.tera", &ConditionValues { test: condition.spell(false), defined, undefined })?;
        Ok(Some(wrap::directive(&line)))
    }

    fn function(&self, function: &CFunction) -> Result<FunctionValues, Diagnostic> {
        let parts = Prototype { name: self.respell(&function.prototype.name), ..function.prototype.clone() };
        let end = if function.body.is_some() { " {" } else { ";" };
        let mut prototype = wrap::prototype(&self.part("prototype.tera", &parts)?, end);
        let traced = function.places.as_ref().filter(|_| self.style == Style::Traceable);
        let mut body = function.body.as_ref().map(|lines| {
            let lines = lines.iter().filter_map(|line| line.as_deref().or(traced.map(|_| "")));
            wrap::body(&self.respell(&Vec::from_iter(lines).join("\n")), traced.is_none())
        });
        if let Some((signature, written)) = traced {
            prototype = format!("{}\n{prototype}", signature.line_directive());
            body = body.map(|body| format!("{}\n{body}", written.line_directive()));
        }
        let is_short = |body: &str| {
            prototype.len() + body.len() < COLUMNS && !body.contains(['\n', '#', '/']) && body.matches(';').count() == 1
        };
        Ok(FunctionValues { fits_one_line: body.as_deref().is_some_and(is_short), prototype, body, parts })
    }
}
