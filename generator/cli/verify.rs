use super::print::{self, count};
use super::{Outcome, open};
use crate::language::types::{Element, Gentypes};
use crate::model::{Code, Library};
use crate::toolchain::{self, Toolchain};
use crate::verify::{
    self, Accuracy, BackEnd, Check, Coverage, DEFAULT_SAMPLES, DEFAULT_SEED, Options, Pack, Report, Row, Subject,
};
use crate::{Diagnostic, Diagnostics};
use clap::ValueEnum;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

const FAILURE_LINES: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// Specs, categories, or single functions of a family [default: all]
    builtins: Vec<String>,
    /// Run only these checks
    #[arg(long, value_delimiter = ',', value_name = "CHECK")]
    only: Vec<Check>,
    /// Check the values of the code for this target or build, on the host, over models of its instructions
    #[arg(long = "as", value_name = "TARGET")]
    as_target: Option<String>,
    /// Judge this bitcode file, whoever built it, in place of what the specs would make
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Check values on a device
    #[arg(long, value_enum, value_name = "DEVICE", conflicts_with_all = ["exhaustive", "contract"])]
    on: Option<BackEnd>,
    /// Write the checks of `--on cuda` to a folder, whose `run` needs only NVIDIA's driver
    #[arg(long, value_name = "DIR", conflicts_with_all = ["exhaustive", "contract", "only", "shard", "format", "report"])]
    pack: Option<PathBuf>,
    /// Time this bitcode's functions too, on an NVIDIA GPU [default: the CUDA toolkit's libdevice]
    #[arg(long, value_name = "FILE")]
    peer: Option<PathBuf>,
    /// Check values only for these element types
    #[arg(long = "type", value_delimiter = ',', value_name = "TYPE", value_parser = parse_type)]
    types: Vec<Gentypes>,
    /// Inputs for each function and type
    #[arg(long, default_value_t = DEFAULT_SAMPLES, value_parser = clap::value_parser!(u64).range(1..1 << 48))]
    samples: u64,
    /// Chooses the random inputs
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Run functions of one float on all 2^32, and link each kind of declaration at each level
    #[arg(long)]
    exhaustive: bool,
    /// Do part I of N of the work, counted from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// Check values with every multiply and add fused that can be, as some callers' compilers do
    #[arg(long)]
    contract: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write DIR/index.html
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The accuracy table alone
    Markdown,
}

fn parse_type(name: &str) -> Result<Gentypes, String> {
    Gentypes::named(name).ok_or_else(|| format!("expected one of {}", Element::ALL.map(Element::name).join(", ")))
}

fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.parse::<u64>().ok()?, count.parse().ok()?)));
    let shard = numbers.filter(|&(index, count)| (1..=count).contains(&index) && count <= 1 << 16);
    shard.map(|(index, count)| (index - 1, count)).ok_or("expected I/N, with I from 1 to N and N at most 65536")
}

