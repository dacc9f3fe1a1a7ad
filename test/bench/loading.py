"""Loads TPC-H's orders and their lines, joins them, and overwrites partitions: beside Hive, and at scale 10."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from bench.analytics import SOURCES, generate
from bench.duck import THREADS
from bench.method import Command, goal, median_seconds, output_of, peak_megabytes
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import rows_fault
from lab.server import hive
from lab.session import Session

TOTALS = """\
import 'sales.elt'
map {
  from sales
  group by order_year { lines = count(*), net = sum(net), last = max(shipped), letters = sum(length(remark)) }
  order by order_year
  print
}
"""
#: What the TPC-H generator gives at each scale.
LINES = {1: 6_001_215, 10: 59_986_052}
WARM_UP_SCALE = 0.02
ROUNDS = 3
MEMORY_MEGABYTES = 2000


@contextmanager
def job_at(scale: float) -> Iterator[Path]:
    """With its files beside it, and `totals.elt`, which prints what it wrote."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(SOURCES, Path(scratch, "job")))
        generate("tbl", scale, ["lineitem", "orders"], folder)
        (folder / "totals.elt").write_text(TOTALS)
        yield folder / "sales.elt"


def local_run(eltc: Eltc, job: Path, *flags: str) -> Command:
    return [eltc.path, "run", job, "--threads", str(THREADS), *flags]


def beside_hive(eltc: Eltc) -> Iterator[Outcome]:
    with hive(4, quick=False) as port, closing(Session(port)) as session:
        with job_at(WARM_UP_SCALE) as job:
            session.printed_by(eltc.call("compile", job))
        with job_at(1) as job:
            ours = median_seconds({"eltc": partial(output_of, local_run(eltc, job))}, ROUNDS)["eltc"]
            theirs = median_seconds({"Hive": partial(session.printed_by, eltc.call("compile", job))}, 1)["Hive"]
            totals = job.with_name("totals.elt")
            want = session.printed_by(eltc.call("compile", totals))
            yield Outcome("both write the same rows", rows_fault(eltc.rows(totals, job.with_name("warehouse")), want))

    print("| Loads, joins and overwrites, at scale 1 | s |\n|---|--:|")
    print(f"| eltc, median of {ROUNDS} | {ours:.1f} |\n| Hive 4.0.1, warm, once | {theirs:.1f} |")
    yield goal("the job is 20 times as fast as on Hive", 20 * ours <= theirs)


def beyond_memory(eltc: Eltc) -> Iterator[Outcome]:
    """It needs 30 GB in the temporary folder."""
    seconds, peak = {}, {}
    for scale, lines in LINES.items():
        with job_at(scale) as job:
            start = time.perf_counter()
            peak[scale] = peak_megabytes(local_run(eltc, job, "--memory", f"{MEMORY_MEGABYTES}MB"))
            seconds[scale] = time.perf_counter() - start
            written = sum(row["lines"] for row in eltc.rows(job.with_name("totals.elt"), job.with_name("warehouse")))
        yield Outcome(f"scale {scale} writes all its rows", "" if written == lines else f"{written} of {lines}")

    print(f"| The same job, with `--memory {MEMORY_MEGABYTES}MB` | s | Peak MB |\n|---|--:|--:|")
    for scale in LINES:
        print(f"| scale {scale} | {seconds[scale]:.1f} | {peak[scale]:.0f} |")
    yield goal("scale 10 takes at most 15 times as long as scale 1", seconds[10] <= 15 * seconds[1])
    yield goal("scale 10 needs at most a quarter more than that memory", peak[10] <= 1.25 * MEMORY_MEGABYTES)
