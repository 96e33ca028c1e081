"""Speed on the host: scalars beside libclc, and vectors beside SLEEF."""

import ctypes
import math
import random
import re
import struct
from array import array
from collections.abc import Sequence
from pathlib import Path

from .functions import TIMED, Interval
from .peers import Peers
from .report import Pair, Table
from .tools import CLANG, HERE, LINK, BenchError, cached, compiled, run

ELEMENTS = 16384
ROUNDS = 9
# A round repeats its pass until reading the clock costs next to nothing.
ROUND_NANOSECONDS = 1e6

SCALARS = ("float", "double")
# Each type with its name in SLEEF.
VECTORS = {"float8": "f8", "double4": "d4"}
TYPES = ("float", "float8", "double", "double4")

COMPILE = (CLANG, "-O3", "-march=x86-64-v3", "-fno-vectorize", "-fPIC", "-shared")
OPENCL = ("-x", "cl", "-cl-std=CL3.0")


def measure(library: Path, peers: Peers, functions: Sequence[str]) -> list[Table]:
    """One table for everyday inputs and one for wide-range inputs."""
    source = HERE / "timing.c"
    timers = _load(
        cached(".so", [*COMPILE, source], lambda path: run(*COMPILE, source, "-o", path))
    )
    sleef = _load(peers.sleef())
    caption = "ns per element, ours / the peer's, and our speed over the peer's"
    everyday = Table(f"Host, everyday inputs: {caption}", ratio_is_speed=True)
    wide = Table(f"Host, wide-range inputs: {caption}", ratio_is_speed=True)

    for name in (name for name in functions if name in TIMED):
        timed = TIMED[name]
        ours = _load(_compile_ours(name, library))
        libclc = _load(_compile_libclc(name, peers.libclc("nvptx64--")))
        for gentype in TYPES:
            if gentype in VECTORS:
                column = f"{gentype}, SLEEF"
                theirs = sleef[f"Sleef_{name}{VECTORS[gentype]}_{timed.sleef}avx2"]
            else:
                column = f"{gentype}, libclc"
                theirs = libclc[f"call_{gentype}"]
            sides = (ours[f"call_{gentype}"], theirs)
            code = gentype[0]
            generator = random.Random(name)

            inputs = [_uniform(generator, code, interval) for interval in timed.everyday]
            times, results = _race(timers, gentype, sides, inputs)
            _require_agreement(f"{name}, {column}", results)
            everyday.add(name, column, times)

            domains = [timed.domain, (-math.inf, math.inf)][: len(inputs)]
            inputs = [_any_finite(generator, code, domain) for domain in domains]
            wide.add(name, column, _race(timers, gentype, sides, inputs)[0])
    return [everyday, wide]


def _load(path: Path) -> ctypes.CDLL:
    return ctypes.CDLL(str(path))


def _callers(name: str, types: Sequence[str]) -> str:
    arguments = ["x", "y"][: len(TIMED[name].everyday)]
    return "".join(
        f"{gentype} call_{gentype}({', '.join(f'{gentype} {each}' for each in arguments)})"
        f" {{ return {name}({', '.join(arguments)}); }}\n"
        for gentype in types
    )


def _compile_ours(name: str, library: Path) -> Path:
    return compiled(".so", [*COMPILE, *OPENCL], _callers(name, TYPES), [library])


def _compile_libclc(name: str, library: Path) -> Path:
    """libclc has no host build, so this retargets its portable build for NVPTX."""
    source = _callers(name, SCALARS)

    def make(path: Path) -> None:
        front_end = (CLANG, "--target=nvptx64--", "-O3", *OPENCL, "-emit-llvm", "-S")
        caller = run(*front_end, "-", "-o", "-", stdin=source)
        linked = run(LINK, "-S", "-", "--only-needed", "--internalize", library, stdin=caller)
        portable = re.sub(r'(?m)^target .*|"target-(cpu|features)"="[^"]*"', "", linked)
        run(*COMPILE, "-x", "ir", "-", "-lm", "-o", path, stdin=portable)

    return cached(".so", [*COMPILE, source, library], make)


def _uniform(generator: random.Random, code: str, interval: Interval) -> "array[float]":
    return array(code, (generator.uniform(*interval) for _ in range(ELEMENTS)))


def _any_finite(generator: random.Random, code: str, domain: Interval) -> "array[float]":
    """Random encodings, so that every exponent is as likely as any other."""
    values: array[float] = array(code)
    while len(values) < ELEMENTS:
        encodings = struct.iter_unpack(code, generator.randbytes(ELEMENTS * values.itemsize))
        values.extend(value for (value,) in encodings if domain[0] < value < domain[1])
    return values[:ELEMENTS]


def _race(
    timers: ctypes.CDLL, gentype: str, sides: Sequence[object], inputs: "list[array[float]]"
) -> "tuple[Pair, list[array[float]]]":
    """Each side's best time, and its results. The sides take turns, on the same arrays."""
    timer = timers[f"time_{gentype}"]
    timer.restype = ctypes.c_double
    timer.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_size_t] * 2
    output = inputs[0][:]
    addresses = [*(values.buffer_info()[0] for values in [output, *inputs]), None][:3]

    def time(side: object, passes: int) -> float:
        return float(timer(side, *addresses, ELEMENTS * output.itemsize, passes))

    results = []
    for side in sides:
        time(side, 1)
        results.append(output[:])
    turns = [(side, math.ceil(ROUND_NANOSECONDS / time(side, 1))) for side in sides]
    rounds = [[time(side, passes) for side, passes in turns] for _ in range(ROUNDS)]
    ours, theirs = (min(times) / ELEMENTS for times in zip(*rounds, strict=True))
    return Pair(ours, theirs), results


def _require_agreement(what: str, results: "list[array[float]]") -> None:
    """Catches a call that went to the wrong function or used the wrong convention."""
    for ours, theirs in zip(*results, strict=True):
        if not math.isclose(ours, theirs, rel_tol=1e-3, abs_tol=1e-5):
            raise BenchError(f"{what}: we return {ours} where the peer returns {theirs}")
