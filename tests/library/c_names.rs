//! `libm.bc` and `clc/device_math.h`, from HIP, CUDA and C.

use crate::built::{built, checkout, product, run};
use crate::device::{DEVICES, Device, INCLUDES, LEVELS};
use std::fs;

const HEADER: &str = "-include clc/device_math.h";
const C99_FUNCTIONS: &str = "acos asin atan atan2 cos sin tan acosh asinh atanh cosh sinh tanh exp exp2 expm1 frexp \
    ilogb ldexp log log10 log1p log2 logb modf scalbn scalbln cbrt fabs hypot pow sqrt erf erfc lgamma tgamma ceil floor \
    nearbyint rint lrint llrint round lround llround trunc fmod remainder remquo copysign nan nextafter fdim fmax fmin fma \
    cacos casin catan ccos csin ctan cacosh casinh catanh ccosh csinh ctanh cexp clog cabs cpow csqrt carg cimag conj \
    cproj creal";
const POSIX_FUNCTIONS: &str = "j0 j1 jn y0 y1 yn";
/// Only recent C libraries have these.
const C23_FUNCTIONS: &str = "acospi asinpi atanpi atan2pi cospi sinpi tanpi pown powr rootn rsqrt";

struct Declared {
    prototype: String,
    result: String,
    name: String,
    parameter_types: Vec<String>,
}

fn declared() -> Vec<Declared> {
    let header = fs::read_to_string(checkout().join("out/clc/include/clc/device_math.h")).unwrap();
    let parse = |prototype: &str| {
        let (head, parameters) = prototype.trim_end_matches(");").split_once('(').unwrap();
        let (result, name) = head.rsplit_once(' ').unwrap();
        let types = parameters.split(", ").filter_map(|p| Some(p[..=p.rfind([' ', '*'])?].trim().to_owned()));
        Declared {
            prototype: prototype.into(),
            result: result.into(),
            name: name.into(),
            parameter_types: types.collect(),
        }
    };
    header.lines().filter_map(|line| line.strip_prefix("__attribute__((device)) ")).map(parse).collect()
}

fn in_both_types(names: &str) -> impl Iterator<Item = String> {
    names.split_whitespace().flat_map(|name| [name.to_owned(), format!("{name}f")])
}

fn written(name: &str, text: &str) -> String {
    let path = product(name);
    fs::write(checkout().join(&path), text).unwrap();
    path
}

#[test]
fn the_standards_names_are_declared() {
    let names: Vec<String> = declared().into_iter().map(|function| function.name).collect();
    let standard = [C99_FUNCTIONS, POSIX_FUNCTIONS, C23_FUNCTIONS].into_iter().flat_map(in_both_types);
    let runtime = ["__mulsc3", "__muldc3", "__divsc3", "__divdc3"].map(String::from);
    assert_eq!(Vec::from_iter(standard.chain(runtime).filter(|name| !names.contains(name))), [""; 0]);
}

#[test]
fn expf_under_math_errno_needs_the_library() {
    for (device, level) in DEVICES.into_iter().flat_map(|device| LEVELS.map(|level| (device, level))) {
        let kernel = format!("{level} -fmath-errno tests/library/inputs/builtin_exp.cu");
        device.fails(&kernel, "expf");
        device.links(&format!("{kernel} {}", device.with_libm()));
    }
}

#[test]
fn builtin_exp_without_math_errno_needs_the_header() {
    for (device, level) in DEVICES.into_iter().flat_map(|device| LEVELS.map(|level| (device, level))) {
        let kernel = format!("{level} -fno-math-errno tests/library/inputs/builtin_exp.cu {}", device.with_libm());
        device.fails(&kernel, "no libcall available");
        device.links(&format!("{kernel} {HEADER}"));
    }
}

#[test]
fn csin_needs_the_header_and_the_library() {
    for (device, level) in DEVICES.into_iter().flat_map(|device| LEVELS.map(|level| (device, level))) {
        let kernel = format!("{level} tests/library/inputs/complex.cu");
        device.fails(&format!("{kernel} {}", device.with_libm()), "csin");
        device.fails(&format!("{kernel} {HEADER}"), "__divdc3");
        device.links(&format!("{kernel} {HEADER} {}", device.with_libm()));
    }
}

#[test]
fn the_header_sits_beside_the_hosts_own() {
    let source = "tests/library/inputs/beside_cmath.cu";
    for device in DEVICES {
        device.links(&format!("-O2 -Wall -Wextra {source} {}", device.with_libm()));
        run(&format!(
            "{} --offload-host-only -Werror -Wno-unused-command-line-argument -fsyntax-only {source}",
            device.clang()
        ));
    }
    run(&format!("clang-22 {INCLUDES} {HEADER} -include math.h -Werror -fsyntax-only -x c /dev/null"));
}

