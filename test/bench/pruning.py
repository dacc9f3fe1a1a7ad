"""Reads one partition of 10,000. The files of all the others are links that lead nowhere, so to open one fails."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.method import goal, median_seconds
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import rows_fault

PARTITIONS = 10_000
ROWS_IN_EACH = 10
ROUNDS = 11
TABLE = "table events (id int) partitioned by (dt string) stored as orc\n"
FILL = f"""\
create table events
map {{
  from values (1) as (one)
  lateral view posexplode(split(space({PARTITIONS * ROWS_IN_EACH - 1}), ' ')) as id, blank
  append events {{ id = id, dt = date_add(date '2000-01-01', id % {PARTITIONS}) }}
}}
"""
DAY = "2013-09-09"
READ = f"map {{ from events where dt = '{DAY}' group {{ n = count(*) }} print }}\n"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        job, warehouse = Path(scratch, "job.elt"), Path(scratch, "warehouse")
        job.write_text(TABLE + FILL)
        eltc.rows(job, warehouse)
        for file in list(warehouse.glob("events/*/*")):
            if file.parent.name != f"dt={DAY}":
                file.unlink()
                file.symlink_to("nowhere")
        job.write_text(TABLE + READ)
        yield Outcome("it reads that partition alone", rows_fault(eltc.rows(job, warehouse), [{"n": ROWS_IN_EACH}]))
        seconds = median_seconds({"eltc": partial(eltc.rows, job, warehouse)}, ROUNDS)["eltc"]

    print(f"| One partition of {PARTITIONS:,} | Median of {ROUNDS}, ms |\n|---|--:|\n| eltc | {seconds * 1000:.0f} |")
    yield goal("one partition takes under 200 ms", seconds < 0.2)
