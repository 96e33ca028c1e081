"""NVIDIA machine code of a one-call kernel, beside libdevice's."""

import re
from collections.abc import Sequence
from pathlib import Path

from .functions import ARGUMENTS
from .gpu import PTX_LANE, parameter_types
from .peers import Peers
from .report import Pair, Table
from .tools import CLANG, builtin_bitcode, cached, run

MACHINE = "sm_90"
C_SUFFIXES = {"float": "f", "double": ""}
MANGLED = {"float": "f", "double": "d", "int": "i", "private int *": "Pi"}
FRONT_END = (
    *(CLANG, "-x", "cuda", "-O3", f"--offload-arch={MACHINE}", "--cuda-feature=+ptx87"),
    *("--cuda-device-only", "-nogpuinc", "-nogpulib"),
    # As nvcc has it. LLVM would otherwise choose libdevice's approximate root.
    *("-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"),
)
OPCODE = re.compile(r"^\s+/\*[0-9a-f]{4,}\*/\s+(?:@\S+\s+)?([A-Z]\w*)", re.MULTILINE)


def measure(library: Path, peers: Peers, functions: Sequence[str]) -> tuple[Table, Table]:
    """The length of the code, and its registers."""
    lengths = Table(f"{MACHINE}: instructions, ours / libdevice's, and their ratio")
    registers = Table(f"{MACHINE}: registers, ours / libdevice's, and their ratio")
    for name in functions:
        for gentype, suffix in C_SUFFIXES.items():
            mangled = "".join(MANGLED[ty] for ty in parameter_types(name, gentype))
            sides = (
                (f"_Z{len(name)}{name}{mangled}", library),
                (f"__nv_{name}{suffix}", peers.cuda("nvvm/libdevice/libdevice.10.bc")),
            )
            codes = [_code(_kernel(name, gentype, callee), file, peers) for callee, file in sides]
            lengths.add(name, gentype, Pair(*map(_length, codes)))
            registers.add(name, gentype, Pair(*map(_registers, codes)))
    return lengths, registers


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


def _code(source: str, library: Path, peers: Peers) -> str:
    """ptxas refuses a call to a function with no body, so nothing goes uncounted."""
    command = [*FRONT_END, *builtin_bitcode([library]), "-S", "-"]

    def make(path: Path) -> None:
        ptx, cubin = path.with_suffix(".ptx"), path.with_suffix(".cubin")
        run(*command, "-o", ptx, stdin=source)
        run(peers.cuda("bin/ptxas"), f"-arch={MACHINE}", ptx, "-o", cubin)
        path.write_text(run(peers.cuda("bin/nvdisasm"), cubin))

    return cached(".sass", [*command, source, library], make).read_text()


def _length(code: str) -> int:
    """Less the padding, and the branch to itself that ends a kernel."""
    return sum(opcode != "NOP" for opcode in OPCODE.findall(code)) - 1


def _registers(code: str) -> int:
    words = re.findall(r"EIATTR_REGCOUNT.*?index@\(one_call\)\n.*?\.word\s+(\w+)", code, re.DOTALL)
    return int(words[0], 16)