pub fn run(explicit_root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let back_end = back_end(arguments)?;
    let pack = arguments.pack.as_deref().map(Pack::new).transpose()?;
    let (root, mut project) = open(explicit_root)?;
    let library = &project.resolved.library;
    let (functions, others): (Vec<_>, Vec<_>) =
        arguments.builtins.iter().cloned().partition(|name| library.is_function(name));
    let specs = library.find_all(&others)?;
    let is_cuda = back_end == Some(BackEnd::Cuda);
    let options = Options {
        specs,
        checks: match (&arguments.only[..], &arguments.as_target) {
            ([], _) if back_end.is_some() => vec![Check::Values],
            ([], _) if arguments.library.is_some() => vec![Check::Coverage, Check::Values],
            ([], None) => Check::ALL.into(),
            ([], Some(_)) => vec![Check::Values],
            (only, _) => only.into(),
        },
        as_target: arguments.as_target.clone().or_else(|| {
            let for_gpu = library.builds().find(|(_, build)| build.code == Code::Ptx && is_cuda);
            for_gpu.map(|(_, build)| build.name.text.clone())
        }),
        gentypes: if arguments.types.is_empty() { Gentypes::ALL } else { arguments.types.iter().copied().collect() },
        samples: arguments.samples,
        seed: arguments.seed,
        exhaustive: arguments.exhaustive,
        shard: arguments.shard.unwrap_or((0, 1)),
        contract: arguments.contract,
    };
    let toolchain = Toolchain::new(&root)?;
    if options.checks.iter().any(|check| matches!(check, Check::Linking | Check::Lowering)) {
        leave_out_spirv_machines(&mut project.resolved.library, toolchain.tools.major);
    }
    let library = &project.resolved.library;
    let peer = arguments.peer.clone().or_else(|| is_cuda.then(verify::find_peer)?);
    let progress = print::progress();
    let report = verify::verify_library(
        &project,
        &toolchain,
        &options,
        &BTreeSet::from_iter(functions),
        Subject { file: arguments.library.as_deref(), back_end, peer: peer.as_deref(), pack: pack.as_ref() },
        &progress,
    );
    progress.finish_and_clear();
    let (report, timer) = report?;
    if timer.is_some() && peer.is_none() {
        print::warning("no libdevice is timed beside this library; name one with --peer, or set CUDA_HOME");
    }

    if let Some(folder) = &arguments.report {
        toolchain::write(&folder.join("index.html"), &verify::html(&report, &project.templates)?)
            .map_err(Diagnostic::new)?;
    }
    let failures =
        report.rows.iter().filter(|row| !row.passed()).map(|row| failure(explicit_root, arguments, library, row));
    if let Some((pack, folder)) = pack.as_ref().zip(arguments.pack.as_ref()) {
        if !report.passed {
            print::out(&format!("{}\n\nNothing is packed.", Vec::from_iter(failures).join("\n\n")))?;
            return Ok(Outcome::Failed);
        }
        timer.inspect(|timer| pack.add_program("timings", timer));
        pack.write()?;
        let (rows, script) = (count(report.rows.len(), "row"), folder.join("run"));
        print::out(&format!("Packed {rows}. Nothing has run: start {} where there is a GPU.", script.display()))?;
        return Ok(Outcome::Fine);
    }
    let mut sections = match arguments.format {
        Format::Json => {
            print::json(&report)?;
            return Ok(outcome(&report));
        }
        Format::Markdown => vec![markdown(&report)],
        Format::Text => [accuracy_table(&report), coverage_table(&report.coverage)].into_iter().flatten().collect(),
    };
    let times = timer.map(|timer| toolchain::run(&mut Command::new(timer), "")).transpose();
    let times = times.map_err(|printed| Diagnostic::new("cannot time the functions").help(printed));
    sections.extend(times.iter().flatten().map(|table| table.trim_end().to_owned()));
    sections.extend(failures);
    sections.extend(matches!(arguments.format, Format::Text).then(|| summary(&report)));
    print::out(&sections.join("\n\n"))?;
    times?;
    Ok(outcome(&report))
}

fn back_end(arguments: &Arguments) -> Result<Option<BackEnd>, Diagnostic> {
    let back_end = arguments.on.or(arguments.pack.as_ref().map(|_| BackEnd::Cuda));
    if arguments.library.is_some() && back_end.is_some_and(|back_end| !back_end.links_library()) {
        return Err(Diagnostic::new("an OpenCL driver runs the library that it loads itself")
            .help("leave out --library, and put the file where the driver looks"));
    }
    if (arguments.pack.is_some() || arguments.peer.is_some()) && back_end != Some(BackEnd::Cuda) {
        return Err(Diagnostic::new("--pack and --peer are for NVIDIA GPUs").help("use them with `--on cuda`"));
    }
    Ok(back_end)
}

fn outcome(report: &Report) -> Outcome {
    if report.passed { Outcome::Fine } else { Outcome::Failed }
}

const ACCURACY_COLUMNS: [&str; 6] = ["function", "type", "limit (ulp)", "worst (ulp)", "inputs", "worst input"];

/// A row for each function and type. A spec whose answers are all exact gets one in all.
fn accuracy_rows(report: &Report) -> Vec<[String; 6]> {
    let mut table = Vec::new();
    for rows in report.rows.chunk_by(|a, b| a.spec == b.spec) {
        let measured = rows.iter().filter_map(|row| row.accuracy.as_ref());
        let (exact, inexact): (Vec<&Accuracy>, Vec<_>) = measured.partition(|accuracy| accuracy.is_exact());
        let row = |a: &Accuracy| {
            [
                a.function.clone(),
                a.gentype.clone(),
                a.limit_text(),
                a.worst_text(),
                a.inputs_text(),
                a.tally.input.clone(),
            ]
        };
        if exact.len() > 3 {
            let exhaustive = exact.iter().filter(|accuracy| accuracy.tally.exhaustive).count();
            let inputs = format!("{exhaustive} exhaustive, {} sampled", exact.len() - exhaustive);
            table.push([
                rows[0].spec.clone(),
                count(exact.len(), "row"),
                "exact".into(),
                "0.00".into(),
                inputs,
                String::new(),
            ]);
        } else {
            table.extend(exact.into_iter().map(row));
        }
        table.extend(inexact.into_iter().map(row));
    }
    table
}

