"""What becomes of one fault."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .faults import Fault
from .library import Library

Verdict = Literal["caught", "survived", "same code", "does not compile", "fails without it"]
# Most faults need no more, and the rest then get the whole check.
QUICK = ["--only=values", "--samples=2000"]


@dataclass(frozen=True)
class Trial:
    fault: Fault
    # The names given to `verify`.
    specs: tuple[str, ...]
    # The one that is tried first.
    target: str


class Judge:
    def __init__(self, library: Library, clcgen: Path, folder: Path) -> None:
        self.library, self.clcgen, self.folder = library, clcgen, folder
        self.sound: dict[tuple[str, ...], bool] = {}
        library.copy(folder)

    def run(self, *command: str | Path, text: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            command, cwd=self.folder, input=text, capture_output=True, check=False
        )

    def verify(self, arguments: list[str]) -> tuple[Verdict, str]:
        ran = self.run(self.clcgen, "verify", "--format=json", *arguments)
        if ran.returncode == 0 or b"nothing to check" in ran.stderr:
            return "survived", ""
        if ran.returncode != 1:
            return "does not compile", ran.stderr.decode()[:300]
        failures = [row["failure"] for row in json.loads(ran.stdout)["rows"] if row["failure"]]
        is_refused = re.search(r":\d+:\d+: (fatal )?error: ", failures[0])
        return "does not compile" if is_refused else "caught", failures[0][:300]

    def plant(self, fault: Fault, is_there: bool) -> None:
        text = (self.library.root / fault.path).read_text()
        (self.folder / fault.path).write_text(fault.applied(text) if is_there else text)

    def attempt(self, trial: Trial, target: str, options: list[str]) -> tuple[Verdict, str]:
        """A failure counts only if the same command passes without the fault."""
        is_host = self.library.is_host(target)
        arguments = [*trial.specs, *options, *([] if is_host else [f"--as={target}"])]
        self.plant(trial.fault, True)
        verdict, message = self.verify(arguments)
        self.plant(trial.fault, False)
        key = tuple(arguments)
        if verdict != "survived" and key not in self.sound:
            self.sound[key] = self.verify(arguments)[0] == "survived"
        return (verdict if self.sound.get(key, True) else "fails without it"), message

    def machine_code(self, trial: Trial) -> dict[str, list[bytes]]:
        """Of the specs' own sources, by target. IR stands in where the back end needs a processor."""
        self.run(self.clcgen, "generate").check_returncode()
        builds = {name: target["build"][0] for name, target in self.library.targets.items()}
        wanted = "-DLIBCLC_TARGETS_TO_BUILD=" + ";".join(each["name"] for each in builds.values())
        self.run("cmake", "-G", "Ninja", "-S", "out", "-B", "build", wanted).check_returncode()
        known = re.findall(
            r"^(obj/\S+\.bc):",
            self.run("ninja", "-C", "build", "-t", "targets", "all").stdout.decode(),
            re.MULTILINE,
        )
        code: dict[str, list[bytes]] = {}
        for name, build in builds.items():
            own = re.compile(
                rf"obj/{re.escape(build['name'])}/\w+/(clc_)?(public_)?({'|'.join(trial.specs)})\.bc"
            )
            objects = sorted(filter(own.fullmatch, known))
            self.run("ninja", "-C", "build", *objects or ["-n"])
            passes = f"-passes={build.get('passes', 'default<O3>')},strip"
            code[name] = []
            for path in objects:
                ir = self.run("opt-22", passes, "-S", f"build/{path}").stdout
                assembly = self.run(
                    "llc-22", "-O0" if build.get("code") == "spv" else "-O2", text=ir
                )
                code[name].append(assembly.stdout if assembly.returncode == 0 else ir)
        return code

    def judge(self, trial: Trial) -> tuple[Verdict, str]:
        verdict, message = self.attempt(trial, trial.target, QUICK)
        if verdict != "survived":
            return verdict, message
        self.plant(trial.fault, True)
        after = self.machine_code(trial)
        self.plant(trial.fault, False)
        changed = [
            target for target, code in self.machine_code(trial).items() if code != after.get(target)
        ]
        if not changed:
            return "same code", ""
        changed.sort(key=lambda target: target != trial.target)
        attempts = [(target, ["--only=values"]) for target in changed]
        for target, options in [*attempts, (changed[0], ["--only=coverage,linking,lowering"])]:
            verdict, message = self.attempt(trial, target, options)
            if verdict != "survived":
                return verdict, message
        return "survived", "on " + ", ".join(changed)
