"""A kernel's instructions, from nvdisasm, and its constants, from the cubin."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

# An address in a constant bank is the bank's number, shifted by this much, and an offset.
BANK_SHIFT = 40
GLOBALS = 0x40000
LABEL = re.compile(r"([.$\w]+):")
INSTRUCTION = re.compile(r"\s+/\*\w{4,}\*/\s+(?:@(\S+) )?([A-Z]\S*?)(?: (.*?))?\s*;")


@dataclass(frozen=True)
class Instruction:
    guard: str
    opcode: str
    modifiers: list[str]
    operands: list[str]


class Kernel:
    def __init__(self, cubin: Path, listing: str) -> None:
        self.code: list[Instruction] = []
        self.labels: dict[str, int] = {}
        for line in listing.splitlines():
            if label := LABEL.match(line):
                self.labels[label[1]] = len(self.code)
            elif parts := INSTRUCTION.match(line):
                opcode, *modifiers = parts[2].split(".")
                operands = [
                    each.strip() for each in (parts[3] or "").replace(".reuse", "").split(",")
                ]
                self.code.append(Instruction(parts[1] or "PT", opcode, modifiers, operands))

        self.memory: dict[int, int] = {}
        sections = _sections(cubin.read_bytes())
        self.write(GLOBALS, sections.get(".nv.global.init", b""))
        self.write(3 << BANK_SHIFT, sections.get(".nv.constant3", b""))
        # Bank 4 holds the addresses of global tables.
        for place, _, symbol, _ in struct.iter_unpack(
            "QIIq", sections.get(".rela.nv.constant4", b"")
        ):
            (offset,) = struct.unpack_from("Q", sections[".symtab"], 24 * symbol + 8)
            self.write((4 << BANK_SHIFT) + place, struct.pack("Q", GLOBALS + offset))

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.memory[address + offset] for offset in range(size))

    def write(self, address: int, data: bytes) -> None:
        self.memory.update(enumerate(data, address))


def _sections(elf: bytes) -> dict[str, bytes]:
    start, count, names_index = struct.unpack_from("Q12xHH", elf, 40)
    headers = [struct.unpack_from("I20xQQ", elf, start + 64 * index) for index in range(count)]
    names = elf[headers[names_index][1] :]
    return {
        names[name:].partition(b"\0")[0].decode(): elf[offset : offset + size]
        for name, offset, size in headers
    }
