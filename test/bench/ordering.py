"""Compiles one join of many tables, in the shapes that are hardest to order, beside the same at -O0."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench.method import goal, median_seconds
from harness.outcome import Outcome
from harness.program import Eltc

ROUNDS = 9
#: The most seconds for a number of tables.
GOALS = {16: 0.05, 100: 1.0}
#: The earlier tables that a table is joined to.
SHAPES: dict[str, Callable[[int], range]] = {
    "chain": lambda n: range(n - 1, n),
    "star": lambda _: range(1),
    "clique": range,
}


def job_of(size: int, partners: Callable[[int], range]) -> str:
    columns = ", ".join(f"k{n} int" for n in range(16))
    tables = "".join(f"table t{n} ({columns}) rows {10 ** (9 - n * 7 % 8)}\n" for n in range(size))
    joins = [
        f"join t{n} on " + " and ".join(f"t{n}.k{m % 16} = t{m}.k{n % 16}" for m in partners(n)) for n in range(1, size)
    ]
    return f"{tables}map {{ from t0 {' '.join(joins)} where t{size - 1}.k0 < 5 select t0.k0 print }}\n"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    print(f"| Compiles a join, median of {ROUNDS} | Tables | -O0, ms | Optimized, ms |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch, "job.elt")
        for size, most in GOALS.items():
            for shape, partners in SHAPES.items():
                job.write_text(job_of(size, partners))
                runs = {level: partial(eltc.call, "compile", job, level) for level in ("-O0", "-O1")}
                plain, optimized = median_seconds(runs, ROUNDS).values()
                print(f"| {shape} | {size} | {plain * 1000:.0f} | {optimized * 1000:.0f} |")
                reordered = "joins in the order" in eltc.call("explain", job)
                yield Outcome(f"a {shape} of {size} is reordered", "" if reordered else "it is not")
                yield goal(f"a {shape} of {size} takes {most} s", optimized <= most)
