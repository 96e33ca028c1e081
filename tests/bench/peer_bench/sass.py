"""NVIDIA machine code of a one-call kernel, beside libdevice's."""

import re
from collections.abc import Sequence
from pathlib import Path

from . import issued
from .functions import ARGUMENTS
from .gpu import PTX_LANE, parameter_types
from .peers import Peers
from .ptxas import assemble, disassemble
from .report import Pair, Table
from .tools import CLANG, compiled
from .warp.kernel import Kernel

MACHINE = "sm_90"
C_SUFFIXES = {"float": "f", "double": ""}
MANGLED = {"float": "f", "double": "d", "int": "i", "private int *": "Pi"}
FRONT_END = (
    *(CLANG, "-x", "cuda", "-O3", f"--offload-arch={MACHINE}", "--cuda-feature=+ptx87"),
    *("--cuda-device-only", "-nogpuinc", "-nogpulib"),
    # As nvcc has it. LLVM would otherwise choose libdevice's approximate root.
    *("-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"),
)
COSTS = ("instructions issued", "code length", "registers")
REGISTERS = re.compile(r"EIATTR_REGCOUNT.*?index@\(one_call\)\n.*?\.word\s+(\w+)", re.DOTALL)


def measure(library: Path, peers: Peers, functions: Sequence[str]) -> dict[str, Table]:
    """A table for each cost."""
    tables = {
        cost: Table(f"{MACHINE}: {cost}, ours / libdevice's, and their ratio") for cost in COSTS
    }
    for name in functions:
        for gentype, suffix in C_SUFFIXES.items():
            mangled = "".join(MANGLED[ty] for ty in parameter_types(name, gentype))
            sides = (
                (f"_Z{len(name)}{name}{mangled}", library),
                (f"__nv_{name}{suffix}", peers.cuda("nvvm/libdevice/libdevice.10.bc")),
            )
            cubins = [_cubin(_kernel(name, gentype, callee), file, peers) for callee, file in sides]
            ours, theirs = (_costs(cubin, peers, name, gentype) for cubin in cubins)
            for table, *pair in zip(tables.values(), ours, theirs, strict=True):
                table.add(name, gentype, Pair(*pair))
    return tables


def _kernel(name: str, gentype: str, symbol: str) -> str:
    parameters = ", ".join(parameter_types(name, gentype)).replace("private ", "")
    return f"""
        extern "C" __attribute__((device)) {gentype} callee({parameters}) asm("{symbol}");
        extern "C" __attribute__((global)) void one_call({gentype} *x, {gentype} *y, int *k) {{
          unsigned i = {PTX_LANE};
          int power;
          x[i] = callee({ARGUMENTS[name]});
          {"k[i] = power;" if "power" in ARGUMENTS[name] else ""}
        }}"""


def _cubin(source: str, library: Path, peers: Peers) -> Path:
    """ptxas refuses a call to a function with no body, so nothing goes uncounted."""
    ptx = compiled(".s", [*FRONT_END, "-S"], source, [library])
    return assemble(peers, ptx.read_text(), f"-arch={MACHINE}")


def _costs(cubin: Path, peers: Peers, name: str, gentype: str) -> tuple[float, int, int]:
    listing = disassemble(peers, cubin)
    kernel = Kernel(cubin, listing)
    # Less the padding, and the branch to itself that ends a kernel.
    length = sum(instruction.opcode != "NOP" for instruction in kernel.code) - 1
    registers = int(REGISTERS.findall(listing)[0], 16)
    return issued.count(kernel, name, gentype), length, registers
