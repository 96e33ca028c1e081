"""The standard workspace, and small copies of it that load quickly."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any

INCLUDE = re.compile(r"#include <clc/\w+/clc_(\w+)\.h>")


class Library:
    def __init__(self, root: Path, clcgen: Path) -> None:
        self.root = root
        listing = subprocess.check_output([clcgen, "--root", root, "list", "--helpers", "--format=json"])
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
        for name, spec in self.specs.items():
            for signature in spec["signatures"]:
                self.owners.setdefault(signature.split("(")[0].split()[-1], set()).add(name)

    def tested_with(self, name: str) -> set[str]:
        """The specs that its tests name."""
        tests = tomllib.loads((self.root / self.specs[name]["spec"]).read_text()).get("test", [])
        words: set[str] = set()
        for test in tests if isinstance(tests, list) else [tests]:
            code = str([test.get(key) for key in ("body", "cases", "agrees")])
            words.update(re.findall(r"(\w+)(?:\{[\w.]+\})?\(", code))
            words.update(re.findall(r"\w+", str(test.get("through", ""))))
        stems = {re.sub(r"\{.*", "", function): owners for function, owners in self.owners.items()}
        return {owner for word in words for owner in self.owners.get(word, stems.get(word, set()))}

    def needed_by(self, names: list[str]) -> set[str]:
        needed: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name in self.specs and name not in needed:
                needed.add(name)
                pending += self.callees[name] | self.tested_with(name)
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
                if "exports" in file.read_text():
                    file.unlink()
