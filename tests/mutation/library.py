"""The standard workspace, and small copies of it that load quickly."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any

INCLUDE = re.compile(r"#include <clc/\w+/clc_(\w+)\.h>")
EXPORTS = re.compile(r"^exports = \[.*?\]", re.MULTILINE | re.DOTALL)


def exporting_all(text: str) -> str:
    """A target's list would name what a small copy lacks."""
    return EXPORTS.sub("", text)


class Library:
    def __init__(self, root: Path, clcgen: Path) -> None:
        self.root = root
        listing = subprocess.check_output(
            [clcgen, "--root", root, "list", "--helpers", "--format=json"]
        )
        self.specs: dict[str, Any] = {spec["name"]: spec for spec in json.loads(listing)}
        self.targets: dict[str, Any] = {
            file.stem: tomllib.loads(file.read_text())
            for file in sorted(root.glob("specs/targets/*.toml"))
        }
        self.callees: dict[str, set[str]] = {name: set() for name in self.specs}
        for source in root.glob("out/*/lib/*/*/*.cl"):
            name = source.stem.removeprefix("clc_")
            self.callees.get(name, set()).update(INCLUDE.findall(source.read_text()))
        self.owners: dict[str, set[str]] = {name: {name} for name in self.specs}
        for header in root.glob("out/clc/include/clc/*/clc_*"):
            name = header.stem.removeprefix("clc_").removesuffix("_decl")
            for function in re.findall(r"__clc_(\w+)", header.read_text()):
                self.owners.setdefault(function, set()).add(name)

    def is_host(self, target: str) -> bool:
        table = self.targets[target]
        return "triple" not in table["build"][0] and "extends" not in table

    def named_by(self, name: str) -> set[str]:
        """The specs that its tests name, or a body that no target takes."""
        spec = tomllib.loads((self.root / self.specs[name]["spec"]).read_text())
        tests = spec.get("test", [])
        words: set[str] = set()
        for table in [*(tests if isinstance(tests, list) else [tests]), *spec.get("impl", [])]:
            code = str([table.get(key) for key in ("body", "cases", "agrees")])
            words.update(re.findall(r"(\w+)(?:\{[\w.]+\})?\(", code.replace("\\n", " ")))
            words.update(re.findall(r"\w+", str(table.get("through", ""))))
        # A plain conversion is a cast.
        words = {word for word in words if not re.fullmatch(r"convert_[a-z]+\d*", word)}
        return {owner for word in words for owner in self.owners.get(word, set())}

    def needed_by(self, names: list[str]) -> set[str]:
        needed: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name in self.specs and name not in needed:
                needed.add(name)
                pending += self.callees[name] | self.named_by(name)
        return needed

    def copy(self, folder: Path, names: list[str] | None) -> None:
        """With all that the named specs need, or with every spec."""
        for part in ("specs", "templates"):
            shutil.rmtree(folder / part, ignore_errors=True)
            shutil.copytree(self.root / part, folder / part)
        if names is not None:
            kept = {self.specs[name]["spec"] for name in self.needed_by(names)}
            for path in {spec["spec"] for spec in self.specs.values()} - kept:
                (folder / path).unlink()
            # What lists names would miss them.
            shutil.rmtree(folder / "specs/abis")
            for file in folder.glob("specs/targets/*.toml"):
                file.write_text(exporting_all(file.read_text()))
            for file in folder.glob("specs/targets/*/*.toml"):
                if not (folder / self.specs[file.stem]["spec"]).exists():
                    file.unlink()
