"""Runs the golden tests of test/lit."""

import json
import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from harness.outcome import CannotRun, Outcome
from harness.places import ROOT
from harness.program import Eltc


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=[ROOT / "test/lit"], help="files or folders in test/lit")
    parser.add_argument("--update", action="store_true", help="rewrite the CHECK lines of tests marked AUTOUPDATE")


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        flags = [f"-Dbuild={eltc.build}", f"--output={report}", *["-Dupdate"] * options.update]
        done = subprocess.run(["lit", *flags, *options.paths], capture_output=True, errors="replace", check=False)
        if not report.exists():
            raise CannotRun(done.stderr)
        for test in json.loads(report.read_text())["tests"]:
            fault = "" if test["code"] == "PASS" else f"{test['code']}\n{test['output']}"
            yield Outcome(test["name"].replace("eltc :: ", "test/lit/"), fault)
