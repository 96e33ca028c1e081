"""One lane's registers, read as an operand's text says."""

import ctypes
import re
import struct
from functools import cache

from .kernel import BANK_SHIFT

WORD = 0xFFFFFFFF


def signed(value: int, bits: int = 32) -> int:
    sign = 1 << bits - 1
    return (value & 2 * sign - 1 ^ sign) - sign


def encode(value: float, bits: int) -> int:
    return int.from_bytes(ctypes.c_double(value) if bits == 64 else ctypes.c_float(value), "little")


def decode(encoding: int, bits: int) -> float:
    return float(
        struct.unpack("d" if bits == 64 else "f", encoding.to_bytes(bits // 8, "little"))[0]
    )


def is_predicate(operand: str) -> bool:
    return re.fullmatch(r"!?U?P[\dT]", operand) is not None


@cache
def _after(register: str, distance: int) -> str:
    return re.sub(r"\d+", lambda number: str(int(number[0]) + distance), register)


class Registers:
    def __init__(self) -> None:
        self.values: dict[str, int] = {}

    def flag(self, operand: str) -> bool:
        if operand.startswith("!"):
            return not self.flag(operand[1:])
        return operand.endswith("PT") or bool(self.values.get(operand))

    def word(self, operand: str) -> int:
        """A negated zero is 2^32, which is how a subtraction carries."""
        if operand.startswith("~"):
            return self.word(operand[1:]) ^ WORD
        if "0x" in operand:
            return int(operand, 16) & WORD
        if operand.startswith("-"):
            return (self.word(operand[1:]) ^ WORD) + 1
        return 0 if operand.endswith("Z") else self.values.get(operand, 0)

    def words(self, operand: str, count: int = 2) -> int:
        if "0x" in operand:
            return int(operand, 16)
        return sum(self.word(_after(operand, index)) << 32 * index for index in range(count))

    def encoding(self, operand: str, bits: int) -> int:
        """Of a real number, with its bars and its sign applied."""
        if "R" not in operand:
            return encode(float(operand.replace("QNAN", "NAN")), bits)
        sign = 1 << bits - 1
        value = self.words(operand.strip("-|"), bits // 32)
        return (value & ~sign if "|" in operand else value) ^ sign * operand.startswith("-")

    def real(self, operand: str, bits: int) -> float:
        return decode(self.encoding(operand, bits), bits)

    def address(self, operand: str) -> int:
        brackets = re.findall(r"\[(.*?)\]", operand)
        bank = self.word(brackets[0]) if operand.startswith("c") else 0
        return (bank << BANK_SHIFT) + sum(
            self.words(term.removesuffix(".64"))
            if term.endswith(".64")
            else signed(self.word(term))
            for term in brackets[-1].split("+")
        )

    def put(self, register: str, value: int, count: int = 1) -> None:
        for index in range(count):
            self.values[_after(register, index)] = value >> 32 * index & WORD

    def put_real(self, register: str, value: float, bits: int) -> None:
        self.put(register, encode(value, bits), bits // 32)
