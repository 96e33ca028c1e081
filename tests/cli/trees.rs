//! Small trees in the shapes of upstream's libclc, in each dialect of its lists.

use crate::support::{Scratch, standard};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const NOTICE: &str = "Copyright the authors of this fixture. Use it under any licence.";
pub const DIALECTS: [Dialect; 3] = [Dialect::Sources, Dialect::Older, Dialect::Newer];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    /// `SOURCES`, with the macros of LLVM 21
    Sources,
    /// `libclc_configure_source_list`
    Older,
    /// `libclc_add_sources`
    Newer,
}

impl Dialect {
    pub fn nvptx_folder(self) -> &'static str {
        if self == Self::Newer { "nvptx" } else { "ptx-nvidiacl" }
    }

    pub fn list(self, folder: &str) -> String {
        format!("{folder}/{}", if self == Self::Sources { "SOURCES" } else { "CMakeLists.txt" })
    }

    /// With `picks`, the files are the generic folder's.
    fn list_text(self, files: &[&str], picks: bool) -> String {
        let opener = match (self, picks) {
            (Self::Sources, _) => {
                return files
                    .iter()
                    .map(|file| format!("{}{file}\n", if picks { "../generic/" } else { "" }))
                    .collect();
            }
            (Self::Older, true) => "libclc_configure_source_list(SOURCES\n  ${shared}",
            (Self::Older, false) => "libclc_configure_source_list(SOURCES\n  ${CMAKE_CURRENT_SOURCE_DIR}",
            (Self::Newer, true) => "libclc_add_sources(${TARGET} BASE_DIR ${shared} FILES",
            (Self::Newer, false) => "libclc_add_sources(${TARGET} FILES",
        };
        let head = "# Kept (as it is).\nset(shared ${CMAKE_CURRENT_SOURCE_DIR}/../generic)";
        format!("{head}\n{opener}\n  {}\n)\n\nother_command(-fapprox-func\n  math/clc_zeta.cl\n)\n", files.join("\n  "))
    }

    fn spell(self, text: &str) -> String {
        if self != Self::Sources {
            return text.to_owned();
        }
        let text = text.lines().filter(|line| !line.contains("__CLC_GEN_") && !line.contains("define _CLC_CONST"));
        let renamed = [("__CLC_FUNCTION", "FUNCTION"), ("__CLC_IMPL_", "__IMPL_"), ("_CLC_CONST ", "")];
        let only = ["FLOAT", "DOUBLE", "HALF"].map(|name| (format!("__CLC_{name}_ONLY"), format!("__{name}_ONLY")));
        let renamed = renamed.into_iter().chain(only.iter().map(|(new, old)| (new.as_str(), old.as_str())));
        renamed.fold(text.map(|line| format!("{line}\n")).collect(), |text: String, (new, old)| text.replace(new, old))
    }
}

/// The files of `inputs/libclc.txt`, over our own base headers, with a list in each folder.
/// Its SPIR-V target picks from the generic public functions.
pub fn libclc(dialect: Dialect) -> Scratch {
    let tree = Scratch::bare();
    let is_base = |path: &str| {
        let inner = path.strip_prefix("clc/include/clc/").unwrap_or("-");
        ["clc_as_type.h", "clc_convert.h", "clcfunc.h", "internal/clc.h", "utils.h"].contains(&inner)
            || ["/gentype.inc", "shared/unary_decl.inc", "shared/unary_def.inc", "with_int_ptr.inc"]
                .iter()
                .any(|end| inner.ends_with(end))
    };
    let base = standard().tree.0.iter().filter(|(path, _)| is_base(path));
    let base = base.map(|(path, file)| (path.as_str(), file.text.split_once("\n\n").unwrap().1));
    let own = include_str!("inputs/libclc.txt").split("\n== ").skip(1).map(|file| file.split_once('\n').unwrap());
    let mut lists: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (path, text) in base.chain(own) {
        let placed = path.replace("NVPTX", dialect.nvptx_folder());
        tree.write(&placed, format!("//===-------===//\n// {NOTICE}\n//===-------===//\n\n{}", dialect.spell(text)));
        if let (true, Some(entry)) = (path.ends_with(".cl"), path.splitn(4, '/').nth(3)) {
            lists.entry(placed.trim_end_matches(entry).trim_end_matches('/').to_owned()).or_default().push(entry);
        }
    }
    for (folder, mut files) in lists {
        files.sort_unstable();
        tree.write(&dialect.list(&folder), dialect.list_text(&files, false));
    }
    tree.write(&dialect.list("opencl/lib/spirv"), dialect.list_text(&["math/fabs.cl"], true));
    tree.write(&dialect.list("clc/lib/spirv"), dialect.list_text(&[], false));
    tree.write("CMakeLists.txt", "project(libclc)\n\nforeach(t ${TARGETS})\nendforeach()\n");
    tree
}

/// The optimised IR of each public function for amdgcn, with the tree at `root` compiled and linked as libclc does.
pub fn functions(tree: &Scratch, root: &str) -> BTreeMap<String, String> {
    let scratch = Scratch::bare();
    let script = r#"set -e
        for layer in clc opencl; do
          for source in $layer/lib/generic/*/*.cl $layer/lib/amdgpu/*/*.cl; do
            list=$(cat ${source%/*/*}/SOURCES ${source%/*/*}/CMakeLists.txt 2>/dev/null || true)
            case $list in *${source#*/*/*/}*) ;; *) continue ;; esac
            clang-22 -target amdgcn-amd-amdhsa -nogpulib -cl-std=CL3.0 -cl-no-stdinc -include opencl-c-base.h -Werror -Wundef \
              -D__CLC_PRIVATE_ADDRSPACE_VAL=5 -D__CLC_GENERIC_ADDRSPACE_VAL=0 -Iclc/include -I${source%/*} \
              -Xclang -disable-llvm-passes -emit-llvm -c $source -o "$0/$layer-${source##*/}.bc"
          done
          llvm-link-22 "$0"/$layer-*.bc -o "$0/$layer.bc"
        done
        llvm-link-22 "$0/opencl.bc" --internalize --only-needed "$0/clc.bc" | opt-22 -O1 -S"#;
    let mut command = tree.command("sh");
    let ran = crate::support::Ran::from(command.current_dir(tree.path(root)).args(["-c", script]).arg(scratch.root()))
        .exits(0);
    assert!(!ran.stdout.lines().any(|line| line.starts_with("declare") && line.contains("__clc_")), "{}", ran.stdout);
    let numbers = regex_lite::Regex::new(r"[#!]\d+").unwrap();
    let definitions = ran.stdout.split("\ndefine ").skip(1).map(|text| text.split_once("\n}").unwrap().0);
    definitions
        .map(|text| {
            (
                text.split(['@', '(']).find(|word| word.starts_with("_Z")).unwrap().to_owned(),
                numbers.replace_all(text, "").into_owned(),
            )
        })
        .collect()
}

/// The files that are new or different. None may be gone.
pub fn changed_files(tree: &Scratch, before: &[(PathBuf, Vec<u8>)]) -> Vec<String> {
    assert!(before.iter().all(|(path, _)| tree.root().join(path).is_file()));
    tree.files("").iter().filter(|file| !before.contains(file)).map(|(path, _)| path.display().to_string()).collect()
}