fn accuracy_table(report: &Report) -> Option<String> {
    Some(accuracy_rows(report)).filter(|rows| !rows.is_empty()).map(|rows| print::table(ACCURACY_COLUMNS, rows))
}

fn markdown(report: &Report) -> String {
    let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
    let line = |[function, ty, limit, worst, inputs, input]: [String; 6]| {
        format!("\n| {} | {ty} | {limit} | {worst} | {inputs} | {} |", code(&function), code(&input))
    };
    format!(
        "| {} |\n|---|---|--:|--:|---|---|{}",
        ACCURACY_COLUMNS.join(" | "),
        accuracy_rows(report).into_iter().map(line).collect::<String>()
    )
}

fn coverage_table(coverage: &[Coverage]) -> Option<String> {
    let row = |c: &Coverage| {
        let counts = [c.declared, c.exported, c.imported, c.omitted, c.unwritten].map(|count| count.to_string());
        let [declared, exported, imported, omitted, unwritten] = counts;
        [c.build.clone(), declared, exported, imported, omitted, unwritten]
    };
    let mut text = print::table(
        ["build", "declared", "exported", "imported", "omitted", "not yet written"],
        coverage.iter().map(row),
    );
    let names = coverage.iter().flat_map(|coverage| &coverage.unwritten_functions);
    // Long lists read better by family.
    let families: BTreeSet<String> =
        names.map(|name| name.split_once('_').map_or(name.clone(), |(family, _)| format!("{family}_*"))).collect();
    if !families.is_empty() {
        text.push_str(&format!("\n\nNot yet written: {}", Vec::from_iter(families).join(" ")));
    }
    (!coverage.is_empty()).then_some(text)
}

fn failure(root: Option<&Path>, arguments: &Arguments, library: &Library, row: &Row) -> String {
    // One function of a family is much quicker to check again than all of them.
    let function = row.subject.split(' ').next().filter(|name| row.check == Check::Values && library.is_function(name));
    let mut words =
        vec!["verify".to_owned(), function.unwrap_or(&row.spec).to_owned(), format!("--only={}", row.check.name())];
    if row.check == Check::Values {
        let element = row
            .subject
            .split(' ')
            .nth(1)
            .filter(|word| !word.starts_with('('))
            .map(|gentype| gentype.trim_end_matches(|c: char| c.is_ascii_digit()));
        words.extend(element.map(|element| format!("--type={element}")));
        let other = row.subject.split_once("(as ").map(|(_, target)| target.trim_end_matches(')'));
        words.extend(other.or(arguments.as_target.as_deref()).map(|target| format!("--as={target}")));
        words.extend((arguments.samples != DEFAULT_SAMPLES).then(|| format!("--samples={}", arguments.samples)));
        words.extend((arguments.seed != DEFAULT_SEED).then(|| format!("--seed={}", arguments.seed)));
        let on = back_end(arguments).ok().flatten().and_then(|back_end| back_end.to_possible_value());
        words.extend(on.map(|value| format!("--on={}", value.get_name())));
        words.extend(arguments.contract.then(|| "--contract".to_owned()));
    }
    words.extend(arguments.exhaustive.then(|| "--exhaustive".to_owned()));
    words.extend(arguments.library.iter().map(|file| format!("--library={}", file.display())));
    let lines: Vec<&str> = row.failure.iter().flat_map(|failure| failure.lines()).collect();
    let mut text: String = lines.iter().take(FAILURE_LINES).map(|line| format!("\n  {line}")).collect();
    if lines.len() > FAILURE_LINES {
        text.push_str("\n  ... (--format json has the rest)");
    }
    let command = print::command(root, words.iter().flat_map(|word| word.splitn(2, '=')));
    format!("FAILED {}: {}, {}{text}\n  To repeat: {command}", row.spec, row.check.name(), row.subject)
}

fn summary(report: &Report) -> String {
    let passed = report.rows.iter().filter(|row| row.passed()).count();
    let modelled = report
        .modelled_target
        .iter()
        .map(|target| format!("This is {target}'s code on the host, over models of its instructions.\n"));
    format!("{}verify: {passed} passed, {} failed", modelled.collect::<String>(), report.rows.len() - passed)
}

/// Before 21, clang leaves SPIR-V to a translator that is no part of LLVM.
fn leave_out_spirv_machines(library: &mut Library, clang: u32) {
    let builds = library.targets.iter_mut().flat_map(|target| &mut target.builds);
    for build in builds.filter(|build| clang < 21 && build.code == Code::Spv) {
        for machine in build.machines.drain(..) {
            print::warning(&format!("clang {clang} emits no SPIR-V, so no code is checked for {}", machine.name));
        }
    }
}
