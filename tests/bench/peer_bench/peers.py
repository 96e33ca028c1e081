"""Finding or installing the libraries that ours is compared with."""

from dataclasses import dataclass
from pathlib import Path

from .tools import BenchError, run

CONDA_PACKAGES = ("sleef=3.9", "rocm-device-libs=6.4")
CUDA_PACKAGES = ("cuda-version=12.9", "cuda-nvcc-tools", "cuda-nvdisasm", "cuda-nvvm-tools")


@dataclass(frozen=True)
class Peers:
    """Each peer is looked for only when a measure needs it."""

    conda_prefix: Path
    libclc_folder: Path

    def libclc(self, triple: str) -> Path:
        path = self.libclc_folder / f"{triple}.bc"
        if not path.exists():
            raise BenchError(f"{path} is missing; install Debian's libclc-22, or pass --libclc")
        return path

    def sleef(self) -> Path:
        return self._from_conda("lib/libsleef.so.3.9.0")

    def ocml(self, machine: str) -> list[Path]:
        """ocml and its switches, set to what our library promises."""
        names = [
            "ocml",
            "oclc_daz_opt_off",
            "oclc_finite_only_off",
            "oclc_unsafe_math_off",
            "oclc_correctly_rounded_sqrt_on",
            f"oclc_isa_version_{machine.removeprefix('gfx')}",
        ]
        return [self._from_conda(f"lib/amdgcn/bitcode/{name}.bc") for name in names]

    def cuda(self, name: str) -> Path:
        prefix = self.conda_prefix
        return _installed(prefix.with_name(f"{prefix.name}-cuda"), CUDA_PACKAGES, name)

    def _from_conda(self, name: str) -> Path:
        return _installed(self.conda_prefix, CONDA_PACKAGES, name)


def _installed(prefix: Path, packages: tuple[str, ...], name: str) -> Path:
    if not prefix.exists():
        run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", *packages)
    if not (prefix / name).exists():
        raise BenchError(
            f"{prefix / name} is missing; that must be a conda prefix with "
            f"{' and '.join(packages)}, or a new folder to install them in"
        )
    return prefix / name
