"""The command line."""

import argparse
import os
import platform
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from . import build_time, gpu, host, page, sass
from .functions import ARGUMENTS
from .library import AMDGPU, HOST, NVPTX, build_part
from .peers import Peers
from .report import Table
from .summary import Summary
from .tools import WORK, BenchError

TARGET_OF_MACHINE = {
    "host": HOST,
    "gfx900": AMDGPU,
    "gfx1100": AMDGPU,
    "sm_80": NVPTX,
    sass.MACHINE: NVPTX,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Measures the library in out/ beside SLEEF, ocml, libdevice and libclc."
    )
    parser.add_argument(
        "functions",
        nargs="*",
        metavar="FUNCTION",
        help="build and measure only these; with none, CMake builds the whole library, and the "
        "build and linking are timed too",
    )
    parser.add_argument(
        "--only",
        action="append",
        choices=TARGET_OF_MACHINE,
        help="measure only this machine; may be repeated",
    )
    parser.add_argument(
        "--peers",
        type=Path,
        metavar="DIR",
        default=os.environ.get("CLCGEN_PEERS") or WORK / "peers",
        help="the conda prefix with SLEEF and ocml; micromamba creates it if it does not exist, "
        "and DIR-cuda for CUDA (default: $CLCGEN_PEERS, or build/bench/peers)",
    )
    parser.add_argument(
        "--libclc",
        type=Path,
        metavar="DIR",
        default="/usr/lib/clc",
        help="the folder with libclc's bitcode (default: %(default)s)",
    )
    parser.add_argument(
        "--write-docs", action="store_true", help="put the summary in docs/performance.md"
    )
    options = parser.parse_args()
    if options.write_docs and (options.functions or options.only):
        parser.error("--write-docs needs every result, so it takes no FUNCTION or --only")
    machines = options.only or list(TARGET_OF_MACHINE)
    for name in options.functions:
        if name not in ARGUMENTS:
            parser.error(f"{name} is not measured; choose from {' '.join(ARGUMENTS)}")
    if "host" in machines and platform.machine() != "x86_64":
        parser.error("the host is timed only on x86-64; choose other machines with --only")

    peers = Peers(options.peers.resolve(), options.libclc.resolve())
    summary = Summary()
    try:
        for table in _tables(options.functions, machines, peers, summary):
            print(table, flush=True)
    except BenchError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(summary)
    if options.write_docs:
        page.write([str(summary)])
    return 0


def _tables(
    functions: list[str], machines: list[str], peers: Peers, summary: Summary
) -> Iterator[Table | str]:
    targets = list(dict.fromkeys(TARGET_OF_MACHINE[machine] for machine in machines))
    if functions:
        libraries = {target: build_part(target, functions) for target in targets}
    else:
        functions = list(ARGUMENTS)
        libraries, times = build_time.build(targets, summary)
        yield times
        linking = build_time.measure_linking(libraries, peers, summary)
        if linking.rows:
            yield linking

    for machine in machines:
        library = libraries[TARGET_OF_MACHINE[machine]]
        if machine == "host":
            everyday, wide = host.measure(library, peers, functions)
            if everyday.rows:
                vectors, scalars = everyday.ratios("SLEEF"), everyday.ratios("libclc")
                summary.add("Vector speed over SLEEF's", geometric_mean(vectors))
                summary.add("Vector speed over SLEEF's, worst", min(vectors))
                summary.add("Scalar speed over libclc's", geometric_mean(scalars))
                for peer, kind in (("SLEEF", "Vector"), ("libclc", "Scalar")):
                    measure = f"{kind} speed over {peer}'s, wide-range inputs"
                    summary.add(measure, geometric_mean(wide.ratios(peer)))
                    summary.add(f"{measure}, worst", min(wide.ratios(peer)))
                yield from (everyday, wide)
        elif machine == "sm_80":
            for cost, table in gpu.measure_sm_80(library, peers, functions).items():
                summary.add(f"sm_80 {cost} over libclc's", geometric_mean(table.ratios()))
                yield table
        elif machine == sass.MACHINE:
            for cost, table in sass.measure(library, peers, functions).items():
                summary.add(f"{machine} {cost} over libdevice's", geometric_mean(table.ratios()))
                summary.add(f"{machine} {cost} over libdevice's, worst", max(table.ratios()))
                yield table
        else:
            table = gpu.measure_amd(machine, library, peers, functions)
            scratch = max(pair.ours for pair in table.scratch.values())
            summary.add(f"{machine} instructions over ocml's", geometric_mean(table.ratios()))
            summary.add(f"{machine} scratch memory, bytes", scratch)
            yield table
