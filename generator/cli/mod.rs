//! The command line: one module for each verb.

mod check;
mod completions;
mod diff;
mod explain;
mod export;
mod generate;
mod import;
mod init;
mod list;
mod new;
mod print;
mod schema;
mod unread;
mod verify;
mod watch;

use crate::{Diagnostics, Project, Workspace, workspace};
use clap::{Parser, Subcommand};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Generates a libclc-style OpenCL builtin library from TOML specs.
///
/// Exit 0: fine. 1: stale, different or failed. 2: bad input or a missing tool.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The workspace [default: the nearest folder upward that holds specs/library.toml]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    /// Write out/, touching only the files that changed
    Generate(generate::Arguments),
    /// List the files of out/ that are missing, changed or orphaned
    Check,
    /// List the builtins
    List(list::Arguments),
    /// Check that every overload exists, links and is right
    Verify(verify::Arguments),
    /// Show what a change to the specs does to overloads, text and machine code
    Diff(diff::Arguments),
    /// Show each overload of a builtin, the body that it takes, and why
    Explain(explain::Arguments),
    /// Write a spec, a target or an override to fill in
    New(new::Arguments),
    /// Make a workspace
    Init(init::Arguments),
    /// Make a workspace from the libclc/ of an LLVM checkout
    Import(import::Arguments),
    /// Put builtins into the libclc/ of an LLVM checkout
    Export(export::Arguments),
    /// Print the JSON Schema of the TOML files, or set it up for editors
    Schema(schema::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

/// How a verb ended, when its input was sound.
enum Outcome {
    Fine,
    Failed,
}

/// Runs the `clcgen` command on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { root, verb } = Arguments::parse();
    let root = root.as_deref();
    let outcome = match verb {
        Verb::Verify(arguments) => verify::run(root, &arguments),
        Verb::Generate(arguments) => generate::run(root, &arguments),
        Verb::Check => check::run(root),
        Verb::List(arguments) => list::run(root, &arguments),
        Verb::Diff(arguments) => diff::run(root, &arguments),
        Verb::Explain(arguments) => explain::run(root, &arguments),
        Verb::New(arguments) => new::run(root, &arguments),
        Verb::Init(arguments) => init::run(&arguments),
        Verb::Import(arguments) => import::run(&arguments),
        Verb::Export(arguments) => export::run(root, &arguments),
        Verb::Schema(arguments) => schema::run(root, &arguments),
        Verb::Completions(arguments) => completions::run(&arguments),
    };
    match outcome {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(errors) => {
            print::errors(errors);
            ExitCode::from(2)
        }
    }
}

/// The workspace's root, and what its files build.
fn open(root: Option<&Path>) -> Result<(PathBuf, Project), Diagnostics> {
    let root = workspace::find_root(root)?;
    let project = build(&Workspace::read(&root)?)?;
    Ok((root, project))
}

fn build(workspace: &Workspace) -> Result<Project, Diagnostics> {
    unread::warn(workspace);
    Project::build(workspace)
}
