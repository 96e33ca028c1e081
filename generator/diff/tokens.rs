//! C text in a form that is equal where the compiler sees no difference.

use crate::language::scan::{Kind, tokenize};

const OPERATORS: [&str; 21] = [
    "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=",
    ">>=", "##",
];

/// With no comments, and no white space but the end of a directive and what parts a macro's name from a bracket.
/// `None` if it is not C.
pub fn code(text: &str) -> Option<Vec<&str>> {
    let mut words: Vec<&str> = Vec::new();
    let (mut end, mut is_directive) = (0, false);
    for token in tokenize(text).ok()? {
        if token.kind == Kind::Trivia && !token.text.starts_with('#') {
            if words.last() == Some(&"\\") && token.text.contains('\n') {
                words.pop();
            } else if is_directive && token.text.contains('\n') && !token.text.starts_with("/*") {
                words.push("\n");
                is_directive = false;
            }
            continue;
        }
        is_directive |= token.text == "#";
        let joined = words
            .last()
            .filter(|_| end == token.start)
            .and_then(|last| text.get(end.checked_sub(last.len())?..token.range().end));
        if let Some(operator) = joined.filter(|joined| OPERATORS.contains(joined)) {
            words.pop();
            words.push(operator);
        } else {
            let parts_name = token.text == "(" && end != token.start && matches!(words[..], [.., "#", "define", _]);
            words.extend(parts_name.then_some(" ").into_iter().chain([token.text]));
        }
        end = token.range().end;
    }
    words.extend(is_directive.then_some("\n"));
    Some(words)
}
