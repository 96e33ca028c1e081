//! Images on AMD's GPUs, against the ISA manuals and the descriptors that ROCm's runtime makes. Nothing here runs.

use crate::built::{AMDGCN, checkout, linking, product, run};
use crate::image_forms::{COORD, EXTRA, Form, GRADIENTS, Operation, forms, source};
use clcgen::toolchain::function_text;
use regex_lite::Regex;
use std::collections::HashMap;

fn compile(name: &str, text: &str, machine: &str, flags: &str) -> String {
    let (path, library) = (product(&format!("{name}.cl")), linking(AMDGCN, "libclc.bc"));
    std::fs::write(checkout().join(&path), text).unwrap();
    run(&format!(
        "clang-22 --target={AMDGCN} -mcpu={machine} -nogpulib -O2 -cl-std=CL3.0 -cl-no-stdinc -include opencl-c.h \
         -Xclang -cl-ext=+cl_khr_gl_msaa_sharing -mllvm -amdgpu-internalize-symbols {library} {flags} {path} -o -"
    ))
}

/// A kernel's one image instruction. Each operand is the constants in its registers.
struct Instruction {
    mnemonic: String,
    operands: Vec<Vec<Option<u32>>>,
    modifiers: Vec<String>,
}

fn instruction(code: &str) -> Instruction {
    let moves = Regex::new(r"(?:[sv]_mov_b32|s_movk_i32|v_dual_mov_b32)\w* ([sv]\d+), (\w+)").unwrap();
    let operand = Regex::new(r"\[v.*?\]|[sv]\[\d+:\d+\]|\b[sv]\d+\b").unwrap();
    let is_image = |line: &&str| line.starts_with("\timage_") || line.contains("_format_");
    let [line] = Vec::from_iter(code.lines().filter(is_image))[..] else { panic!("not one instruction:\n{code}") };

    let mut constants = HashMap::new();
    for (_, [register, from]) in moves.captures_iter(code.split_once(line).unwrap().0).map(|found| found.extract()) {
        let literal = from.strip_prefix("0x").map_or(from.parse(), |digits| u32::from_str_radix(digits, 16));
        let value = literal.ok().or_else(|| *constants.get(from)?);
        constants.insert(register.to_owned(), value);
    }
    let values = |operand: &str| {
        let names = registers(operand).into_iter();
        Vec::from_iter(names.map(|name| constants.get(&name).copied().flatten()))
    };
    let words = || line.split_whitespace().map(String::from);
    Instruction {
        mnemonic: words().next().unwrap(),
        operands: operand.find_iter(line).map(|found| values(found.as_str())).collect(),
        modifiers: line
            .rsplit_once(']')
            .unwrap()
            .1
            .split([' ', ','])
            .filter(|w| w.len() > 1)
            .map(String::from)
            .collect(),
    }
}

/// `v0`, `v[0:3]`, or a list of those in brackets.
fn registers(operand: &str) -> Vec<String> {
    let run = Regex::new(r"([sv])\[?(\d+)(?::(\d+))?").unwrap();
    let names = |found: regex_lite::Captures| {
        let first: usize = found[2].parse().unwrap();
        let last = found.get(3).map_or(first, |last| last.as_str().parse().unwrap());
        Vec::from_iter((first..=last).map(|number| format!("{}{number}", &found[1])))
    };
    run.captures_iter(operand).flat_map(names).collect()
}

/// The manuals' tables of image opcodes: the gradients, x, y, the slice, and then the level or the sample.
fn address(form: &Form) -> Vec<Option<u32>> {
    let mut lanes = Vec::new();
    if form.operation == Operation::SampleGradients {
        lanes.extend(GRADIENTS.iter().flat_map(|gradient| &gradient[..form.geometry.dimensions]));
    }
    lanes.extend(&COORD[..form.geometry.coordinates]);
    lanes.extend(
        (matches!(form.operation, Operation::SampleLod | Operation::WriteLod) || form.is("msaa")).then_some(EXTRA),
    );
    let is_sampled = form.operation != Operation::Read && !form.writes();
    lanes.into_iter().map(|lane| Some(if is_sampled { (lane as f32).to_bits() } else { lane })).collect()
}

