"""Runs the first example beside its compiled script on a warm Hive 4, whose client is already connected."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from bench.method import goal, median_seconds
from harness.outcome import Outcome
from harness.places import ROOT
from harness.program import Eltc
from harness.rows import Row, rows_fault
from lab.server import hive
from lab.session import Session

WARM_UPS = 3
ROUNDS = 9
JOB = ROOT / "examples/prospects/job.elt"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    script = eltc.call("compile", JOB)
    with tempfile.TemporaryDirectory() as warehouse, hive(4, quick=False) as port, closing(Session(port)) as session:
        contenders: dict[str, Callable[[], list[Row]]] = {
            "eltc": lambda: eltc.rows(JOB, Path(warehouse)),
            "Hive 4.0.1": lambda: session.printed_by(script),
        }
        yield Outcome("both give the same rows", rows_fault(*(contender() for contender in contenders.values())))
        median_seconds(contenders, WARM_UPS)
        seconds = median_seconds(contenders, ROUNDS)
    print(f"| Runs {JOB.relative_to(ROOT)} | Median of {ROUNDS}, ms |\n|---|--:|")
    for name in contenders:
        print(f"| {name} | {seconds[name] * 1000:.0f} |")
    yield goal("run is 25 times as fast as Hive", 25 * seconds["eltc"] <= seconds["Hive 4.0.1"])
