"""The time to build the library, and to link it into a kernel."""

import os
import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .gpu import FRONT_END, kernel
from .library import AMDGPU, NVPTX, build_whole
from .peers import Peers
from .report import Pair, Table, markdown
from .summary import Summary
from .tools import LINK, builtin_bitcode, run

ROUNDS = 31
LIBCLC_TRIPLES = {AMDGPU: AMDGPU, NVPTX: "nvptx64--"}


def build(targets: list[str], summary: Summary) -> tuple[dict[str, Path], str]:
    """The libraries, and a table of how long each took."""
    libraries = {}
    rows = [["Target", "Wall", "CPU"]]
    slowest = 0.0
    for target in targets:
        wall, cpu = time.monotonic(), _child_seconds()
        libraries[target] = build_whole(target)
        wall, cpu = time.monotonic() - wall, _child_seconds() - cpu
        rows.append([target, f"{wall:.0f}", f"{cpu:.0f}"])
        # On a busy machine, processor time is the closer bound on what an idle one takes.
        slowest = max(slowest, min(wall, cpu))
    summary.add("Slowest clean CMake build of one target, seconds", round(slowest))
    return libraries, markdown("A clean CMake build with two jobs: seconds", rows)


def measure_linking(libraries: dict[str, Path], peers: Peers, summary: Summary) -> Table:
    table = Table("Linking into a kernel that calls sin: CPU ms, ours / libclc's, and their ratio")
    for target, libclc_triple in LIBCLC_TRIPLES.items():
        if target not in libraries:
            continue
        theirs = _ways_to_link(libclc_triple, peers.libclc(libclc_triple))
        for library in sorted(libraries[target].parent.glob("libclc*.bc"), reverse=True):
            ours = _ways_to_link(target, library)
            pairs = {way: _best_times(ours[way], theirs[way]) for way in ours}
            name = f"{target}/{library.name}"
            for way, pair in pairs.items():
                table.add(name, way, pair)
            worst = max(pair.ours / pair.theirs for pair in pairs.values())
            summary.add(f"Time to link over libclc's, {name}", worst)
    return table


def _best_times(ours: Callable[[], str], theirs: Callable[[], str]) -> Pair:
    rounds = [(_milliseconds(ours), _milliseconds(theirs)) for _ in range(ROUNDS)]
    return Pair(*(min(times) for times in zip(*rounds, strict=True)))


def _ways_to_link(triple: str, library: Path) -> dict[str, Callable[[], str]]:
    source = kernel("sin", "float", "0", "sin")
    clang = [*FRONT_END, f"--target={triple}", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-"]
    caller = run(*clang, "-S", "-o", "-", stdin=source)
    return {
        "clang -mlink-builtin-bitcode": partial(
            run, *clang, *builtin_bitcode([library]), "-c", "-o", os.devnull, stdin=source
        ),
        "llvm-link --only-needed": partial(
            run, LINK, "-", "--only-needed", library, "-o", os.devnull, stdin=caller
        ),
    }


def _milliseconds(action: Callable[[], str]) -> float:
    start = _child_seconds()
    action()
    return (_child_seconds() - start) * 1000


def _child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
