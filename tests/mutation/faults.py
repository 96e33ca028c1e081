"""Where one token can be changed, and to what."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

OPERATORS = {
    "+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "<": ">", ">": "<", "<=": ">", ">=": "<",
    "==": "!=", "!=": "==", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|", "<<": ">>",
    ">>": "<<", "+=": "-=", "-=": "+=", "*=": "/=", "|=": "&=", "!": "", "~": "",
}  # fmt: skip
# Parts of names, each of which is easily written for another.
PAIRS = [
    ("fmin", "fmax"), ("min", "max"), ("MIN", "MAX"), ("floor", "ceil"), ("trunc", "rint"),
    ("sin", "cos"), ("sinf", "cosf"), ("rcpf", "sqrtf"), ("rsqf", "rcpf"), ("exp2f", "logf"),
    ("rcp", "sqrt"), ("ex2", "lg2"), ("x", "y"), ("a", "b"), ("lo", "hi"), ("true", "false"),
    ("acquire", "release"), ("ACQUIRE", "RELEASE"), ("LOCAL", "GLOBAL"), ("INFINITY", "NAN"),
    ("clz", "ctz"), ("isnan", "isinf"), ("ieee", "dynamic"),
]  # fmt: skip
WORDS = {b: a for a, b in PAIRS} | dict(PAIRS)
WEAKER = {
    "seq_cst": "relaxed",
    "acq_rel": "acquire",
    "scope_device": "scope_work_group",
    "all_svm_devices": "device",
}
TOKEN = re.compile(
    r"//.*|\{[%#{].*?[%#}]\}|\{[\w.]+\}|#\s*(?:include|pragma).*|->|\+\+|--"
    r"|(?P<number>\b0x[\da-f.]+(?:p[-+]?\d+)?|\b\d+(?:\.\d*)?(?:e[-+]?\d+)?)\w*"
    r"|(?P<word>[A-Z_]\w*)|(?P<operator><<|>>|&&|\|\||[-+*|<>=!]=|[-+*/%<>&|^!~])",
    re.IGNORECASE,
)
CODE = re.compile(
    r"^(?:body|builtin|preamble|exports|relaxed)\b[\w.]* = ('''.*?'''|[^\n]*)",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Fault:
    path: str
    start: int
    old: str
    new: str
    # Those that may take the code, or none for any.
    targets: tuple[str, ...] = ()

    def applied(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.start + len(self.old) :]

    def describe(self, text: str) -> str:
        line = text.count("\n", 0, self.start)
        changed = self.applied(text).splitlines()[line].strip()
        return f"{self.path}:{line + 1}: `{self.old}` to `{self.new}` in `{changed[:110]}`"


def other_number(text: str) -> str:
    """An integer is off by one, and a real number by a factor of two."""
    if "p" in text.lower():
        digits, exponent = text.lower().split("p")
        return f"{digits}p{int(exponent) + 1}"
    if text.lower().startswith("0x"):
        return hex(int(text, 16) ^ 1)
    return str(int(text) + 1) if text.isdigit() else repr(float(text) * 2 or 1.0)


def other_word(text: str) -> str:
    for strong, weak in WEAKER.items():
        if strong in text:
            return text.replace(strong, weak)
    parts = text.split("_")
    at = next((at for at in reversed(range(len(parts))) if parts[at] in WORDS), None)
    return text if at is None else "_".join([*parts[:at], WORDS[parts[at]], *parts[at + 1 :]])


def in_code(path: str, code: str, start: int, targets: tuple[str, ...] = ()) -> Iterator[Fault]:
    for token in TOKEN.finditer(code):
        if token.lastgroup is None:
            continue
        old = token[token.lastgroup]
        new = (
            other_number(old)
            if token.lastgroup == "number"
            else OPERATORS.get(old, other_word(old))
        )
        is_pointer = old in "*&" and not code[token.end() :].startswith(" ")
        if new != old and not is_pointer:
            yield Fault(path, start + token.start(), old, new, targets)


def listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def in_spec(root: Path, path: str, features: dict[str, list[str]]) -> Iterator[Fault]:
    """In its bodies, and in its `exports` and `relaxed`. Never in a test."""
    text = (root / path).read_text()
    tables = iter(tomllib.loads(text).get("impl", []))
    for part in re.finditer(
        r"(?:\A|^\[).*?(?=^\[\[?[a-z.]+\]\]?$|\Z)", text, re.MULTILINE | re.DOTALL
    ):
        if part[0].startswith("[") and not part[0].startswith("[[impl]]"):
            continue
        table = next(tables) if part[0].startswith("[") else {}
        needs = set(listed(table.get("requires", [])))
        # A target lists `-fma`, but no other feature that it lacks.
        needs = {need for need in needs if need == "-fma" or not need.startswith("-")}
        able = [target for target, has in features.items() if needs and needs <= set(has)]
        targets = tuple(listed(table.get("target", able)))
        for code in CODE.finditer(part[0]):
            yield from in_code(path, code[1], part.start() + code.start(1), targets)
        if "file" in table:
            body = Path(path).with_name(table["file"])
            yield from in_code(str(body), (root / body).read_text(), 0, targets)


def in_target(root: Path, name: str) -> Iterator[Fault]:
    path = f"specs/targets/{name}.toml"
    settings = re.finditer(
        r"^(?:\w+_address_space|denormals) = (.*)", (root / path).read_text(), re.MULTILINE
    )
    for setting in settings:
        yield from in_code(path, setting[1], setting.start(1), (name,))


def in_templates(root: Path) -> Iterator[Fault]:
    """In the C that they hold for the library's sources."""
    for file in sorted([*root.glob("templates/*.tera"), *root.glob("templates/include/**/*.tera")]):
        if file.name not in ("report.html.tera", "banner.tera"):
            yield from in_code(str(file.relative_to(root)), file.read_text(), 0)
