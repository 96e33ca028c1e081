//! Reads single lines of LLVM IR, as LLVM prints them.

/// A call, or an operation taken for one.
pub(crate) struct Operation<'a> {
    /// `%5 = `, or nothing.
    pub assignment: &'a str,
    pub result: &'a str,
    /// A function's name, the text of inline assembly, or an instruction.
    pub name: &'a str,
    pub is_assembly: bool,
    /// The type and the value of each.
    pub arguments: Vec<(&'a str, &'a str)>,
}

/// `%5 = ` or nothing, and the instruction.
pub(crate) fn instruction(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_at(if line.starts_with('%') { line.find(" = ").map_or(0, |at| at + 3) } else { 0 })
}

/// The offsets of the bytes that no bracket or quote encloses, with each outermost closing bracket.
fn outermost(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut depth, mut is_quoted) = (0, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'(' | b'[' | b'{' | b'<' if !is_quoted => depth += 1,
            b')' | b']' | b'}' | b'>' if !is_quoted => depth -= 1,
            _ => {}
        }
        depth <= 0 && !is_quoted
    })
}

/// Splits at each `separator` that no bracket or quote encloses.
pub(crate) fn split(text: &str, separator: u8) -> Vec<&str> {
    let ends = outermost(text).filter(|&(_, byte)| byte == separator).map(|(at, _)| at).chain([text.len()]);
    let mut start = 0;
    let parts = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    parts.filter(|part| !part.is_empty()).collect()
}

/// The name after the first `@`, and what follows it.
pub(crate) fn global_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.split_once('@')?.1;
    match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"'),
        None => Some(rest.split_at(rest.find(['(', ')', ' ', ',', '\n']).unwrap_or(rest.len()))),
    }
}

/// A direct call, or one of inline assembly.
pub(crate) fn call(line: &str) -> Option<Operation<'_>> {
    let (assignment, text) = instruction(line);
    let text = ["call ", "tail call ", "notail call "].iter().find_map(|word| text.strip_prefix(word))?;
    let assembly = text.find(" asm ").filter(|&at| !text[..at].contains('@'));
    let (head, name, rest) = match assembly {
        Some(at) => {
            let [_, name, _, _, rest] = text[at..].splitn(5, '"').collect::<Vec<_>>()[..] else { return None };
            (&text[..at], name, rest)
        }
        None => global_name(text).map(|(name, rest)| (text.split('@').next().unwrap_or(""), name, rest))?,
    };
    let (end, _) = outermost(rest.starts_with('(').then_some(rest)?).next()?;
    let arguments = split(&rest[1..end], b',').into_iter().map(typed_value).collect();
    Some(Operation { assignment, result: split(head, b' ').pop()?, name, is_assembly: assembly.is_some(), arguments })
}

/// An instruction with two operands of one type, and the words before that type. `name` is the first.
pub(crate) fn binary(line: &str) -> Option<Operation<'_>> {
    let (assignment, text) = instruction(line);
    let [first, second, ..] = split(text, b',')[..] else { return None };
    let words = split(first, b' ');
    let is_type = |word: &&str| word.starts_with('<') || suffix(word).is_some();
    let ty = *words.iter().find(|word| is_type(word))?;
    let first = first.split_once(&format!(" {ty} "))?.1;
    Some(Operation {
        assignment,
        result: ty,
        name: words[0],
        is_assembly: false,
        arguments: vec![(ty, first), (ty, second)],
    })
}

/// `float noundef %1` without the attribute.
fn typed_value(text: &str) -> (&str, &str) {
    let words = split(text, b' ');
    let ty = words.first().copied().unwrap_or_default();
    let is_expression = |word: &&&str| ["splat", "getelementptr", "bitcast", "inttoptr", "ptrtoint"].contains(word);
    let start = words.iter().find(is_expression).or(words.last()).copied().unwrap_or_default();
    (ty, &text[start.as_ptr().addr() - text.as_ptr().addr()..])
}

/// The lanes and the element of `<4 x float>`.
pub(crate) fn vector(ty: &str) -> Option<(usize, &str)> {
    let (lanes, element) = ty.strip_prefix('<')?.strip_suffix('>')?.split_once(" x ")?;
    Some((lanes.parse().ok()?, element))
}

/// How an intrinsic's name spells a scalar type.
pub(crate) fn suffix(ty: &str) -> Option<&str> {
    match ty {
        "half" => Some("f16"),
        "float" => Some("f32"),
        "double" => Some("f64"),
        _ => ty.strip_prefix('i')?.parse::<u32>().is_ok().then_some(ty),
    }
}

/// `text` with `replacement` in place of each `opener` and all up to its closing bracket.
pub(crate) fn replace_bracketed(text: &str, opener: &str, replacement: &str) -> String {
    let mut parts = text.split(opener);
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        result.push_str(replacement);
        result.push_str(part.split_once(')').map_or(part, |(_, rest)| rest));
    }
    result
}

/// The definition of a constant that holds a C string.
pub(crate) fn string_constant(name: &str, text: &str) -> String {
    let escape =
        |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("\\{byte:02X}") };
    format!(
        "{name} = private constant [{} x i8] c\"{}\\00\"\n",
        text.len() + 1,
        String::from_iter(text.bytes().map(escape))
    )
}
