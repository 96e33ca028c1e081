"""Instructions on integers and bits. One that begins with U is the same, on uniform registers."""

from itertools import takewhile

from .kernel import Instruction
from .registers import WORD, Registers, is_predicate, signed


def execute(instruction: Instruction, registers: Registers) -> bool:
    """Whether it is one of these."""
    opcode, modifiers = instruction.opcode.removeprefix("U"), instruction.modifiers
    to, *sources = instruction.operands

    def word(index: int) -> int:
        return registers.word(sources[index])

    def number(value: int) -> int:
        return value & WORD if "U32" in modifiers else signed(value)

    match opcode:
        case "MOV" | "R2UR":
            registers.put(to, word(0))
        case "S2R" | "S2UR" | "CS2R":
            registers.put(to, 0, 2 if opcode == "CS2R" else 1)
        case "SEL":
            registers.put(to, word(not registers.flag(sources[2])))
        case "VIMNMX" | "VIADDMNMX":
            pair = number(sum(map(registers.word, sources[:-2]))), number(word(-2))
            result = min(pair) if registers.flag(sources[-1]) else max(pair)
            registers.put(to, max(result, 0) if "RELU" in modifiers else result)
        case "IABS":
            registers.put(to, abs(signed(word(0))))
        case "FLO":
            registers.put(to, word(0).bit_length() - 1)
        case "SGXT":
            low = word(0) & (1 << word(1)) - 1
            registers.put(to, low if "U32" in modifiers else signed(low, word(1)))
        case "PRMT":
            pair_bytes = (word(0) | word(2) << 32).to_bytes(8, "little")
            picked = bytes(pair_bytes[word(1) >> 4 * index & 7] for index in range(4))
            registers.put(to, int.from_bytes(picked, "little"))
        case "R2P":
            for bit in (bit for bit in range(7) if word(1) >> bit & 1):
                registers.put(f"P{bit}", word(0) >> bit & 1)
        case "SHF":
            high = signed(word(2)) if {"S32", "S64"} & set(modifiers) else word(2)
            limit = 64 if {"U64", "S64"} & set(modifiers) else 32
            distance = word(1) % limit if "W" in modifiers else min(word(1), limit)
            both = word(0) | high << 32
            shifted = both << distance if modifiers[0] == "L" else both >> distance
            registers.put(to, shifted >> 32 * ("HI" in modifiers))
        case "PLOP3":
            registers.put(to, _by_table(word(4), *map(registers.flag, sources[1:4])) & 1)
        case "LOP3":
            nonzero, to, *sources = [to, *sources] if is_predicate(to) else ["PT", to, *sources]
            result = _by_table(word(3), word(0), word(1), word(2)) & WORD
            registers.put(to, result)
            registers.put(nonzero, result)
        case "IADD3" | "VIADD" | "IMAD" | "LEA":
            _add(opcode, instruction, registers)
        case _:
            return False
    return True


def _by_table(table: int, a: int, b: int, c: int) -> int:
    return sum(
        (a if row & 4 else ~int(a)) & (b if row & 2 else ~int(b)) & (c if row & 1 else ~int(c))
        for row in range(8)
        if table >> row & 1
    )


def _add(opcode: str, instruction: Instruction, registers: Registers) -> None:
    """Predicates before the terms take the carries, and those after them are added."""
    modifiers = instruction.modifiers
    to, *rest = instruction.operands
    carries = list(takewhile(is_predicate, rest))
    terms = [each for each in rest if not is_predicate(each)]
    words = [registers.word(term) for term in terms]
    total = sum(registers.flag(each) for each in rest[len(carries) :] if is_predicate(each))
    is_wide = opcode == "IMAD" and bool({"WIDE", "HI"} & set(modifiers))
    if opcode == "LEA":
        high = words[2] if len(words) > 3 else -(words[0] >> 31) if "SX32" in modifiers else 0
        shifted = (words[0] & WORD | high << 32) << words[-1] >> 32 * ("HI" in modifiers)
        total += (shifted & WORD) + words[1]
    elif is_wide:
        left, right = words[:2] if "U32" in modifiers else map(signed, words[:2])
        total += left * right + registers.words(terms[2])
    elif opcode == "IMAD":
        total += (words[0] * words[1] & WORD) + words[2]
    else:
        total += sum(words)
    registers.put(
        to, total >> 32 * (is_wide and "HI" in modifiers), 2 if "WIDE" in modifiers else 1
    )
    for index, carry in enumerate(carries):
        registers.put(carry, total >> (64 if is_wide else 32) > index)
