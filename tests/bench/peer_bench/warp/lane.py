"""Runs one lane of a kernel: branches, comparisons and memory."""

from collections import Counter

from ..tools import BenchError
from . import integer, real
from .kernel import Instruction, Kernel
from .registers import WORD, Registers, signed

INSTRUCTION_BYTES = 16


def run(kernel: Kernel) -> Counter[int]:
    """How often it issues the instruction at each place."""
    registers = Registers()
    issued: Counter[int] = Counter()
    place = 0
    while True:
        instruction = kernel.code[place]
        issued[place] += 1
        place += 1
        operands = instruction.operands
        words = 4 if "128" in instruction.modifiers else 2 if "64" in instruction.modifiers else 1
        match instruction.opcode if registers.flag(instruction.guard) else "NOP":
            case "NOP" | "BSSY" | "BSYNC" | "BREAK":
                pass
            case "EXIT":
                return issued
            case "BRA" | "CALL":
                if all(map(registers.flag, operands[:-1])):
                    place = kernel.labels[operands[-1].strip("`()")]
            case "RET":
                place = registers.word(operands[0].split()[0]) // INSTRUCTION_BYTES
            case "LDC" | "ULDC" | "LDG" | "LDL":
                data = kernel.read(registers.address(operands[1]), 4 * words)
                registers.put(operands[0], int.from_bytes(data, "little"), words)
            case "STG" | "STL":
                data = registers.words(operands[1], words).to_bytes(4 * words, "little")
                kernel.write(registers.address(operands[0]), data)
            case "ISETP" | "FSETP" | "DSETP":
                _set_predicate(instruction, registers)
            case _:
                if not real.execute(instruction, registers) and not integer.execute(
                    instruction, registers
                ):
                    raise BenchError(f"peer_bench/warp cannot interpret {instruction}")


def _set_predicate(instruction: Instruction, registers: Registers) -> None:
    relation, *modifiers = instruction.modifiers
    to, second, *sources = instruction.operands

    def number(operand: str) -> float:
        if instruction.opcode != "ISETP":
            return registers.real(operand, 64 if instruction.opcode == "DSETP" else 32)
        return (
            registers.word(operand) & WORD
            if "U32" in modifiers
            else signed(registers.word(operand))
        )

    a, b = map(number, sources[:2])
    if relation in ("MIN", "MAX"):
        registers.put(to, a < b if relation == "MIN" else a > b)
        registers.put(second, False)
        return
    # The high words of a longer comparison defer to the low ones.
    holds = (
        registers.flag(sources[3]) if "EX" in modifiers and a == b else real.compare(relation, a, b)
    )
    other = registers.flag(sources[2])
    registers.put(
        to,
        holds or other
        if "OR" in modifiers
        else holds != other
        if "XOR" in modifiers
        else holds and other,
    )
