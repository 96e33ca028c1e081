"""Kernels' run time and build time under rusticl, with each of two libraries."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from .functions import TIMED
from .tools import CLANG, HERE, OUT, ROOT, WORK, BenchError, run

BUILD = "spirv64-mesa3d"
START_UP = "start-up"


@dataclass(frozen=True)
class Times:
    """Of the processor."""

    build_ms: float
    element_ns: float

    def best(self, other: "Times") -> "Times":
        return Times(min(self.build_ms, other.build_ms), min(self.element_ns, other.element_ns))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", metavar="FUNCTION", help="default: the timed set")
    parser.add_argument("--type", default="float", choices=["float", "float4"])
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--library", type=Path, help="default: the one that CMake builds")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.functions if name not in TIMED]:
        parser.error(f"{unknown[0]} is not one of {' '.join(TIMED)}")
    names = arguments.functions or list(TIMED)
    try:
        libraries = ["stock", str(arguments.library or _build_library())]
        stock, ours = _measure(libraries, names, arguments.type, arguments.rounds)
    except BenchError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    _report(names, stock, ours)
    return 0


def _build_library() -> Path:
    folder = WORK / "mesa"
    run("cmake", "-S", OUT, "-B", folder, "-G", "Ninja", f"-DLIBCLC_TARGETS_TO_BUILD={BUILD}")
    run("cmake", "--build", folder)
    return folder / "lib" / BUILD / "libclc.spv"


def _measure(
    libraries: list[str], names: list[str], ty: str, rounds: int
) -> list[dict[str, Times]]:
    """The libraries take turns, and each keeps its best."""
    rusticl, program = ROOT / "tests" / "rusticl", WORK / "kernel_timing"
    WORK.mkdir(parents=True, exist_ok=True)
    run(
        rusticl,
        "stock",
        CLANG,
        "-std=gnu23",
        "-O2",
        HERE / "kernel_timing.c",
        "-lOpenCL",
        "-o",
        program,
    )
    jobs = "".join(_job(name) for name in names)
    results: list[dict[str, Times]] = [{} for _ in libraries]
    for _ in range(rounds):
        for library, result in zip(libraries, results, strict=True):
            command = ["env", "MESA_SHADER_CACHE_DISABLE=true", str(program), ty]
            for line in run(rusticl, library, *command, stdin=jobs).splitlines():
                name, build, element = line.split()
                times = Times(float(build), float(element))
                result[name] = times.best(result.get(name, times))
    return results


def _job(name: str) -> str:
    intervals = TIMED[name].everyday
    (x_low, x_high), (y_low, y_high) = intervals[0], intervals[-1]
    return f"{name} {len(intervals)} {x_low} {x_high} {y_low} {y_high}\n"


def _report(names: list[str], stock: dict[str, Times], ours: dict[str, Times]) -> None:
    speeds = {name: stock[name].element_ns / ours[name].element_ns for name in names}
    builds = {name: ours[name].build_ms / stock[name].build_ms for name in names}
    print("| Function | libclc, ns | Ours, ns | Speed | libclc, ms to build | Ours, ms to build |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names:
        print(
            f"| {name} | {stock[name].element_ns:.2f} | {ours[name].element_ns:.2f} "
            f"| {speeds[name]:.2f} | {stock[name].build_ms:.0f} | {ours[name].build_ms:.0f} |"
        )
    worst = min(names, key=speeds.__getitem__)
    print(f"\nSpeed over libclc's: {geometric_mean(speeds.values()):.2f}")
    print(f"Speed over libclc's, worst: {speeds[worst]:.2f} ({worst})")
    print(f"Time to build over libclc's: {geometric_mean(builds.values()):.2f}")
    opening = ours[START_UP].build_ms / stock[START_UP].build_ms
    print(f"Time to open the device over libclc's: {opening:.2f}")
