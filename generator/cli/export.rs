use super::print::{self, count};
use super::{Outcome, open};
use crate::diff::FileChange;
use crate::export::{self, Checkout, Lot, Order, Request};
use crate::output::Content;
use crate::{Diagnostic, Diagnostics, output};
use similar::TextDiff;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Specs, categories or function names
    #[arg(required = true)]
    builtins: Vec<String>,
    /// The libclc/ folder of an LLVM checkout
    #[arg(long, value_name = "LIBCLC_DIR")]
    into: PathBuf,
    /// Only this target's own bodies, or with `generic` only the shared ones
    #[arg(long)]
    target: Option<String>,
    /// Show the change as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace files that clcgen did not write
    #[arg(long)]
    force: bool,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (_, project) = open(root)?;
    let library = &project.resolved.library;
    let specs = library.find_all(&arguments.builtins)?;
    let is_function = |name: &String| library.specs.iter().any(|spec| spec.function_names().contains(name));
    let (functions, others): (Vec<String>, Vec<String>) = arguments.builtins.iter().cloned().partition(is_function);
    let checkout = Checkout::read(&arguments.into)?;
    let request = Request { specs, target: arguments.target.as_deref(), force: arguments.force };
    let order =
        Order { request: &request, whole: library.find_all(&others)?, functions: functions.into_iter().collect() };
    let shipment = export::ship(&project, &checkout, &order)?;

    let (files, folder) = (count(shipment.files.len(), "file"), arguments.into.display());
    if !shipment.files.is_empty() {
        let lot = |Lot { files, name, reason }: &Lot| format!("{files:>4}  {name}: {reason}\n");
        let names = print::some_of(&arguments.builtins, 5);
        print::out(&format!("{files} for {names}\n{}", String::from_iter(shipment.lots.iter().map(lot))))?;
    }
    if !arguments.dry_run {
        output::put_contents(
            &arguments.into,
            shipment.files.iter().map(|(path, bytes)| (path, Content::Bytes(bytes))),
        )?;
    }
    for (path, bytes) in &shipment.files {
        match (arguments.dry_run, checkout.bytes(path)) {
            (true, old) => print_patch(path, old, bytes)?,
            (false, old) => print::out(&format!("{:<9}{path}", if old.is_some() { "changed" } else { "added" }))?,
        }
    }
    let mut lines = Vec::from_iter(shipment.notes.iter().map(|note| format!("note: {note}")));
    lines.push(match (shipment.files.is_empty(), arguments.dry_run) {
        (true, _) => format!("{folder} is up to date"),
        (false, true) => format!("Would write {files} in {folder}"),
        (false, false) => format!("Wrote {files} in {folder}"),
    });
    print::out(&lines.join("\n"))?;
    Ok(Outcome::Fine)
}

/// For anything but a terminal it is in the checkout's own bytes and line ends, so that `git apply` takes it.
fn print_patch(path: &str, old: Option<&[u8]>, new: &[u8]) -> Result<(), Diagnostic> {
    if io::stdout().is_terminal() {
        let (old, new) = (old.map(String::from_utf8_lossy), String::from_utf8_lossy(new));
        return FileChange::of(path, old.as_deref(), Some(&new))
            .map_or(Ok(()), |change| print::out(&print::patch(&change)));
    }
    let old_name = old.map_or("/dev/null".to_owned(), |_| format!("a/{path}"));
    let diff = TextDiff::from_lines(old.unwrap_or_default(), new);
    let hunks = |()| diff.unified_diff().iter_hunks().try_for_each(|hunk| hunk.to_writer(io::stdout()));
    match writeln!(io::stdout(), "--- {old_name}\n+++ b/{path}").and_then(hunks) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}
