"""How contenders are timed: as whole processes, taking turns, so that a change in the machine's load falls on all."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from harness.outcome import CannotRun, Outcome
from harness.places import conda_environment

Command = list[str | Path]


def output_of(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CannotRun(f"{command[0]} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def median_seconds(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            start = time.perf_counter()
            contender()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def peak_megabytes(command: Command) -> float:
    """A child of this process would inherit its peak, so GNU time starts the command instead."""
    gnu_time = conda_environment("time", ["time=1.10"]) / "bin/time"
    with tempfile.NamedTemporaryFile("r") as report:
        output_of([gnu_time, "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) * 1024 / 1e6


def goal(name: str, is_met: bool) -> Outcome:
    return Outcome(name, "" if is_met else "the goal is missed")
