"""How contenders are timed: as whole processes, taking turns, so that a change in the machine's load falls on all."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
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


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def compilers_compared(commands: Mapping[str, tuple[Command, int]], rounds: int) -> list[Cost]:
    """Prints and returns what each command costs. It must print the given number of queries that group."""
    for name, (command, queries) in commands.items():
        if output_of(command).lower().count("group by") != queries:
            raise CannotRun(f"{name} did not print {queries} queries")
    seconds = median_seconds({name: partial(output_of, command) for name, (command, _) in commands.items()}, rounds)
    costs = []
    print(f"| Compiler | Maps | Median of {rounds}, ms | Peak MB |\n|---|--:|--:|--:|")
    for name, (command, queries) in commands.items():
        cost = Cost(seconds[name], peak_megabytes(command))
        print(f"| {name} | {queries:,} | {cost.seconds * 1000:,.1f} | {cost.megabytes:.0f} |")
        costs.append(cost)
    return costs


def goal(name: str, is_met: bool) -> Outcome:
    return Outcome(name, "" if is_met else "the goal is missed")
