//! Kernels that call overloads on arguments which the compiler cannot see.

use crate::language::opaque::is_kernel_argument;
use crate::language::signature::Parameter;
use crate::model::{Overload, Spec};
use crate::render::INTERNAL_PREFIX;
use std::collections::BTreeSet;

/// Room for the largest type.
const SLOT_BYTES: usize = 128;

/// One overload, in concrete OpenCL C types.
#[derive(Debug, Clone)]
pub struct Prototype {
    pub result: String,
    pub name: String,
    pub parameters: Vec<String>,
}

impl Prototype {
    pub fn of(spec: &Spec, overload: Overload) -> Self {
        let signature = spec.signature(overload);
        let prefix = if spec.helper { INTERNAL_PREFIX } else { "" };
        let parameter = |p: &Parameter| p.type_at(overload.gentype, overload.space).trim_end().to_owned();
        Self {
            result: signature.result.at(overload.gentype),
            name: format!("{prefix}{}", signature.name.at(overload.gentype)),
            parameters: signature.parameters.iter().map(parameter).collect(),
        }
    }

    pub fn declaration(&self) -> String {
        let parameters = if self.parameters.is_empty() { "void".to_owned() } else { self.parameters.join(", ") };
        format!("__attribute__((overloadable)) {} {}({parameters});\n", self.result, self.name)
    }
}

/// Statements that load some variables, evaluate an expression over them, and store it.
#[derive(Debug, Clone)]
pub struct Call {
    pub result: String,
    /// Each variable's type and name, and its value if that is fixed.
    pub variables: Vec<(String, String, Option<String>)>,
    pub expression: String,
}

impl Call {
    pub fn to(prototype: &Prototype) -> Self {
        let names: Vec<String> = (0..prototype.parameters.len()).map(|index| format!("argument{index}")).collect();
        Self::with_names(prototype, &names)
    }

    pub fn with_names(prototype: &Prototype, names: &[String]) -> Self {
        Self {
            result: prototype.result.clone(),
            variables: prototype
                .parameters
                .iter()
                .zip(names)
                .map(|(ty, name)| (ty.clone(), name.clone(), None))
                .collect(),
            expression: format!("{}({})", prototype.name, names.join(", ")),
        }
    }

    fn statements(&self) -> String {
        // Volatile, so that each is loaded once, and into a vector register on a GPU.
        let slot = |ty: &str, index: usize| format!("*(volatile global {ty} *)(clcgen_frame + {})", index * SLOT_BYTES);
        let (mut text, mut undefines) = (String::new(), String::new());
        for (index, (ty, name, fixed)) in self.variables.iter().enumerate() {
            let value = match fixed {
                Some(value) => value.clone(),
                // No variable may have such a type.
                None if is_kernel_argument(ty) => {
                    text.push_str(&format!("\n#define {name} {}\n", argument_name(ty, index)));
                    undefines.push_str(&format!("\n#undef {name}\n"));
                    continue;
                }
                None if ty.ends_with('*') => format!("({ty}){}", slot("size_t", index + 1)),
                // An event cannot be kept in memory.
                None if ty == "event_t" => "clcgen_event".to_owned(),
                None => slot(ty, index + 1),
            };
            text.push_str(&format!("{ty} {name} = {value}; "));
        }
        match self.result.as_str() {
            "void" | "event_t" => format!("{text}{};{undefines}", self.expression),
            result => format!("{text}{} = {};{undefines}", slot(result, 0), self.expression),
        }
    }

    /// What the kernel must take from its caller, each after a comma.
    fn kernel_parameters(&self) -> impl Iterator<Item = String> {
        let open =
            self.variables.iter().enumerate().filter(|(_, (ty, _, fixed))| fixed.is_none() && is_kernel_argument(ty));
        open.map(|(index, (ty, ..))| format!(", {ty} {}", argument_name(ty, index)))
    }
}

fn argument_name(ty: &str, index: usize) -> String {
    format!("clcgen_{}_{index}", ty.replace(' ', "_"))
}

pub fn kernel_name(index: usize) -> String {
    format!("clcgen_kernel_{index}")
}

/// A kernel for each `per_kernel` calls. Back ends spend much of their time on each function, whatever its size.
pub fn kernels(declarations: &str, calls: &[Call], per_kernel: usize) -> String {
    kernels_after("", declarations, calls, per_kernel)
}

/// A kernel for each call, whose arguments a GPU's compiler takes to differ by lane, as it does all that is private.
pub(crate) fn kernels_by_lane(declarations: &str, calls: &[Call]) -> String {
    kernels_after(
        "global char *volatile clcgen_own = clcgen_frame;\nclcgen_frame = clcgen_own;\n",
        declarations,
        calls,
        1,
    )
}

fn kernels_after(prologue: &str, declarations: &str, calls: &[Call], per_kernel: usize) -> String {
    let mut text = format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{declarations}");
    for (index, calls) in calls.chunks(per_kernel).enumerate() {
        let parameters: BTreeSet<String> = calls.iter().flat_map(Call::kernel_parameters).collect();
        text.push_str(&format!(
            "kernel void {}(global char *clcgen_frame, int clcgen_choice{}) {{\n",
            kernel_name(index),
            String::from_iter(parameters)
        ));
        text.push_str(prologue);
        // LLVM's SPIR-V back end garbles a second null event in one function.
        if calls.iter().flat_map(|call| &call.variables).any(|(ty, ..)| ty == "event_t") {
            text.push_str("event_t clcgen_event = 0;\n");
        }
        match calls {
            [only] => text.push_str(&format!("{}\n", only.statements())),
            _ => {
                let cases = calls
                    .iter()
                    .enumerate()
                    .map(|(case, call)| format!("case {case}: {{ {} break; }}\n", call.statements()));
                text.push_str(&format!("switch (clcgen_choice) {{\n{}}}\n", cases.collect::<String>()));
            }
        }
        text.push_str("}\n");
    }
    text
}
