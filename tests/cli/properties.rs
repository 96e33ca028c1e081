//! Seeded properties of the signature parser, the body scanner and the line breaker.
//! `CLCGEN_FUZZ_ROUNDS` makes a long run of them.

use crate::support::TWICE;
use clcgen::language::scan::{Meaning, code, scan};
use clcgen::language::signature::Signature;
use clcgen::{Project, Workspace};
use fastrand::Rng;

const TYPES: [&str; 12] = [
    "gentype",
    "sgentype",
    "ugentype",
    "sigentype",
    "gentype4",
    "rgentype",
    "intn",
    "half3",
    "size_t",
    "atomic_gentype",
    "atomic_flag",
    "ulong",
];
const FRAGMENTS: [&str; 36] = [
    "(", ")", "{", "}", "[", "]", ",", ";", "*", "/", "//", "/*", "*/", "\"", "'", "\\", "\n", " ", "\t", "#",
    "#define ", "#pragma ", "{n}", "gentype", "GENTYPE_", "convert_", "void", "const ", "x", "1.", "e-", "0x1p", ".",
    "->", "é", "\0",
];

fn for_each_seed(usual_rounds: u64, property: impl Fn(&mut Rng)) {
    let factor = std::env::var("CLCGEN_FUZZ_ROUNDS").map_or(1, |text| text.parse().unwrap());
    (0..usual_rounds * factor).for_each(|seed| property(&mut Rng::with_seed(seed)));
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// In the spelling that the parser prints.
fn signature(rng: &mut Rng) -> String {
    let parameter = |index| match rng.bool() {
        true => format!("{} p{index}", pick(rng, &TYPES)),
        false => {
            let qualifiers =
                [&["", "const "][..], &["", "volatile "], &["", "global ", "generic "]].map(|set| pick(rng, set));
            format!("{}{} *p{index}", qualifiers.concat(), pick(rng, &TYPES))
        }
    };
    let mut parameters: Vec<String> = (0..5).map(parameter).collect();
    parameters.truncate(rng.usize(..=5));
    let name = pick(rng, &["f", "vload{n}", "convert_intn_sat", "a_gentype_b"]);
    format!("{} {name}({})", pick(rng, &TYPES), parameters.join(", "))
}

fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=characters.len());
        let end = (at + rng.usize(..4)).min(characters.len());
        characters.splice(at..end, pick(rng, &FRAGMENTS).chars());
    }
    characters.into_iter().collect()
}

#[test]
fn a_signature_prints_as_it_was_written_whatever_its_spacing() {
    for_each_seed(2000, |rng| {
        let text = signature(rng);
        let spaced = text.replace(' ', pick(rng, &[" ", "\t", "\n  "])).replace('*', pick(rng, &["*", " * "]));
        assert_eq!(Signature::parse(&spaced).unwrap().to_string(), text);
    });
}

#[test]
fn a_damaged_signature_parses_stably_or_fails_at_a_place_inside_it() {
    for_each_seed(20_000, |rng| {
        let text = signature(rng);
        let text = damaged(rng, &text);
        match Signature::parse(&text) {
            Ok(parsed) => assert_eq!(Signature::parse(&parsed.to_string()), Ok(parsed), "{text:?}"),
            Err(error) => assert!(text.get(error.range).is_some(), "{text:?}"),
        }
    });
}

#[test]
fn the_scanner_finds_the_calls_and_nothing_that_only_looks_like_one() {
    let decoys = [
        "// decoy(x)\n",
        "/* decoy( */",
        "\"decoy(\\\"\";",
        "v.decoy(x);",
        "if (x) {}",
        "__builtin_decoy(x);",
        "(float4)(x);",
        "gentype(x);",
        "sizeof(x);",
        "int decoy;",
        "__attribute__((decoy(4)))",
        "'(';",
        "\n#pragma decoy(on)\n",
    ];
    for_each_seed(2000, |rng| {
        let (mut text, mut planted) = (String::new(), Vec::new());
        for index in 0..rng.usize(..12) {
            text.push_str(pick(rng, &decoys));
            if rng.bool() {
                planted.push(format!("call{index}{}", pick(rng, &["", "{n}", "_intn"])));
                text.push_str(&format!(" {}{}(x);", planted[planted.len() - 1], pick(rng, &["", " ", "/**/", "\n"])));
            }
        }
        let calls = scan(&text).unwrap().into_iter().filter(|(_, meaning)| matches!(meaning, Meaning::Call(_)));
        assert_eq!(calls.map(|(token, _)| token.text).collect::<Vec<_>>(), planted, "{text}");
    });
}

#[test]
fn the_scanner_loses_no_text_or_fails_at_a_place_inside_it() {
    for_each_seed(20_000, |rng| {
        let text: String = (0..rng.usize(..12)).map(|_| pick(rng, &FRAGMENTS)).collect();
        match scan(&text) {
            Ok(tokens) => assert_eq!(tokens.iter().map(|(token, _)| token.text).collect::<String>(), text),
            Err(error) => assert!(text.get(error.range).is_some(), "{text:?}"),
        }
    });
}

#[test]
fn a_damaged_spec_generates_or_gets_a_message() {
    let body = "  gentype y = x < 0.5 ? (gentype)(GENTYPE_MAX) * as_gentype(as_ugentype(x) + as_ugentype(x)) : x; // why\n\treturn y;";
    for_each_seed(300, |rng| {
        let spec = match rng.bool() {
            true => damaged(rng, TWICE),
            false => TWICE.replace("\"return x + x;\"", &format!("'''\n{}'''", damaged(rng, body))),
        };
        let mut workspace = Workspace::empty();
        workspace.insert("specs/library.toml", "format = 1");
        workspace.insert("specs/math/twice.toml", &spec);
        match Project::build(&workspace) {
            Ok(project) => assert!(project.tree.0.contains_key("clc/include/clc/math/clc_twice.h"), "{spec}"),
            Err(errors) => assert!(errors.into_sorted()[0].render(false).contains("specs/math/twice.toml:"), "{spec}"),
        }
    });
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    let (shape, length) = (rng.u8(..7), rng.usize(1..30));
    if depth == 0 {
        return "v".repeat(length);
    }
    let operator = rng.choice(["+", "*", "<<", "==", "&&", "||", "<=", "&"]).unwrap();
    let [a, b, c] = [(); 3].map(|()| expression(rng, depth - 1));
    match shape {
        0 => format!("{a} ? {b} : {c}"),
        1 => format!("_call({a}, {b}, {c})"),
        2 => format!("({a}) {operator} -{b}"),
        3 => format!("table[{a}]"),
        4 => format!("(float[]){{{a}, \"é, (\", {b},}}"),
        _ => format!("{a} {operator} {b}"),
    }
}

#[test]
fn breaking_lines_changes_only_white_space() {
    for_each_seed(4, |rng| {
        let statement = |_| {
            let depth = rng.u32(1..6);
            format!("x = {};\n", expression(rng, depth))
        };
        let body = String::from_iter((0..50).map(statement)) + "return x;";
        let mut workspace = Workspace::empty();
        workspace.insert("specs/library.toml", "format = 1");
        workspace.insert("specs/math/twice.toml", &TWICE.replace("\"return x + x;\"", &format!("'''{body}'''")));
        let tree = Project::build(&workspace).unwrap().tree;
        let (_, wrapped) = tree.0["clc/lib/generic/math/clc_twice.inc"].text.split_once(" x) {").unwrap();
        assert!(wrapped.lines().count() > 100);
        assert_eq!(code(wrapped), code(&format!("{body}}}")));
    });
}
