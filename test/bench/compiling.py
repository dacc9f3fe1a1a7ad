"""Compiles one map beside prqlc. The work is unequal in prqlc's favour: it has no schema and writes no INSERT."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import sales
from bench.method import compilers_compared, goal
from harness.outcome import Outcome
from harness.places import ROOT, installed
from harness.program import Eltc

ROUNDS = 101
PRQLC = "prqlc@0.13.14"


def prqlc() -> Path:
    return installed("prqlc", [PRQLC], lambda folder: ["cargo", "install", "--locked", "--root", folder]) / "bin/prqlc"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        job, query = Path(scratch, "job.elt"), Path(scratch, "query.prql")
        job.write_text(sales.job(1))
        query.write_text(sales.prql(1))
        ours, wrapped, theirs = compilers_compared(
            {
                "eltc": ([eltc.path, "compile", job], 1),
                "./eltc": ([ROOT / "eltc", "compile", job], 1),
                PRQLC: ([prqlc(), "compile", query], 1),
            },
            ROUNDS,
        )
    yield goal("compile takes half of prqlc's time", ours.seconds <= theirs.seconds / 2)
    yield goal("compile needs under 30 MB", ours.megabytes < 30)
    yield goal("./eltc adds under 30 ms", wrapped.seconds - ours.seconds < 0.030)
