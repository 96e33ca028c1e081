"""The standard workspace."""

import json
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Any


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

    def is_host(self, target: str) -> bool:
        table = self.targets[target]
        return "triple" not in table["build"][0] and "extends" not in table

    def copy(self, folder: Path) -> None:
        for part in ("specs", "templates"):
            shutil.copytree(self.root / part, folder / part)
