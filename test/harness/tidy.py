"""Runs clang-tidy on each unit of the build that has not passed before with the same content, headers and flags."""

import json
import re
import subprocess
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.includes import headers_of
from harness.outcome import Outcome
from harness.places import CACHE, CORES, ROOT, conda_environment, digest
from harness.program import Eltc

PASSED = CACHE / "clang-tidy"
#: clang-tidy comes without the compiler's own headers, such as stddef.h.
CLANG = ["clang-22=22.1.0"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT], help="files or folders")


def members(unit: Path) -> list[Path]:
    """The source files that the build compiles as this one."""
    if unit.parent.name != "Unity":
        return [unit]
    return [ROOT / name for name in re.findall(r'#include "(.+)"', unit.read_text())]


def with_headers(sources: list[Path]) -> list[Path]:
    """The files and all that they include from the checkout. The grammars stand for the headers made from them."""
    found = list(sources)
    for path in found:
        for header in headers_of(path):
            origins = sorted(ROOT.glob("grammar/*.g4")) if header.startswith("Elt") else [ROOT / header]
            found += [origin for origin in origins if origin.is_file() and origin not in found]
    return found


def check(build: Path, headers: Path, unit: Path, command: str) -> Outcome:
    inputs = [ROOT / ".clang-tidy", ROOT / "environment.yml", *with_headers(members(unit))]
    flags = command.replace(str(build), "").replace(str(ROOT), "")
    stamp = PASSED / digest(flags.encode(), *(path.read_bytes() for path in inputs))
    if not stamp.exists():
        tidy: list[str | Path] = ["clang-tidy", "-p", build, f"--config-file={ROOT / '.clang-tidy'}", "--quiet", unit]
        done = subprocess.run([*tidy, f"--extra-arg=-resource-dir={headers}"], capture_output=True, check=False)
        if done.returncode:
            said = (done.stdout or done.stderr).decode(errors="replace")
            return Outcome(unit.stem, said or f"status {done.returncode}")
        stamp.touch()
    return Outcome(unit.stem)


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    def is_wanted(source: Path) -> bool:
        return not source.is_relative_to(eltc.build) and any(source.is_relative_to(p.resolve()) for p in options.paths)

    PASSED.mkdir(parents=True, exist_ok=True)
    entries = json.loads((eltc.build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    units = [unit for unit in commands if any(map(is_wanted, members(unit)))]
    headers = conda_environment("clang", CLANG) / "lib/clang/22"
    with ThreadPoolExecutor(CORES) as pool:
        yield from pool.map(lambda unit: check(eltc.build, headers, unit, commands[unit]), units)