fn spelling(form: &Form, machine: &str) -> (String, Vec<String>) {
    let is_half = form.suffix == "h";
    if form.is("buffer") {
        let verb = if form.writes() { "store" } else { "load" };
        let format = match machine {
            _ if !is_half => "format",
            "gfx900" => "format_d16",
            _ => "d16_format",
        };
        return (format!("buffer_{verb}_{format}_xyzw"), vec!["idxen".to_owned()]);
    }
    let verb = match form.operation {
        Operation::Read => "load",
        Operation::SampleAtIntegers | Operation::Sample => "sample_lz",
        Operation::SampleLod => "sample_l",
        Operation::SampleGradients => "sample_d",
        Operation::Write => "store",
        Operation::WriteLod => "store_mip",
    };
    let (msaa, array) =
        (if form.is("msaa") { "_MSAA" } else { "" }, if form.geometry.is_array() { "_ARRAY" } else { "" });
    let dimension = format!("dim:SQ_RSRC_IMG_{}D{msaa}{array}", form.geometry.dimensions);
    let modifiers = [
        Some(if form.is("depth") { "dmask:0x1" } else { "dmask:0xf" }),
        (machine != "gfx900").then_some(dimension.as_str()),
        (!verb.starts_with("sample")).then_some("unorm"),
        (machine == "gfx900" && form.geometry.is_array()).then_some("da"),
        is_half.then_some("d16"),
    ];
    (format!("image_{verb}"), modifiers.into_iter().flatten().map(String::from).collect())
}

#[test]
fn each_read_and_write_has_the_instruction_mask_dimension_and_address_of_the_manual() {
    let forms = forms();
    assert_eq!(forms.len(), 266, "as many as opencl-c.h declares");
    for machine in ["gfx900", "gfx1100"] {
        let assembly = compile("image_forms", &source(&forms), machine, "-S");
        for form in &forms {
            let code = function_text(&assembly, &form.name());
            let Instruction { mnemonic, operands, modifiers } = instruction(&code);
            assert_eq!((mnemonic, modifiers), spelling(form, machine), "{} on {machine}", form.name());
            assert_eq!(operands[1], address(form), "{} on {machine}:\n{code}", form.name());
        }
    }
}

#[test]
fn a_constant_sampler_has_the_words_that_the_runtime_would_pass() {
    let mut samplers = Vec::new();
    for (addressing, clamp) in [("NONE", 0), ("CLAMP_TO_EDGE", 2), ("CLAMP", 6), ("REPEAT", 0), ("MIRRORED_REPEAT", 1)]
    {
        for (normalized, force_unnormalized) in [("TRUE", 0), ("FALSE", 1)] {
            for (filter, code) in [("NEAREST", 0), ("LINEAR", 1)] {
                let flags =
                    format!("CLK_ADDRESS_{addressing} | CLK_NORMALIZED_COORDS_{normalized} | CLK_FILTER_{filter}");
                let first = clamp | clamp << 3 | clamp << 6 | force_unnormalized << 15;
                samplers.push((flags, [first, 4095 << 12, code << 20 | code << 22, 0].map(Some)));
            }
        }
    }
    let kernel = |(index, (flags, _)): (usize, &(String, _))| {
        format!(
            "kernel void k{index}(image2d_t image, global float4 *color) {{
               const sampler_t sampler = {flags};
               *color = read_imagef(image, sampler, color->xy);
             }}\n"
        )
    };
    let assembly = compile("samplers", &String::from_iter(samplers.iter().enumerate().map(kernel)), "gfx900", "-S");
    for (index, (flags, words)) in samplers.iter().enumerate() {
        let code = function_text(&assembly, &format!("k{index}"));
        assert_eq!(instruction(&code).operands[3], words, "{flags}:\n{code}");
        assert_eq!(code.contains("v_floor_f32"), flags.ends_with("NEAREST"), "{flags}:\n{code}");
    }
}

#[test]
fn the_queries_read_the_fields_of_the_descriptor() {
    let text = include_str!("inputs/image_queries.cl");
    let ir = compile("image_queries", text, "gfx900", "-S -emit-llvm");
    assert!(ir.contains("@check(") && !ir.contains("@differs("), "{ir}");
    // The generation is a symbol of the assembler's, so it is known only in the object.
    for (name, before_gfx12, on_gfx12) in [("levels", 5, 11), ("samples", 4, 16)] {
        let choice = Regex::new(&format!(
            r"icmp sgt i32 %\w+, 11\s+%\S+ = select i1 %\w+, i32 {on_gfx12}, i32 {before_gfx12}\b"
        ));
        assert!(choice.unwrap().is_match(&function_text(&ir, name)), "{ir}");
    }
    for (machine, generation) in [("gfx900", 9), ("gfx1100", 11), ("gfx1200", 12)] {
        let object = product("image_queries.o");
        compile("image_queries", text, machine, &format!("-c >{object}"));
        let listing = run(&format!("llvm-objdump-22 -d --disassemble-symbols=levels {object}"));
        assert!(Regex::new(&format!(r"s_mov_b32 s\d+, {generation}\b")).unwrap().is_match(&listing), "{listing}");
    }
}
