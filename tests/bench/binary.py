"""The clcgen that a benchmark times."""

import argparse
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clcgen", type=Path, help="the binary to time, in place of a new build")


def given_or_built(given: Path | None) -> Path:
    if given is not None:
        return given
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "clcgen"


def standard_specs(clcgen: Path) -> list[Path]:
    """From the root."""
    listed = subprocess.check_output([clcgen, "--root", ROOT, "list", "--helpers", "--format=json"])
    return sorted({Path(spec["spec"]) for spec in json.loads(listed)})
