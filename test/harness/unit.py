"""Runs the GoogleTest cases of test/unit."""

import json
import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from harness.outcome import CannotRun, Outcome
from harness.program import Eltc


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("filter", nargs="?", default="*", help="as for --gtest_filter: `Decimal.*`")


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    program = eltc.build / "bin/eltc-unit"
    if not program.exists():
        raise CannotRun(f"{program} is not built")
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = [str(program), f"--gtest_filter={options.filter}", f"--gtest_output=json:{report}"]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False)
        suites = json.loads(report.read_text(errors="replace"))["testsuites"] if report.exists() else []
    outcomes = [
        Outcome(
            f"{suite['name']}.{case['name']}",
            "\n".join(failure["failure"] for failure in case.get("failures", [])),
            skipped=case["result"] != "COMPLETED",
        )
        for suite in suites
        for case in suite["testsuite"]
    ]
    yield from outcomes
    if done.returncode and not any(outcome.fault for outcome in outcomes):
        raise CannotRun(f"{done.stdout[-2000:]}\n{program.name} ended with status {done.returncode}")