#[test]
fn every_c_name_links_in_every_math_mode() {
    let mut text = String::new();
    for (index, function) in declared().iter().enumerate() {
        let Declared { name, result, parameter_types, .. } = function;
        let arguments = Vec::from_iter(parameter_types.iter().enumerate().map(|(i, ty)| format!("*({ty} *)in[{i}]")));
        let store = if result == "void" { String::new() } else { format!("*({result} volatile *)out = ") };
        let prefixes: &[&str] =
            if name.contains("clc_") || name.starts_with('_') { &[""] } else { &["", "__builtin_"] };
        let calls = prefixes.iter().map(|prefix| format!("{store}{prefix}{name}({});", arguments.join(", ")));
        let calls: String = calls.collect();
        text.push_str(&format!("__attribute__((global)) void call{index}(void **in, void *out) {{ {calls} }}\n"));
    }
    let source = written("every_c_name.cu", &text);
    for device in DEVICES {
        for mode in ["-fmath-errno", "-fno-math-errno", "-ffast-math -Wno-nan-infinity-disabled"] {
            device.links(&format!("-O2 {mode} {HEADER} {source} {}", device.with_libm()));
        }
        device.links(&format!("-O0 {HEADER} {source} {}", device.with_libm()));
    }
}

#[test]
fn the_library_suits_any_code_object_version_and_wchar_size() {
    let device = Device::Hip("gfx1100");
    let flags = "-O2 -fmath-errno -mcode-object-version=5 -fshort-wchar tests/library/inputs/builtin_exp.cu";
    device.links(&format!("{flags} {}", device.with_libm()));
}

/// Prints what one function gives for `x` and `y`, each number on a line that names it.
fn c_statements(function: &Declared) -> String {
    let Declared { name, result, parameter_types, .. } = function;
    let (mut locals, mut outputs) = (String::new(), String::new());
    let mut argument = |(index, ty): (usize, &String)| match ty.as_str() {
        "const char *" => "\"\"".to_owned(),
        "int" | "long" => "-3".to_owned(),
        _ if ty.ends_with('*') => {
            locals.push_str(&format!("{} output{index} = 0;", ty.trim_end_matches('*')));
            outputs.push_str(&format!("SHOW({name}, output{index});"));
            format!("&output{index}")
        }
        _ if ty.ends_with("_Complex") => ["__builtin_complex(x, y)", "__builtin_complex(y, x / 4)"][index].to_owned(),
        _ => ["x", "y", "x / 4", "1.5"][index].to_owned(),
    };
    let call = format!("{name}({})", Vec::from_iter(parameter_types.iter().enumerate().map(&mut argument)).join(", "));
    let call = if result == "void" { call } else { format!("SHOW({name}, {call})") };
    format!("{{ {locals} {call}; {outputs} }}\n")
}

#[test]
fn a_c_program_with_no_libm_agrees_with_one_that_has_it() {
    let mut functions = declared();
    functions.retain(|function| !function.name.contains("clc_"));
    functions.retain(|function| in_both_types(C23_FUNCTIONS).all(|name| name != function.name));
    let prototypes: String = functions.iter().map(|function| format!("{}\n", function.prototype)).collect();
    written("prototypes.inc", &prototypes);
    written("calls.inc", &functions.iter().map(c_statements).collect::<String>());

    let [object, ours, theirs] = ["libm.o", "with_ours", "with_theirs"].map(product);
    run(&format!("clang-22 -O2 -fPIC -c {} -o {object}", built("host", "libm.bc")));
    assert_eq!(run(&format!("llvm-nm-22 -u {object}")), "");
    let compile = "clang-22 -fno-builtin -I build/tests -x c tests/library/inputs/c_caller.c.in -x none";
    run(&format!("{compile} {object} -o {ours} && {compile} -lm -o {theirs}"));
    assert!(!run(&format!("llvm-readelf-22 -d {ours}")).contains("libm.so"));

    let (ours, theirs) = (run(&ours), run(&theirs));
    assert!(ours.lines().count() > 4 * functions.len() && ours.lines().count() == theirs.lines().count());
    let parts = |line: &str| Vec::from_iter(line.split(' ').skip(1).map(|part| part.parse::<f64>().unwrap()));
    for (our_line, their_line) in ours.lines().zip(theirs.lines()) {
        let (got, wanted) = (parts(our_line), parts(their_line));
        let tolerance = 16.0 * got[0] * wanted[1].hypot(wanted[2]);
        let agree = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= tolerance || (a.is_nan() && b.is_nan());
        assert!(got.iter().zip(&wanted).all(agree), "{our_line}, not {their_line}");
    }
}
