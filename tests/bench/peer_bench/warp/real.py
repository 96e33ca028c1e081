"""Instructions on real numbers. MUFU is taken as exact."""

import ctypes
import math
import operator
import struct
from collections.abc import Callable

from .kernel import Instruction
from .registers import Registers, decode, encode, signed

LIBM = ctypes.CDLL("libm.so.6")
# fenv.h's, on x86-64.
ROUNDING_MODES = {"RM": 0x400, "RP": 0x800, "RZ": 0xC00}
TO_INTEGER = {"FLOOR": "floor", "CEIL": "ceil", "TRUNC": "trunc"}
SPECIAL: dict[str, Callable[[float], float]] = {
    "EX2": lambda x: call("exp2", 64, x),
    "LG2": lambda x: call("log2", 64, x),
    "RCP": lambda x: call("pow", 64, x, -1),
    "RSQ": lambda x: call("pow", 64, x, -0.5),
    "SQR": lambda x: call("sqrt", 64, x),
}


def call(name: str, bits: int, *arguments: float) -> float:
    """The C library's function, which raises nothing."""
    function = getattr(LIBM, name if bits == 64 else f"{name}f")
    c_type = ctypes.c_double if bits == 64 else ctypes.c_float
    function.restype = c_type
    return float(function(*map(c_type, arguments)))


def compare(relation: str, a: float, b: float) -> bool:
    unordered = math.isnan(a) or math.isnan(b)
    if relation in ("NAN", "NUM"):
        return unordered == (relation == "NAN")
    return (
        relation.endswith("U") if unordered else bool(getattr(operator, relation[:2].lower())(a, b))
    )


def execute(instruction: Instruction, registers: Registers) -> bool:
    """Whether it is one of these."""
    opcode, modifiers = instruction.opcode, instruction.modifiers
    to, *sources = instruction.operands
    bits = 64 if opcode.startswith("D") or "F64" in modifiers else 32

    def real(index: int) -> float:
        return registers.real(sources[index], bits)

    match opcode:
        case "FFMA" | "DFMA":
            registers.put_real(to, _fused(modifiers, bits, real(0), real(1), real(2)), bits)
        case "FADD" | "DADD":
            registers.put_real(to, _fused(modifiers, bits, real(0), 1.0, real(1)), bits)
        case "FMUL" | "DMUL":
            scale = {"M2": 2, "M4": 4, "M8": 8, "D2": 0.5, "D4": 0.25, "D8": 0.125}
            left = real(0) * math.prod(scale.get(modifier, 1) for modifier in modifiers)
            registers.put_real(to, _fused(modifiers, bits, left, real(1), -0.0), bits)
        case "HFMA2":
            # ptxas uses it only to make a constant.
            halves = struct.pack("ee", float(sources[3]), float(sources[2]))
            registers.put(to, int.from_bytes(halves, "little"))
        case "FSEL":
            registers.put(to, registers.encoding(sources[not registers.flag(sources[2])], 32))
        case "FMNMX":
            name = "fmin" if registers.flag(sources[2]) else "fmax"
            registers.put_real(to, call(name, 32, real(0), real(1)), 32)
        case "FSET":
            registers.put_real(to, compare(modifiers[1], real(0), real(1)), 32)
        case "FCHK":
            registers.put(to, not all(1e-30 < abs(real(index)) < 1e30 for index in (0, 1)))
        case "MUFU" if modifiers[0].endswith("64H"):
            source = sources[0]
            value = (
                registers.encoding(source, 32) << 32
                if "R" in source
                else registers.encoding(source, 64)
            )
            registers.put(to, encode(SPECIAL[modifiers[0][:3]](decode(value, 64)), 64) >> 32)
        case "MUFU":
            registers.put_real(to, SPECIAL[modifiers[0][:3]](real(0)), 32)
        case "FRND":
            registers.put_real(to, _whole(modifiers, real(0)), bits)
        case "F2I":
            width = 64 if {"S64", "U64"} & set(modifiers) else 32
            low = 0 if f"U{width}" in modifiers else -(1 << width - 1)
            whole = 0 if math.isnan(real(0)) else _whole(modifiers, real(0))
            registers.put(to, int(max(low, min(whole, low + (1 << width) - 1))), width // 32)
        case "F2F":
            bits = int(modifiers[1][1:])
            registers.put_real(to, real(0), int(modifiers[0][1:]))
        case "I2F" | "I2FP":
            width = 64 if {"S64", "U64"} & set(modifiers) else 32
            value = registers.words(sources[0], width // 32)
            registers.put_real(
                to, value if f"U{width}" in modifiers else signed(value, width), bits
            )
        case _:
            return False
    return True


def _fused(modifiers: list[str], bits: int, a: float, b: float, c: float) -> float:
    LIBM.fesetround(sum(ROUNDING_MODES.get(modifier, 0) for modifier in modifiers))
    result = call("fma", bits, a, b, c)
    LIBM.fesetround(0)
    return min(max(0.0, result), 1.0) if "SAT" in modifiers else result


def _whole(modifiers: list[str], value: float) -> float:
    return call(
        next((TO_INTEGER[each] for each in modifiers if each in TO_INTEGER), "rint"), 64, value
    )
