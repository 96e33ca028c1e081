//! Tera, with its errors as diagnostics.

use super::names::Names;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::language::scan::{Kind, tokenize};
use crate::workspace::Workspace;
use serde::Serialize;
use std::thread;
use tera::{Context, ErrorKind, Tera};

pub(super) const FOLDER: &str = "templates/";
const STACK_PER_BYTE: usize = 2048;

pub struct Templates {
    tera: Tera,
    workspace: Workspace,
    names: Names,
}

impl Templates {
    pub fn load(workspace: &Workspace) -> Result<Self, Diagnostics> {
        // Tera recurses on each `elif` and operator of a chain, so the stack grows with the longest template.
        let longest = workspace.under(FOLDER).map(|(_, source)| source.text.len()).max().unwrap_or(0);
        let parser = thread::Builder::new().stack_size((8 << 20) + STACK_PER_BYTE * longest);
        thread::scope(|scope| {
            let parsing = parser.spawn_scoped(scope, || Self::parse(workspace));
            let parsing =
                parsing.map_err(|error| Diagnostic::new(format!("cannot start to read the templates: {error}")))?;
            parsing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn parse(workspace: &Workspace) -> Result<Self, Diagnostics> {
        let mut templates = Self { tera: Tera::new(), workspace: workspace.clone(), names: Names::default() };
        templates.tera.autoescape_on([".html.tera"]);
        let sources = || workspace.under(FOLDER).map(|(name, source)| (name, source.text.as_str()));
        let Err(first) = templates.tera.add_raw_templates(sources()) else { return Ok(templates.with_names()?) };

        // Tera stops at one error. Alone, each template shows its own syntax errors.
        let mut errors = Diagnostics::from(templates.diagnose(&first));
        let alone = sources().filter_map(|(name, text)| Tera::new().add_raw_template(name, text).err());
        for error in alone.filter(|error| matches!(error.kind(), ErrorKind::SyntaxError(_))) {
            errors.push(templates.diagnose(&error));
        }
        Err(errors)
    }

    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String, Diagnostic> {
        let text = Context::from_serialize(values).and_then(|context| self.tera.render(name, &context));
        Ok(text.map_err(|error| self.diagnose(&error))?.trim().to_owned())
    }

    /// The workspace that they are from.
    pub(crate) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    fn with_names(mut self) -> Result<Self, Diagnostic> {
        let [internal_prefix, define, declare] = ["internal_prefix", "define", "declare"].map(|name| self.name(name));
        self.names = Names { internal_prefix: internal_prefix?, define: define?, declare: declare? };
        self.tera.global_context().insert("names", &self.names);
        Ok(self)
    }

    fn name(&self, name: &str) -> Result<String, Diagnostic> {
        let template = format!("names/{name}.tera");
        let word =
            self.tera.render(&template, &Context::new()).map_err(|error| self.diagnose(&error))?.trim().to_owned();
        match self.workspace.get(&format!("{FOLDER}{template}")) {
            Some(source) if !matches!(tokenize(&word).as_deref(), Ok([token]) if token.kind == Kind::Identifier) => {
                Err(Diagnostic::at(&Span::first_line(source), "broken template: this must give one C name")
                    .help("use letters, digits and `_`"))
            }
            _ => Ok(word),
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.workspace.under(FOLDER).map(|(name, _)| name)
    }

    fn diagnose(&self, error: &tera::Error) -> Diagnostic {
        let help = "mend the template, or delete it to use the built-in one";
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.workspace.get(&format!("{FOLDER}{}", report.filename()))
        {
            let span = Span::new(source, report.span().range.clone());
            return Diagnostic::at(&span, format!("broken template: {}", report.message())).help(help);
        }
        Diagnostic::new(format!("broken template: {}", error.to_string().trim_start_matches("error: "))).help(help)
    }
}
