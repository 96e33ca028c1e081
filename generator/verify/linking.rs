//! Calls to every overload, taken down to machine code with nothing left undefined.

use super::{Check, Platform, Row, Run, some_of};
use crate::model::{Machine, Spec};
use crate::toolchain::{Call, Declarations, Fallible, KernelJob, Prototype, Version, kernels, unmangled};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const CALLS_PER_KERNEL: usize = 12;
/// A large family is split, so that it can use every core.
const CALLS_PER_FILE: usize = 1600;
/// In a smaller spec, looking for twins would take longer than compiling them.
const OVERLOADS_WORTH_COMPARING: usize = 100;
/// On the host a kernel is a plain function, so one copy of its body will do. Clang would inline a second.
const ONE_COPY: &str = "#define kernel __attribute__((noinline)) __kernel\n";

/// Kernels for overloads of one kind that one language version declares.
struct Callers {
    text: String,
    version: Version,
    callees: Callees,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Callees {
    /// Clang declares them.
    Standard,
    /// Each has the same bitcode as a standard one, which other kernels take to machine code.
    Twins,
    /// Only `opencl-c.h` declares them.
    HeaderOnly,
    /// Clang does not know them, so the kernels declare them.
    Own,
}

type Groups = BTreeMap<(Version, Callees), Vec<Call>>;

pub fn check(run: &Run, index: usize, platform: &Platform, library: &Path) -> Vec<Row> {
    // Few specs have calls that need the header, so only a failure is worth the search for them.
    let rows = check_calls(run, index, platform, library, false);
    if rows.iter().all(Row::passed) { rows } else { check_calls(run, index, platform, library, true) }
}

fn check_calls(run: &Run, index: usize, platform: &Platform, library: &Path, sifts: bool) -> Vec<Row> {
    let spec = &run.sources.resolved.library.specs[index];
    let (target, build) = (&platform.target.name, &platform.build.name.text);
    // Where clang's implicit declarations lack an overload, the call goes to another, which another spec may define.
    let namesakes = run.namesakes(spec, target).into_iter().filter(|&other| other != index);
    let others: Fallible<Vec<_>> = namesakes.map(|other| run.library(other, platform)).collect();
    let (callers, others) = match (callers(run, spec, platform, library, sifts), others) {
        (Ok(callers), Ok(others)) => (callers, others),
        (Err(failure), _) | (_, Err(failure)) => return vec![Row::new(spec, Check::Linking, build, Err(failure))],
    };
    let on_machine = |machine: &Machine| {
        let outcome =
            callers.par_iter().try_for_each(|callers| link(run, platform, machine, library, &others, callers));
        Row::new(spec, Check::Linking, &machine.name, outcome)
    };
    platform.build.machines.par_iter().map(on_machine).collect()
}

fn callers(run: &Run, spec: &Spec, platform: &Platform, library: &Path, sifts: bool) -> Fallible<Vec<Callers>> {
    let symbols = run.symbols(library)?;
    // In a whole library, what is undefined may be another spec's.
    if run.given.is_none() {
        only_imports(run, platform, symbols.undefined.iter().cloned().collect())?;
    }
    let compares = run.given.is_none() && !run.options.exhaustive && symbols.defined.len() >= OVERLOADS_WORTH_COMPARING;
    let definitions = if compares { run.toolchain.definitions(library)? } else { BTreeMap::new() };
    let mut seen = BTreeSet::new();
    let mut groups: Groups = BTreeMap::new();
    for name in spec.function_names() {
        for declared in
            platform.declared.get(&name).into_iter().flatten().filter(|d| symbols.defined.contains(&d.mangled))
        {
            let is_twin = definitions.get(&declared.mangled).is_some_and(|definition| !seen.insert(definition));
            let callees = if is_twin { Callees::Twins } else { Callees::Standard };
            groups.entry((declared.version, callees)).or_default().push(Call::to(&declared.prototype(&name)));
        }
    }
    if sifts {
        groups = sift(run, platform, groups)?;
    }
    let prelude = if platform.build.triple.is_none() { ONE_COPY } else { "" };
    if groups.is_empty() {
        let prototypes: Vec<_> = spec.overloads().map(|overload| Prototype::of(spec, overload)).collect();
        let declarations: String = prototypes.iter().map(Prototype::declaration).collect();
        let calls: Vec<_> = prototypes.iter().map(Call::to).collect();
        let text = kernels(&format!("{prelude}{declarations}"), &calls, CALLS_PER_KERNEL);
        return Ok(vec![Callers { text, version: Version::V3_0, callees: Callees::Own }]);
    }
    let files = groups.iter().flat_map(|(&(version, callees), calls)| {
        let texts = calls.chunks(CALLS_PER_FILE).map(|calls| kernels(prelude, calls, CALLS_PER_KERNEL));
        texts.map(move |text| Callers { text, version, callees })
    });
    Ok(files.collect())
}

/// Moves the calls that only `opencl-c.h` declares into groups of their own.
fn sift(run: &Run, platform: &Platform, groups: Groups) -> Fallible<Groups> {
    let mut sifted = Groups::new();
    for ((version, callees), calls) in groups {
        let need_header = run.toolchain.need_header(platform.build, version, &calls)?;
        for (index, call) in calls.into_iter().enumerate() {
            let callees = if need_header.contains(&index) { Callees::HeaderOnly } else { callees };
            sifted.entry((version, callees)).or_default().push(call);
        }
    }
    Ok(sifted)
}

fn link(
    run: &Run,
    platform: &Platform,
    machine: &Machine,
    library: &Path,
    others: &[PathBuf],
    callers: &Callers,
) -> Fallible<()> {
    use Declarations::{Header, Implicit, Own};
    // The declarations decide which symbols are called, and the level what becomes of them. So two
    // compiles show both of each, and the other two pairings wait for an exhaustive run.
    let ways: &[_] = match (callers.callees, run.options.exhaustive) {
        // The symbols that `opencl-c.h` declares are those that were compared.
        (Callees::Twins, _) => &[(Implicit, "-O0")],
        (Callees::HeaderOnly, _) => &[(Header, "-O0"), (Header, "-O2")],
        (Callees::Own, _) => &[(Own, "-O0"), (Own, "-O2")],
        (Callees::Standard, false) => &[(Header, "-O0"), (Implicit, "-O2")],
        (Callees::Standard, true) => &[(Header, "-O0"), (Implicit, "-O2"), (Header, "-O2"), (Implicit, "-O0")],
    };
    ways.par_iter().try_for_each(|&(declarations, level)| {
        let Callers { text, version, .. } = callers;
        let job =
            KernelJob { text, library, others, build: platform.build, machine, version: *version, declarations, level };
        let through = match declarations {
            Header => "opencl-c.h",
            Implicit => "implicit declarations",
            Own => "the spec's declarations",
        };
        let undefined = match callers.callees {
            Callees::Twins => run.toolchain.unlinked_symbols(&job),
            _ => run.toolchain.undefined_symbols(&job),
        };
        let outcome = undefined.and_then(|undefined| only_imports(run, platform, undefined));
        outcome.map_err(|failure| format!("at {level} {} through {through}: {failure}", version.flag()))
    })
}

fn only_imports(run: &Run, platform: &Platform, mut undefined: Vec<String>) -> Fallible<()> {
    let is_imported =
        |&spec: &usize| run.sources.resolved.plan(spec, &platform.target.name).is_some_and(|plan| plan.imported);
    undefined
        .retain(|symbol| !run.specs_by_name.get(unmangled(symbol)).is_some_and(|specs| specs.iter().any(is_imported)));
    if undefined.is_empty() { Ok(()) } else { Err(format!("undefined: {}", some_of(&undefined, ", "))) }
}
