//! IR that is being written again, with the declarations and constants that its new calls need.

use crate::toolchain::ir;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Rewritten {
    text: String,
    /// By name.
    globals: BTreeMap<String, String>,
    names: usize,
}

impl Rewritten {
    pub fn line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// For a new value.
    pub fn name(&mut self) -> String {
        self.names += 1;
        format!("%clcgen.{}", self.names)
    }

    /// The name of a constant that holds `text`.
    pub fn string(&mut self, text: &str) -> String {
        let name = format!("@\"clcgen.{}\"", String::from_iter(text.bytes().map(|byte| format!("{byte:02x}"))));
        self.globals.entry(name.clone()).or_insert_with(|| ir::string_constant(&name, text));
        name
    }

    pub fn call(&mut self, assignment: &str, result: &str, symbol: &str, arguments: &[(&str, &str)]) {
        let call = self.call_text(result, symbol, arguments);
        self.line(&format!("  {assignment}{call}"));
    }

    fn call_text(&mut self, result: &str, symbol: &str, arguments: &[(&str, &str)]) -> String {
        // The callee takes narrow integers to fill their registers.
        let widened =
            |ty: &str| if matches!(ty, "i1" | "i8" | "i16") { format!("{ty} zeroext") } else { ty.to_owned() };
        let types = Vec::from_iter(arguments.iter().map(|&(ty, _)| widened(ty)));
        let declaration = || format!("declare {result} @\"{symbol}\"({})\n", types.join(", "));
        self.globals.entry(symbol.to_owned()).or_insert_with(declaration);
        let arguments = Vec::from_iter(types.iter().zip(arguments).map(|(ty, (_, value))| format!("{ty} {value}")));
        format!("call {result} @\"{symbol}\"({})", arguments.join(", "))
    }

    /// Calls a function of scalars for each lane of the vector arguments.
    pub fn call_by_lane(&mut self, assignment: &str, result: &str, symbol: &str, arguments: &[(&str, &str)]) {
        let Some((lanes, element)) = ir::vector(result) else {
            return self.call(assignment, result, symbol, arguments);
        };
        let name = format!("@\"{symbol} by {lanes}\"");
        let list = |value: &dyn Fn(usize) -> String| {
            Vec::from_iter(arguments.iter().enumerate().map(|(index, (ty, _))| format!("{ty} {}", value(index))))
                .join(", ")
        };
        if !self.globals.contains_key(&name) {
            let mut text =
                format!("define internal {result} {name}({}) noinline {{\n", list(&|index| format!("%a{index}")));
            let mut so_far = "poison".to_owned();
            for lane in 0..lanes {
                let mut scalars = Vec::new();
                for (index, &(ty, _)) in arguments.iter().enumerate() {
                    scalars.push(match ir::vector(ty) {
                        Some((_, element)) => {
                            text.push_str(&format!("  %a{index}.{lane} = extractelement {ty} %a{index}, i32 {lane}\n"));
                            (element, format!("%a{index}.{lane}"))
                        }
                        None => (ty, format!("%a{index}")),
                    });
                }
                let scalars = Vec::from_iter(scalars.iter().map(|(ty, value)| (*ty, value.as_str())));
                text.push_str(&format!("  %r{lane} = {}\n", self.call_text(element, symbol, &scalars)));
                text.push_str(&format!(
                    "  %v{lane} = insertelement {result} {so_far}, {element} %r{lane}, i32 {lane}\n"
                ));
                so_far = format!("%v{lane}");
            }
            self.globals.insert(name.clone(), format!("{text}  ret {result} {so_far}\n}}\n"));
        }
        self.line(&format!("  {assignment}call {result} {name}({})", list(&|index| arguments[index].1.to_owned())));
    }

    /// Calls a function that stores its results through a first argument, as C cannot return them apart.
    pub fn call_through_memory(&mut self, assignment: &str, result: &str, symbol: &str, arguments: &[(&str, &str)]) {
        let name = format!("{symbol} returning");
        let values = Vec::from_iter((0..arguments.len()).map(|index| format!("%a{index}")));
        let own = arguments.iter().zip(&values).map(|(&(ty, _), value)| (ty, value.as_str()));
        let own = Vec::from_iter([("ptr", "%p")].into_iter().chain(own));
        let parameters = Vec::from_iter(own[1..].iter().map(|(ty, value)| format!("{ty} {value}"))).join(", ");
        let call = self.call_text("void", symbol, &own);
        let body = format!("%p = alloca {result}, align 64\n{call}\n%r = load {result}, ptr %p\nret {result} %r");
        let definition = format!("define internal {result} @\"{name}\"({parameters}) {{\n{body}\n}}\n");
        self.globals.insert(name.clone(), definition);
        self.call(assignment, result, &name, arguments);
    }

    /// Passes a value through memory, where no optimiser can follow it.
    pub fn hide(&mut self, assignment: &str, ty: &str, value: &str) {
        let name = format!("@\"clcgen hide {ty}\"");
        let body =
            format!("%p = alloca {ty}\nstore volatile {ty} %x, ptr %p\n%y = load volatile {ty}, ptr %p\nret {ty} %y");
        self.globals.entry(name.clone()).or_insert(format!("define internal {ty} {name}({ty} %x) {{\n{body}\n}}\n"));
        self.line(&format!("  {assignment}call {ty} {name}({ty} {value})"));
    }

    pub fn finish(mut self) -> String {
        self.text.extend(self.globals.into_values());
        self.text
    }
}
