//! The C side of the harness: each row's slots, overloads and reference.

use super::driver::Entry;
use super::plan::{Judged, Kind, Slot, TestRow};
use super::subject::{kind, split};
use crate::language::types::Gentype;
use crate::model::{Build, PropertyKind, Snippet, Spec};
use crate::render::translate;
use crate::toolchain::Fallible;
use std::collections::{HashMap, HashSet};

/// The functions of one row.
pub struct Calls {
    pub entries: Vec<Entry>,
    pub watched: Option<Entry>,
    pub hasty: Option<Entry>,
    pub never_flushes: bool,
}

#[derive(Default)]
pub struct Tables {
    text: String,
    rows: usize,
    /// The members of a family often share a reference, which is then compiled once.
    functions: HashMap<String, String>,
    /// The paths of those that `text` holds.
    headers: HashSet<String>,
}

impl Tables {
    pub fn add(&mut self, spec: &Spec, row: &TestRow, calls: Calls) -> Fallible<()> {
        self.text.extend(row.test.libraries.iter().map(|name| format!("#include <{name}.h>\n")));
        for header in row.test.headers.iter().filter(|header| self.headers.insert(header.span.source.path.clone())) {
            self.text.push_str(&format!("{}\n{}\n", header.span.line_directive(), header.text));
        }
        let Calls { mut entries, watched, hasty, never_flushes } = calls;
        // A hasty function with no loop is left out.
        let all = entries.iter().chain(&watched).chain(&hasty);
        let symbols = all.flat_map(|entry| [&entry.symbol].into_iter().chain(&entry.twin));
        self.text.extend(symbols.map(|symbol| format!("__attribute__((weak)) void {symbol}(char *);\n")));
        let mut fields = format!(".never_flushes = {never_flushes}");
        if row.judged.is_some() {
            let copies = [("watched", watched), ("hasty", hasty)];
            fields.extend(
                copies.iter().filter_map(|(name, entry)| Some(format!(", .{name} = {}", overload(entry.as_ref()?)))),
            );
        } else {
            entries.splice(..0, watched);
        }
        let mut overloads: String = entries.iter().map(|entry| overload(entry) + ",\n").collect();
        if let Some(judged) = &row.judged {
            overloads.extend(row.meanings.iter().map(|name| self.meaning(name, &judged.slots)));
        }
        let list = format!("overloads_{}", self.rows);
        self.text.push_str(&format!("static const Overload {list}[] = {{\n{overloads}}};\n"));
        fields.push_str(&format!(", .overload_count = sizeof {list} / sizeof(Overload), .overloads = {list}"));
        if row.test.work_group && !matches!(row.kind, Kind::Cases) {
            fields.push_str(", .work_group = true");
        }
        if let Some(judged) = &row.judged {
            fields.push_str(&self.judged_fields(spec, row, judged)?);
        }
        self.text.push_str(&format!("static const Row row_{} = {{{fields}}};\n", self.rows));
        self.rows += 1;
        Ok(())
    }

    /// The host's own function of that name as an overload, if clang knows it for one of the C library's.
    fn meaning(&mut self, name: &str, slots: &[Slot]) -> String {
        let slot =
            |(index, slot): (usize, &Slot)| format!("*({} *)(frame + {index} * SLOT_BYTES)", slot.element.name());
        let places = Vec::from_iter(slots.iter().enumerate().map(slot));
        let (symbol, condition) =
            (format!("meaning_{}_{name}", self.rows), format!("#if __has_builtin(__builtin_{name})"));
        let body = format!("{} = __builtin_{name}({});", places[0], places[1..].join(", "));
        self.text.push_str(&format!("{condition}\nstatic void {symbol}(char *frame) {{ {body} }}\n#endif\n"));
        format!("{condition}\n{{\"what C means by {name}\", {symbol}, 1}},\n#endif\n")
    }

    pub fn finish(self, build: &Build) -> String {
        let rows: String = (0..self.rows).map(|row| format!("&row_{row}, ")).collect();
        let (text, has_fma) = (self.text, build.has_fma());
        format!("#include \"harness.h\"\n#define HAS_FMA {has_fma}\n{text}const Row *const rows[] = {{{rows}}};\n")
    }

