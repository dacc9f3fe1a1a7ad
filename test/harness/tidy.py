"""Runs clang-tidy on each source file that has not passed before with the same content, headers and flags."""

import json
import subprocess
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.includes import headers_of
from harness.outcome import Outcome
from harness.places import CACHE, CORES, ROOT, digest
from harness.program import Eltc

PASSED = CACHE / "clang-tidy"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT], help="files or folders")


def with_headers(source: Path) -> list[Path]:
    """The file and all that it includes from the checkout. The grammars stand for the headers made from them."""
    found = [source]
    for path in found:
        for header in headers_of(path):
            origins = sorted(ROOT.glob("grammar/*.g4")) if header.startswith("grammar/") else [ROOT / header]
            found += [origin for origin in origins if origin.is_file() and origin not in found]
    return found


def check(build: Path, source: Path, command: str) -> Outcome:
    inputs = [ROOT / ".clang-tidy", ROOT / "environment.yml", *with_headers(source)]
    flags = command.replace(str(build), "").replace(str(ROOT), "")
    stamp = PASSED / digest(flags.encode(), *(path.read_bytes() for path in inputs))
    name = str(source.relative_to(ROOT))
    if not stamp.exists():
        done = subprocess.run(["clang-tidy", "-p", build, "--quiet", source], capture_output=True, check=False)
        if done.returncode:
            return Outcome(name, (done.stdout or done.stderr).decode(errors="replace") or f"status {done.returncode}")
        stamp.touch()
    return Outcome(name)


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    PASSED.mkdir(parents=True, exist_ok=True)
    entries = json.loads((eltc.build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    sources = [
        source
        for source in commands
        if any(source.is_relative_to(path.resolve()) for path in options.paths)
        and not source.is_relative_to(eltc.build)
    ]
    with ThreadPoolExecutor(CORES) as pool:
        yield from pool.map(lambda source: check(eltc.build, source, commands[source]), sources)
