//! Images on NVIDIA's GPUs, against the PTX manual and its assembler. Nothing here runs.

use crate::built::{NVPTX, checkout, linking, product, run};
use crate::image_forms::{COORD, EXTRA, Form, Operation, forms, source};
use clcgen::toolchain::function_text;
use regex_lite::Regex;

const IMAGE_FLAGS: &str = "-Xclang -cl-ext=+__opencl_c_images,+__opencl_c_read_write_images \
    -Xclang -cl-ext=+__opencl_c_3d_image_writes,+cl_khr_3d_image_writes,+cl_khr_gl_msaa_sharing \
    -Xclang -cl-ext=+cl_khr_mipmap_image,+cl_khr_mipmap_image_writes,+cl_khr_fp16";

/// The PTX of some kernels, which `ptxas` has taken.
fn assemble(name: &str, text: &str) -> String {
    let (path, library) = (product(name), linking(NVPTX, "libclc.bc"));
    std::fs::write(checkout().join(format!("{path}.cl")), text).unwrap();
    run(&format!(
        "clang-22 --target={NVPTX} -march=sm_80 --cuda-feature=+ptx70 -O2 -cl-std=CL3.0 -cl-no-stdinc \
         -include opencl-c.h {IMAGE_FLAGS} {library} -S {path}.cl -o {path}.ptx"
    ));
    assert_eq!(run(&format!("\"$(tests/ptxas)\" -O0 -arch=sm_80 {path}.ptx -o {path}.cubin")), "");
    std::fs::read_to_string(checkout().join(format!("{path}.ptx"))).unwrap()
}

/// The constants in the coordinates of the first instruction that starts with `mnemonic`.
fn coordinates(code: &str, mnemonic: &str) -> Vec<Option<u32>> {
    let pattern = Regex::new(&format!(r"{}.*\[%rd\d+, \{{(.*?)\}}\]", regex_lite::escape(mnemonic))).unwrap();
    let found = pattern.captures(code).unwrap_or_else(|| panic!("no {mnemonic}:\n{code}"));
    let constant = |register: &str| {
        let definition = Regex::new(&format!(r"mov\.b32\s+{register}, (\d+);")).unwrap();
        Some(definition.captures(code)?[1].parse().unwrap())
    };
    found[1].split(", ").map(constant).collect()
}

#[test]
fn each_plain_read_and_write_has_the_geometry_and_coordinates_of_the_manual() {
    let mut forms = forms();
    forms.retain(|form| matches!(form.operation, Operation::Read | Operation::Write | Operation::WriteLod));
    // A surface has only its first level.
    let ptx = assemble("plain_images", &source(&forms).replace(&format!("{EXTRA}, *color"), "0, *color"));
    for form in &forms {
        let Form { geometry, .. } = form;
        let is_multisampled = form.is("msaa") && form.access == "read_only";
        let (array, samples) = (if geometry.is_array() { "a" } else { "" }, if is_multisampled { "ms" } else { "" });
        let shape = format!("{array}{}d{samples}", geometry.dimensions);
        // The sample, the layer, and then x, y and z.
        let mut wanted = Vec::from_iter(is_multisampled.then_some(Some(EXTRA)));
        wanted.extend(geometry.is_array().then(|| Some(COORD[geometry.dimensions])));
        let x = wanted.len();
        wanted.extend(COORD[..geometry.dimensions].iter().copied().map(Some));
        let mnemonic = match (form.access, form.suffix) {
            _ if form.writes() => format!("sust.p.{shape}.v4.b32"),
            ("read_only", "i") => format!("tex.{shape}.v4.s32.s32"),
            ("read_only", "ui") => format!("tex.{shape}.v4.u32.s32"),
            ("read_only", _) => format!("tex.{shape}.v4.f32.s32"),
            _ => {
                // This x counts bytes.
                wanted[x] = Some(8 * COORD[0]);
                format!("suld.b.{shape}.v2.b32")
            }
        };
        let code = function_text(&ptx, &form.name());
        let mut found = coordinates(&code, &mnemonic);
        found.truncate(wanted.len());
        assert_eq!(found, wanted, "{}:\n{code}", form.name());
    }
}

#[test]
fn ptxas_takes_each_sampled_read_and_each_query() {
    let mut forms = forms();
    forms.retain(|form| form.operation != Operation::Read && !form.writes());
    let queries = ["read_only", "write_only"].map(|access| {
        format!(
            "kernel void {access}_queries({access} image3d_t a, {access} image2d_array_msaa_t b, global int8 *all) {{
               *all = (int8)(get_image_dim(a).xyz, get_image_num_mip_levels(a), get_image_channel_order(a),
                             get_image_channel_data_type(a), get_image_array_size(b), get_image_num_samples(b));
             }}\n"
        )
    });
    let ptx = assemble("sampled_images", &(source(&forms) + &queries.concat()));
    assert_eq!(ptx.matches(".entry").count(), forms.len() + 2);
    assert!(["tex.level.a2d.v4.u32.s32", "txq.num_samples", "suq.array_size"].iter().all(|text| ptx.contains(text)));
}
