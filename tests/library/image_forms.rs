//! One-call kernels for each image type and operation, whose coordinates can be told apart in a register.

/// `coordinates` is how many the standard's `coord` holds, and the last is the layer of an array.
pub struct Geometry {
    pub name: &'static str,
    pub dimensions: usize,
    pub coordinates: usize,
}

impl Geometry {
    pub fn is_array(&self) -> bool {
        self.coordinates > self.dimensions
    }
}

const fn geometry(name: &'static str, dimensions: usize, coordinates: usize) -> Geometry {
    Geometry { name, dimensions, coordinates }
}

const GEOMETRIES: [Geometry; 12] = [
    geometry("1d", 1, 1),
    geometry("1d_array", 1, 2),
    geometry("1d_buffer", 1, 1),
    geometry("2d", 2, 2),
    geometry("2d_array", 2, 3),
    geometry("2d_depth", 2, 2),
    geometry("2d_array_depth", 2, 3),
    geometry("2d_msaa", 2, 2),
    geometry("2d_array_msaa", 2, 3),
    geometry("2d_msaa_depth", 2, 2),
    geometry("2d_array_msaa_depth", 2, 3),
    geometry("3d", 3, 3),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operation {
    Read,
    SampleAtIntegers,
    Sample,
    SampleLod,
    SampleGradients,
    Write,
    WriteLod,
}

use Operation::*;

// None fits in 16 bits, or LLVM would pack two in a register.
pub const COORD: [u32; 3] = [70001, 70002, 70003];
/// The level, the level of detail or the sample.
pub const EXTRA: u32 = 70004;
pub const GRADIENTS: [[u32; 3]; 2] = [[70011, 70012, 70013], [70021, 70022, 70023]];

pub struct Form {
    pub geometry: &'static Geometry,
    pub operation: Operation,
    pub access: &'static str,
    /// What ends the function's name.
    pub suffix: &'static str,
}

pub fn forms() -> Vec<Form> {
    let mut forms = Vec::new();
    for geometry in &GEOMETRIES {
        for operation in [Read, SampleAtIntegers, Sample, SampleLod, SampleGradients, Write, WriteLod] {
            for access in ["read_only", "write_only", "read_write"] {
                forms.extend(["f", "i", "ui", "h"].map(|suffix| Form { geometry, operation, access, suffix }));
            }
        }
    }
    forms.retain(Form::exists);
    forms
}

impl Form {
    pub fn is(&self, word: &str) -> bool {
        self.geometry.name.contains(word)
    }

    pub fn writes(&self) -> bool {
        matches!(self.operation, Write | WriteLod)
    }

    fn exists(&self) -> bool {
        let has_levels = matches!(self.operation, SampleLod | SampleGradients | WriteLod);
        let is_allowed = match self.operation {
            SampleAtIntegers | Sample => self.access == "read_only",
            _ => self.access != if self.writes() { "read_only" } else { "write_only" },
        };
        is_allowed
            && (!self.is("depth") || self.suffix == "f")
            && (!self.is("msaa") || self.operation == Read)
            && (!self.is("buffer") || matches!(self.operation, Read | Write))
            && (self.suffix != "h" || !(has_levels || self.is("msaa")))
    }

    pub fn name(&self) -> String {
        format!("{:?}_{}_{}_{}", self.operation, self.geometry.name, self.access, self.suffix)
    }

    fn kernel(&self) -> String {
        let Self { geometry, access, suffix, .. } = self;
        let vector = |element: &str, lanes: &[u32]| {
            let lanes = Vec::from_iter(lanes.iter().chain((lanes.len() == 3).then_some(&0)).map(u32::to_string));
            let width = if lanes.len() == 1 { String::new() } else { lanes.len().to_string() };
            format!("({element}{width})({})", lanes.join(", "))
        };
        let [whole, real] = ["int", "float"].map(|element| vector(element, &COORD[..geometry.coordinates]));
        let [dx, dy] = GRADIENTS.map(|lanes| vector("float", &lanes[..geometry.dimensions]));
        let arguments = match self.operation {
            Read if self.is("msaa") => format!("{whole}, {EXTRA}"),
            Read => whole,
            SampleAtIntegers => format!("nearest, {whole}"),
            Sample => format!("linear, {real}"),
            SampleLod => format!("linear, {real}, {EXTRA}.0f"),
            SampleGradients => format!("linear, {real}, {dx}, {dy}"),
            Write => format!("{whole}, *color"),
            WriteLod => format!("{whole}, {EXTRA}, *color"),
        };
        let call = if self.writes() { "write" } else { "*color = read" };
        let color = match *suffix {
            _ if self.is("depth") => "float",
            "f" => "float4",
            "i" => "int4",
            "ui" => "uint4",
            _ => "half4",
        };
        let parameters = format!("{access} image{}_t image, global {color} *color", geometry.name);
        format!("kernel void {}({parameters}) {{ {call}_image{suffix}(image, {arguments}); }}\n", self.name())
    }
}

pub fn source(forms: &[Form]) -> String {
    let prelude = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;\n";
    forms.iter().fold(prelude.to_owned(), |text, form| text + &form.kernel())
}
