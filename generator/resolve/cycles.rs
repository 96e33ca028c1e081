//! Checks each target's call graph: no cycle among specs, and no call to a spec that the target lacks.

use super::Resolved;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::model::GENERIC;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    OnPath,
    Done,
}

pub fn check(resolved: &Resolved, errors: &mut Diagnostics) {
    let targets = &resolved.library.targets;
    for target in targets.iter().map(|target| target.name.as_str()).chain(targets.is_empty().then_some(GENERIC)) {
        let mut states = vec![State::Unseen; resolved.plans.len()];
        for start in 0..states.len() {
            if states[start] == State::Unseen {
                search(resolved, target, start, &mut states, errors);
            }
        }
    }
}

/// Depth first, with its own stack, so that a long chain of calls cannot overflow the program's.
fn search(resolved: &Resolved, target: &str, start: usize, states: &mut [State], errors: &mut Diagnostics) {
    let specs = &resolved.library.specs;
    let calls = |spec: usize| resolved.plan(spec, target).into_iter().flat_map(|plan| &plan.callees);
    let mut path = vec![(start, calls(start))];
    states[start] = State::OnPath;
    while let Some((caller, rest)) = path.last_mut() {
        let Some((&callee, span)) = rest.next() else {
            states[*caller] = State::Done;
            path.pop();
            continue;
        };
        if !specs[callee].exists_on(target) {
            let message = format!("`{}` does not exist on {target}", specs[callee].name);
            errors.push(
                Diagnostic::at(span, message)
                    .help("give this `[[impl]]` a `target` or a `requires` under which it does"),
            );
        }
        match states[callee] {
            State::Unseen => {
                states[callee] = State::OnPath;
                path.push((callee, calls(callee)));
            }
            State::OnPath => {
                let members: Vec<usize> =
                    path.iter().map(|(spec, _)| *spec).skip_while(|&spec| spec != callee).collect();
                errors.push(cycle(resolved, target, &members));
            }
            State::Done => {}
        }
    }
}

fn cycle(resolved: &Resolved, target: &str, members: &[usize]) -> Diagnostic {
    let name = |spec: usize| resolved.library.specs[spec].name.as_str();
    let round: Vec<usize> = members.iter().chain(&members[..1]).copied().collect();
    let chain: Vec<&str> = round.iter().map(|&spec| name(spec)).collect();
    let call = |pair: &[usize]| -> Option<(&Span, String)> {
        let span = resolved.plan(pair[0], target)?.callees.get(&pair[1])?;
        Some((span, format!("`{}` calls `{}`", name(pair[0]), name(pair[1]))))
    };
    let error = Diagnostic::new(format!("call cycle on {target}: {}", chain.join(" -> ")));
    let error = round.windows(2).filter_map(call).fold(error, |error, (span, text)| error.label(span, text));
    error.help("OpenCL C has no recursion; move what they share into a helper")
}