    fn judged_fields(&mut self, spec: &Spec, row: &TestRow, judged: &Judged) -> Fallible<String> {
        let (test, overload) = (row.test, row.overloads[0]);
        let gentype = Gentype::parse(&row.gentype).unwrap_or(overload.gentype);
        let concrete = |snippet: &Snippet| {
            let filled = spec.functions[overload.function].member.fill(&snippet.text);
            translate::concrete(&filled, gentype, None, |name| name)
                .map_err(|error| format!("{}: {}", snippet.span.place(), error.message))
        };
        let exact = row.property().filter(|property| property.kind == PropertyKind::Exact);
        let slots: String = judged.slots.iter().map(|slot| slot_fields(row, slot)).collect();
        let mut fields = format!(
            ", .slot_count = {}, .slots = {{{slots}}}, .ulp = {:?}",
            judged.slots.len(),
            if exact.is_some() { 0.0 } else { judged.ulp }
        );

        if matches!(row.kind, Kind::OtherNames) {
            fields.push_str(", .property = {LOOSE}");
        }
        if let Some(property) = row.property() {
            let slot = judged.slots.iter().position(|slot| slot.name == property.text.text).unwrap_or(0);
            let [low, high] = property.interval.unwrap_or_default().map(c_double);
            let (name, place) = (property.kind.name().to_uppercase(), c_string(&property.text.span.place()));
            fields.push_str(&format!(", .property = {{{name}, {slot}, {low}, {high}, {place}}}"));
        }
        let mut snippets = Vec::new();
        let inputs = exact.map_or(&test.hard[..], |property| std::slice::from_ref(&property.text));
        for snippet in test.reference.iter().chain(inputs) {
            let definition = snippet_function(&judged.slots, &snippet.span.line_directive(), &concrete(snippet)?);
            snippets.push(self.function(definition));
        }
        fields.push_str(&format!(", .reference = {}", snippets[0]));
        if test.reference.iter().chain(&test.headers).any(|snippet| snippet.text.contains("flushed")) {
            fields.push_str(", .reference_reads_flushed = true");
        }
        if let [_, hard @ ..] = &snippets[..]
            && !hard.is_empty()
        {
            fields.push_str(&format!(
                ", .hard_count = {}, .hard = (Snippet *const[]){{{}}}",
                hard.len(),
                hard.join(", ")
            ));
        }
        if let Some(estimate) =
            test.estimate.as_ref().filter(|_| judged.has_estimate && matches!(row.kind, Kind::Limit))
        {
            for (field, ty) in [("estimate", "double"), ("long_estimate", "long double")] {
                let definition =
                    estimate_function(&judged.slots, ty, &estimate.span.line_directive(), &concrete(estimate)?);
                fields.push_str(&format!(", .{field} = {}", self.function(definition)));
            }
        }
        Ok(fields)
    }

    /// The name of a function with these parameters and this body.
    fn function(&mut self, definition: String) -> String {
        let count = self.functions.len();
        let add = |definition: &String| {
            self.text.push_str(&format!("static void snippet_{count}{definition}"));
            format!("snippet_{count}")
        };
        self.functions.entry(definition).or_insert_with_key(add).clone()
    }
}

fn overload(entry: &Entry) -> String {
    format!(
        "{{{}, {}, {}, {}}}",
        c_string(&entry.description),
        entry.symbol,
        entry.width,
        entry.twin.as_deref().unwrap_or("NULL")
    )
}

fn slot_fields(row: &TestRow, slot: &Slot) -> String {
    let intervals: Vec<_> = row.intervals.iter().filter(|interval| interval.parameter.text == slot.name).collect();
    let list: String = intervals.iter().map(|i| format!("{{{:?}, {:?}, {}}}, ", i.low, i.high, i.is_domain)).collect();
    format!(
        "{{\"{}\", {{{}, {}}}, {}, {}, {}, {}, {}}}, ",
        slot.name,
        kind(slot.element),
        slot.element.bits(),
        slot.is_input,
        slot.is_uniform,
        slot.array.unwrap_or(1),
        intervals.len(),
        if intervals.is_empty() { "NULL".to_owned() } else { format!("(const Interval[]){{{list}}}") },
    )
}

/// Gives the code each slot under its own name. Integers are copied back, even after a `return`.
fn snippet_function(slots: &[Slot], line: &str, code: &str) -> String {
    let (mut before, mut after) = (String::new(), String::new());
    for (index, Slot { name, element, array, .. }) in slots.iter().enumerate() {
        let (ty, field) = if element.is_floating() { ("mpfr_ptr", "real") } else { ("__int128", "integer") };
        let place = format!("clcgen_slots[{index}].{field}");
        match array {
            Some(_) => before.push_str(&format!("{ty} *{name} = {place}; ")),
            None => before.push_str(&format!("{ty} {name} = {place}[0]; ")),
        }
        if array.is_none() && !element.is_floating() {
            after.push_str(&format!("{place}[0] = {name}; "));
        }
    }
    format!(
        "(Exact *clcgen_slots, Judge *judge) {{ {before}{{\n#define return goto clcgen_end\n{line}\n{code}\n;\n#undef return\n}} clcgen_end: {after}}}\n"
    )
}

fn estimate_function(slots: &[Slot], ty: &str, line: &str, expressions: &str) -> String {
    let numbered = || slots.iter().enumerate();
    let inputs: String = numbered()
        .filter(|(_, slot)| slot.is_input)
        .map(|(index, slot)| format!("{ty} {} = clcgen_slots[{index}]; ", slot.name))
        .collect();
    let outputs = numbered().filter(|(_, slot)| !slot.is_input).zip(split(expressions));
    let outputs: String =
        outputs.map(|((index, _), expression)| format!("clcgen_slots[{index}] = {expression}; ")).collect();
    format!("({ty} *clcgen_slots) {{ {inputs}\n{line}\n{outputs}}}\n")
}

fn c_double(value: f64) -> String {
    format!("{value:?}").replace("inf", "INFINITY")
}

pub fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}
