"""Instructions in a one-call kernel: beside ocml on AMD GPUs, and beside libclc on sm_80."""

import re
from collections.abc import Sequence
from pathlib import Path

from .functions import ARGUMENTS
from .library import AMDGPU, NVPTX
from .peers import Peers
from .ptxas import assemble, disassemble
from .report import Pair, Table
from .tools import CLANG, BenchError, compiled

OCML_SUFFIXES = {"half": "f16", "float": "f32", "double": "f64"}
AMD_LANE = "__builtin_amdgcn_workitem_id_x()"
PTX_LANE = "__nvvm_read_ptx_sreg_tid_x()"
SM_80 = ("-march=sm_80", "--cuda-feature=+ptx70")
FRONT_END = (CLANG, "-x", "cl", "-cl-std=CL3.0", "-nogpulib")

AMD_INSTRUCTION = r"^\t(?!s_wait|s_nop|s_delay_alu|s_code_end)[a-z]\w*_\w+"
# A call spans several lines, of which only the first has an opcode.
PTX_INSTRUCTION = r"^\t(?:@!?%p\d+ )?(?:[a-z]\w*\.[a-z]|(?:bra|call|ret|trap|exit)\b)"
SASS_INSTRUCTION = r"^\s+/\*[0-9a-f]{4}\*/\s+(?!\s|NOP)"
SM_80_COSTS = ("PTX instructions", "machine instructions")
# Clang also emits each kernel's body as a function, for other kernels to call.
KERNEL_COPY = re.compile(r"^__clang_ocl_kern_imp_\w+:.*?^\.Lfunc_end", re.DOTALL | re.MULTILINE)


def kernel(name: str, gentype: str, lane: str, callee: str) -> str:
    """Arguments differ by lane, as they do in use; uniform ones would get scalar code."""
    store_power = "k[i] = power;" if "power" in ARGUMENTS[name] else ""
    return f"""
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        // In PTX, clang would make the kernel a stub that calls this very function.
        #ifndef __NVPTX__
        kernel
        #endif
        void one_call(global {gentype} *x, global {gentype} *y, global int *k) {{
          uint i = {lane};
          int power;
          x[i] = {callee}({ARGUMENTS[name]});
          {store_power}
        }}"""


def measure_amd(machine: str, library: Path, peers: Peers, functions: Sequence[str]) -> Table:
    table = Table(f"{machine}: instructions, ours / ocml's, and their ratio")
    # Otherwise the compiler replaces some calls that have OpenCL's names with its own code.
    flags = [f"--target={AMDGPU}", f"-mcpu={machine}", "-mllvm", "-amdgpu-simplify-libcall=0"]
    for name in functions:
        for gentype, suffix in OCML_SUFFIXES.items():
            callee = f"__ocml_{name}_{suffix}"
            ocml_kernel = _declare(callee, name, gentype) + kernel(name, gentype, AMD_LANE, callee)
            ours = _assembly(kernel(name, gentype, AMD_LANE, name), flags, [library])
            theirs = _assembly(ocml_kernel, flags, peers.ocml(machine))
            counts = (_count(AMD_INSTRUCTION, code) for code in (ours, theirs))
            table.add(name, gentype, Pair(*counts))
            table.scratch[f"{name} {gentype}"] = Pair(_scratch(ours), _scratch(theirs))
    return table


def measure_sm_80(library: Path, peers: Peers, functions: Sequence[str]) -> dict[str, Table]:
    """libclc has no half here. Its nvidiacl build is no use: it calls NVIDIA's own library."""
    ptx, machine = (
        Table(f"sm_80: {cost}, ours / libclc's, and their ratio") for cost in SM_80_COSTS
    )
    sides = ((NVPTX, library), ("nvptx64--", peers.libclc("nvptx64--")))
    for name in functions:
        for gentype in ("float", "double"):
            source = kernel(name, gentype, PTX_LANE, name)
            codes = [
                _assembly(source, [f"--target={triple}", *SM_80], [bitcode])
                for triple, bitcode in sides
            ]
            ptx.add(name, gentype, Pair(*(_count(PTX_INSTRUCTION, code) for code in codes)))
            listings = (_assembled(code, peers) for code in codes)
            machine.add(name, gentype, Pair(*(_count(SASS_INSTRUCTION, code) for code in listings)))
    return dict(zip(SM_80_COSTS, (ptx, machine), strict=True))


def parameter_types(name: str, gentype: str) -> list[str]:
    types = {"x[i]": gentype, "y[i]": gentype, "k[i]": "int", "&power": "private int *"}
    return [types[argument] for argument in ARGUMENTS[name].split(", ")]


def _declare(callee: str, name: str, gentype: str) -> str:
    parameters = ", ".join(parameter_types(name, gentype))
    return f"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{gentype} {callee}({parameters});"


def _assembly(source: str, flags: Sequence[str], libraries: Sequence[Path]) -> str:
    """The kernel, and any callee that is marked never to be inlined."""
    inline_all = ("-mllvm", "-inline-threshold=1000000")
    assembly = compiled(".s", [*FRONT_END, *flags, "-O3", *inline_all, "-S"], source, libraries)
    code = KERNEL_COPY.sub("", assembly.read_text())
    # A function with no body would count as no instructions.
    called = re.findall(r"([\w.$]+)@(?:gotpc)?rel32@lo", code)
    undefined = [name for name in called if f"\n{name}:" not in code]
    undefined += re.findall(r"^\.extern \.func.*", code, re.MULTILINE)
    if undefined:
        raise BenchError(f"{libraries[0]} leaves {undefined[0]} undefined in:{source}")
    return code


def _assembled(ptx: str, peers: Peers) -> str:
    cubin = assemble(peers, ptx, "-arch=sm_80", "--compile-only")
    return disassemble(peers, cubin, "--print-code")


def _count(instruction: str, code: str) -> int:
    return len(re.findall(instruction, code, re.MULTILINE))


def _scratch(code: str) -> int:
    return max(int(size) for size in re.findall(r"; ScratchSize: (\d+)", code))
