"""From PTX to NVIDIA's machine code, and its listing."""

from pathlib import Path

from .peers import Peers
from .tools import cached, run


def assemble(peers: Peers, ptx: str, *flags: str) -> Path:
    def make(cubin: Path) -> None:
        source = cubin.with_suffix(".ptx")
        source.write_text(ptx)
        run(peers.cuda("bin/ptxas"), *flags, source, "-o", cubin)

    return cached(".cubin", [ptx, *flags], make)


def disassemble(peers: Peers, cubin: Path, *flags: str) -> str:
    def make(listing: Path) -> None:
        listing.write_text(run(peers.cuda("bin/nvdisasm"), *flags, cubin))

    return cached(".sass", [cubin, *flags], make).read_text()
