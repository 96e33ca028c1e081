//! The overloads that clang's `opencl-c.h` declares, which are the authority on what must exist.

use super::{Fallible, Key, Prototype, Toolchain, run};
use crate::language::signature::Type;
use crate::language::types::{AddressSpace, Element};
use crate::model::{Build, Overload, Spec};
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Version {
    V3_0,
    V1_2,
    V2_0,
}

impl Version {
    /// In the order in which an overload is credited to one.
    pub const ALL: [Self; 3] = [Self::V3_0, Self::V1_2, Self::V2_0];

    pub fn flag(self) -> &'static str {
        match self {
            Self::V3_0 => "-cl-std=CL3.0",
            Self::V1_2 => "-cl-std=CL1.2",
            Self::V2_0 => "-cl-std=CL2.0",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Declared {
    pub mangled: String,
    /// The function's type as clang prints it.
    pub ty: String,
    /// The first version that declares it.
    pub version: Version,
}

impl Declared {
    pub fn prototype(&self, name: &str) -> Prototype {
        let (result, parameters) = self.ty.split_once('(').unwrap_or((&self.ty, ""));
        let parameters = parameters.rsplit_once(')').map_or("", |(inside, _)| inside).split(", ");
        // Clang marks a parameter's own storage, which is no part of the type to pass.
        let plain = |ty: &str| match ty.rsplit_once('*') {
            Some((pointee, _)) => format!("{pointee}*"),
            None => ty.replace("__private ", "").replace("const ", ""),
        };
        Prototype {
            result: result.trim().to_owned(),
            name: name.to_owned(),
            parameters: parameters.filter(|&ty| ty != "void" && !ty.is_empty()).map(plain).collect(),
        }
    }
}

#[derive(Deserialize)]
struct TranslationUnit {
    inner: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node {
    kind: String,
    name: Option<String>,
    mangled_name: Option<String>,
    #[serde(rename = "type")]
    ty: Option<NodeType>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NodeType {
    qual_type: String,
}

impl Toolchain {
    /// Every overload of every version, by function name.
    pub fn declared(&self, build: &Build) -> Fallible<BTreeMap<String, Vec<Declared>>> {
        self.declared_among(build, |_| true)
    }

    /// The same for some of the names.
    pub(crate) fn declared_among(
        &self,
        build: &Build,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Fallible<BTreeMap<String, Vec<Declared>>> {
        let mut by_name: BTreeMap<String, Vec<Declared>> = BTreeMap::new();
        let mut seen = HashSet::new();
        for version in Version::ALL {
            for line in self.functions_in("#include <opencl-c.h>\n", build, version)?.lines() {
                if let Some((name, rest)) = line.split_once('\t')
                    && is_wanted(name)
                    && let Some((mangled, ty)) = rest.split_once('\t')
                    && seen.insert(mangled.to_owned())
                {
                    let declared = Declared { mangled: mangled.to_owned(), ty: ty.to_owned(), version };
                    by_name.entry(name.to_owned()).or_default().push(declared);
                }
            }
        }
        Ok(by_name)
    }

    /// The symbols of one version.
    pub(crate) fn declared_symbols(&self, build: &Build, version: Version) -> Fallible<HashSet<String>> {
        let lines = self.functions_in("#include <opencl-c.h>\n", build, version)?;
        Ok(lines.lines().filter_map(|line| line.split('\t').nth(1)).map(String::from).collect())
    }

    /// The symbol of each overload, or `None` if the build lacks one of its types or address spaces.
    pub fn mangled_names(&self, build: &Build, spec: &Spec, overloads: &[Overload]) -> Fallible<Vec<Option<String>>> {
        const ABSENT: &str = "clcgen_absent";
        let mut text = "#include <opencl-c-base.h>\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n".to_owned();
        for &overload in overloads {
            let needs: String = features(spec, overload).iter().map(|name| format!(" && defined({name})")).collect();
            let absent = Prototype { result: "void".to_owned(), name: ABSENT.to_owned(), parameters: Vec::new() };
            let (present, absent) = (Prototype::of(spec, overload).declaration(), absent.declaration());
            text.push_str(&format!("#if 1{needs}\n{present}#else\n{absent}#endif\n"));
        }
        let lines = self.functions_in(&text, build, Version::V3_0)?;
        let symbols = lines.lines().skip(lines.lines().count().saturating_sub(overloads.len()));
        Ok(symbols.map(|line| line.split('\t').nth(1).filter(|s| !s.contains(ABSENT)).map(String::from)).collect())
    }

    /// A line for each overload: its name, mangled name and type.
    fn functions_in(&self, text: &str, build: &Build, version: Version) -> Fallible<String> {
        let flags = self.target_flags(build);
        self.cache.text(Key::of(("declared", text, &flags, version)), |_| {
            let mut clang = self.clang();
            clang.args(&flags).args([
                "-x",
                "cl",
                version.flag(),
                "-cl-no-stdinc",
                "-fsyntax-only",
                "-Xclang",
                "-ast-dump=json",
                "-",
            ]);
            let json = run(&mut clang, text)?;
            let unit: TranslationUnit =
                serde_json::from_str(&json).map_err(|e| format!("cannot read clang's declarations: {e}"))?;
            let line = |node: Node| {
                let mangled =
                    node.mangled_name.filter(|mangled| node.kind == "FunctionDecl" && mangled.starts_with("_Z"))?;
                Some(format!("{}\t{mangled}\t{}\n", node.name?, node.ty?.qual_type))
            };
            Ok(unit.inner.into_iter().filter_map(line).collect())
        })
    }
}

/// The macros that a build must define to have the overload.
fn features(spec: &Spec, overload: Overload) -> Vec<&'static str> {
    let signature = spec.signature(overload);
    let values = signature.parameters.iter().filter(|p| p.pointer.is_none()).map(|p| p.ty).chain([signature.result]);
    let elements = values.filter_map(Type::word).map(|word| word.at(overload.gentype).element);
    let mut spaces = signature.parameters.iter().filter_map(|p| p.pointer?.space.or(overload.space));
    let generic = spaces.any(|space| space == AddressSpace::Generic).then_some("__opencl_c_generic_address_space");
    elements.chain([overload.gentype.element]).filter_map(Element::extension).chain(generic).collect()
}
