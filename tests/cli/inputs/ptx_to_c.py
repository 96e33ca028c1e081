"""Turns the PTX of simple float kernels into C, for the mock driver. A call runs one work-item."""

import re
import sys

PRELUDE = """#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <tgmath.h>
#define AS(type, value) ((union { uint64_t from; type to; }){value}).to
#define BITS(type, value) ({ union { uint64_t to; type from; } u = {0}; u.from = (value); u.to; })
#define DOWN(value) ({ fesetround(FE_DOWNWARD); volatile auto v = value; fesetround(FE_TONEAREST); v; })
uint64_t tid, ntid, ctaid, tmp, parameters[2];
"""
TYPES = {"f32": "float", "f64": "double", "pred": "bool"} | {
    f"{kind}{bits}": f"{'' if kind == 's' else 'u'}int{bits}_t"
    for kind in "sub"
    for bits in (8, 16, 32, 64)
}
OPERATIONS = {
    "add": "{} + {}",
    "sub": "{} - {}",
    "mul": "{} * {}",
    "mad": "{} * {} + {}",
    "neg": "-{}",
    "and": "{} & {}",
    "or": "{} | {}",
    "xor": "{} ^ {}",
    "shl": "{} << {}",
    "shr": "{} >> {}",
    "fma": "fma({}, {}, {})",
    "abs": "fabs({})",
    "ex2": "exp2({})",
    "mov": "{}",
    "cvta": "{}",
    "min": "fmin({}, {})",
    "max": "fmax({}, {})",
    "bfe": "{} >> {} & ((1ul << {}) - 1)",
}
RELATIONS = {
    "eq": "{0} == {1}",
    "ne": "{0} < {1} || {0} > {1}",
    "nan": "0",
    "num": "{0} == {0} && {1} == {1}",
} | {
    name: f"{{0}} {sign} {{1}}"
    for name, sign in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="))
}


def bits(operand: str) -> str:
    operand = re.sub(r"%(\w+)\.x", r"\1", operand)
    operand = re.sub(r"%([a-z]+)(\d+)", r"\1[\2]", operand)
    return "(uint64_t)" + re.sub(r"^0[fd]", "0x", operand).lstrip("%")


def assign(register: str, c_type: str, value: str) -> str:
    return f"{bits(register).removeprefix('(uint64_t)')} = BITS({c_type}, {value});"


def access(is_load: bool, c_type: str, values: list[str], address: str) -> str:
    place = f"(({c_type} *)({bits(address.strip('[]'))}))"
    return "".join(
        assign(each, "uint64_t", f"{place}[{lane}]")
        if is_load
        else f"{place}[{lane}] = {bits(each)};"
        for lane, each in enumerate(values)
    )


def instruction(opcode: str, text: str) -> str:
    name, *modifiers = opcode.split(".")
    operands = [each.strip(" {}()") for each in text.split(",")]
    types = [TYPES[each] for each in modifiers if each in TYPES]
    if name in ("ret", "bra"):
        return f"goto {text};" if text else "return;"
    if name == "call":
        return f"*{operands[0]}_param_0 = *param0; {operands[0]}();"
    to, *sources = operands
    if name in ("ld", "st"):
        return (
            access(True, types[0], operands[:-1], operands[-1])
            if name == "ld"
            else access(False, types[0], sources, to)
        )
    if text.startswith("{"):
        half = int(modifiers[0][1:]) // 2
        return "".join(
            assign(each, TYPES[f"b{half}"], f"{bits(sources[-1])} >> {half * lane}")
            for lane, each in enumerate(operands[:2])
        )
    values = [f"AS({types[-1]}, {bits(each)})" for each in sources]
    if "{" in text:
        return assign(to, types[0], f"{values[1]} << 4 * sizeof({types[0]}) | {values[0]}")
    if name == "selp":
        return assign(to, types[0], f"{bits(sources[2])} ? {values[0]} : {values[1]}")
    if name == "setp":
        holds_for_nan = modifiers[0].endswith("u") or modifiers[0] == "nan"
        relation = (
            RELATIONS[modifiers[0].removesuffix("u")]
            + holds_for_nan * " || {0} != {0} || {1} != {1}"
        )
        return assign(to, "bool", relation.format(*values))
    if name == "cvt":
        form = (
            "fmin(fmax({}, 0), 1)"
            if "sat" in modifiers
            else "rint({})"
            if "rni" in modifiers
            else "{}"
        )
        return assign(to, types[0], form.format(*values))
    if "wide" in modifiers:
        return assign(to, "int64_t", "(int64_t)" + OPERATIONS[name].format(*values))
    value = OPERATIONS[name].format(*values)
    return assign(to, types[0], f"DOWN({value})" if "rm" in modifiers else value)


def statement(line: str) -> str:
    if header := re.fullmatch(r"\.visible \.(?:entry|func) (\w+)\(?", line):
        return f"void {header[1]}(void)"
    if registers := re.fullmatch(r"\.reg \S+\s+%(\w+)(?:<(\d+)>)?;", line):
        return f"uint64_t {registers[1]}{f'[{registers[2]}]' if registers[2] else ''};"
    if array := re.fullmatch(r"\.(local|shared) .*?(\w+\[\d+\]);", line):
        return f"static _Alignas(128) char {array[2]};"
    if line in ("{", "}", ";") or line.endswith(":"):
        return line + ";" * line.endswith(":")
    if parts := re.fullmatch(r"(?:@(!?)(\S+) )?([a-z]\S*?)(?:\s+(.*))?;", line):
        guard = f"if ({parts[1]}{bits(parts[2])}) " if parts[2] else ""
        return f"{guard}{{ {instruction(parts[3], parts[4] or '')} }}"
    if line and not line.startswith((".", "(", ")")):
        raise ValueError(line)
    return ""


def main() -> None:
    text = re.sub("//.*", "", sys.stdin.read())
    text = re.sub(r"\{ \.reg \S+ tmp; (.*) \}", r"\1", text)
    print(PRELUDE)
    for name in dict.fromkeys(re.findall(r"\.param .*?(\w*param_?\d)\b", text)):
        is_kernels = re.search(rf"\.entry {name.rpartition('_param')[0]}\(", text)
        print(
            f"#define {name} (parameters + {name[-1]})"
            if is_kernels
            else f"static uint64_t {name}[1];"
        )
    print("\n".join(statement(line.strip()) for line in text.splitlines()))


if __name__ == "__main__":
    main()
