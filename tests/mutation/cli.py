"""Draws the faults, judges each, and prints the count."""

import argparse
import itertools
import math
import os
import random
import tempfile
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import faults
from .judge import Judge, Trial
from .library import Library

ROOT = Path(__file__).resolve().parents[2]
# A fault in a template or a target's file has no spec of its own.
PANEL = ("frexp", "modf", "nextafter", "rotate", "add_sat")
GOAL = 0.95
# Faults of one spec that are drawn together, and share their run without a fault.
BATCH = 3

Batch = list[tuple[int, str, Trial]]


def trials(library: Library) -> dict[tuple[str, str], dict[str, list[Trial]]]:
    """By target and category, and then by spec or file."""
    found: dict[tuple[str, str], dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    features = {name: target.get("features", []) for name, target in library.targets.items()}
    host = next(name for name in library.targets if library.is_host(name))
    for name, spec in library.specs.items():
        for fault in faults.in_spec(library.root, spec["spec"], features):
            for target in fault.targets or [host]:
                found[target, spec["category"]][name].append(Trial(fault, (name,), target))
    for target in library.targets:
        for file in sorted(library.root.glob(f"specs/targets/{target}/*.toml")):
            pile = found[target, library.specs[file.stem]["category"]][file.stem]
            for fault in faults.in_spec(
                library.root, str(file.relative_to(library.root)), features
            ):
                pile.append(Trial(fault, (file.stem,), target))
        for fault in faults.in_target(library.root, target):
            found[target, "targets"][fault.path].append(Trial(fault, PANEL, target))
    for fault in faults.in_templates(library.root):
        found[host, "templates"][fault.path].append(Trial(fault, PANEL, host))
    return found


def drawn(library: Library, seed: int) -> Iterator[Batch]:
    """Each group gets a first turn, and then turns in step with the root of its size."""
    queue = []
    for (target, category), by_spec in sorted(trials(library).items()):
        chance = random.Random(f"{seed} {target} {category}")
        piles = [chance.sample(pile, len(pile)) for _, pile in sorted(by_spec.items())]
        chance.shuffle(piles)
        starts = range(0, max(map(len, piles)), BATCH)
        batches = [pile[at : at + BATCH] for at in starts for pile in piles if pile[at:]]
        weight = math.sqrt(len(batches))
        for turn, batch in enumerate(batches):
            queue.append(
                (
                    (turn + chance.random()) / weight if turn else chance.random() / 4,
                    category,
                    batch,
                )
            )
    numbers = itertools.count(1)
    for _, category, batch in sorted(queue, key=lambda entry: entry[0]):
        yield [(next(numbers), category, trial) for trial in batch]


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Plants faults, and counts those that verify catches."
    )
    parser.add_argument("--faults", type=int, default=200, help="how many must count")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skip", type=int, default=0, help="resume after this many draws")
    parser.add_argument(
        "--only", type=int, nargs="+", help="judge just the draws with these numbers"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--clcgen", type=Path, default=ROOT / "target/debug/clcgen")
    options = parser.parse_args()
    os.environ.setdefault("CLCGEN_CACHE", str(ROOT / ".clcgen"))
    clcgen = options.clcgen.resolve()
    library = Library(ROOT, clcgen)
    tally: Counter[str] = Counter()
    batches, turn = drawn(library, options.seed), threading.Lock()

    def next_batch() -> Batch | None:
        with turn:
            is_done = tally["caught"] + tally["survived"] >= options.faults
            return None if is_done else next(batches, None)

    def work(_: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            judge = Judge(library, clcgen, Path(folder))
            for number, category, trial in itertools.chain.from_iterable(iter(next_batch, None)):
                if number <= options.skip or number not in (options.only or [number]):
                    continue
                verdict, message = judge.judge(trial)
                where = trial.fault.describe((ROOT / trial.fault.path).read_text())
                fields = [
                    str(number),
                    verdict,
                    trial.target,
                    category,
                    where,
                    " ".join(message.split()),
                ]
                with turn:
                    tally[verdict] += 1
                    print("\t".join(fields), flush=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(work, range(options.jobs)))
    counted = tally["caught"] + tally["survived"]
    print(f"{tally['caught']} of {counted} caught.", dict(tally))
    return int(tally["caught"] < GOAL * counted or tally["fails without it"] > 0)
