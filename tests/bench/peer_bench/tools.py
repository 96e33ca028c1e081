"""Running programs, and keeping what they make."""

import hashlib
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
OUT = ROOT / "out"
WORK = ROOT / "build" / "bench"

CLANG = "clang-22"
LINK = "llvm-link-22"
OPT = "opt-22"


class BenchError(Exception):
    """A failure that the user can mend."""


def run(*command: str | Path, stdin: str = "") -> str:
    """Returns what the command prints."""
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise BenchError(f"cannot find {command[0]}; install it or add it to PATH") from error
    if done.returncode != 0:
        raise BenchError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def compiled(suffix: str, command: Iterable[str], source: str, libraries: Sequence[Path]) -> Path:
    """What that clang command makes of the source, with the libraries linked in."""
    whole = [*command, *builtin_bitcode(libraries), "-"]
    return cached(
        suffix, [*whole, source, *libraries], lambda path: run(*whole, "-o", path, stdin=source)
    )


def builtin_bitcode(libraries: Iterable[Path]) -> list[str]:
    """The clang flags that link device libraries into a kernel."""
    return [
        flag
        for library in libraries
        for flag in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library))
    ]


def cached(suffix: str, inputs: Iterable[str | Path], make: Callable[[Path], object]) -> Path:
    """The file that `make` writes, made again only if a string or a file in `inputs` changed."""
    digest = hashlib.sha256()
    for item in inputs:
        digest.update(item.read_bytes() if isinstance(item, Path) else item.encode())
        digest.update(b"\0")
    path = WORK / "cache" / (digest.hexdigest() + suffix)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder) / path.name
            make(partial)
            partial.rename(path)
    return path
