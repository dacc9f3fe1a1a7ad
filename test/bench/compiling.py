"""Compiles one map beside prqlc. The work is unequal in prqlc's favour: it has no schema and writes no INSERT."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.method import Command, goal, median_seconds, output_of, peak_megabytes
from harness.outcome import CannotRun, Outcome
from harness.places import installed
from harness.program import Eltc

ROUNDS = 41
PRQLC = "prqlc@0.13.14"

ELT = """\
table orders (id bigint, customer_id int, product_id int, quantity int, amount decimal(12,2), status string)
  partitioned by (dt string) stored as orc
table customers (id int, name string, country string, segment string) stored as orc
table products (id int, title string, category string, price decimal(9,2)) stored as orc
table sales (country string, category string, order_count bigint, revenue decimal(22,2))
  partitioned by (dt string) stored as orc

map fill {
  from orders o
  join customers c on o.customer_id = c.id
  join products p on o.product_id = p.id
  where o.dt = '2026-12-24' and o.quantity > 0 and c.segment = 'retail'
  group by country, category { order_count = count(*), revenue = sum(o.amount) }
  overwrite sales partition (dt = '2026-12-24')
}
"""
PRQL = """\
from o = orders
join c = customers (o.customer_id == c.id)
join p = products (o.product_id == p.id)
filter o.dt == '2026-12-24' && o.quantity > 0 && c.segment == 'retail'
group {c.country, p.category} (aggregate {order_count = count this, revenue = sum o.amount})
"""


def prqlc() -> Path:
    return installed("prqlc", [PRQLC], lambda folder: ["cargo", "install", "--locked", "--root", folder]) / "bin/prqlc"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        job, query = Path(scratch, "job.elt"), Path(scratch, "query.prql")
        job.write_text(ELT)
        query.write_text(PRQL)
        commands: dict[str, Command] = {"eltc": [eltc.path, "compile", job], PRQLC: [prqlc(), "compile", query]}
        for name, command in commands.items():
            if "group by" not in output_of(command).lower():
                raise CannotRun(f"{name} printed no query")
        peak = {name: peak_megabytes(command) for name, command in commands.items()}
        seconds = median_seconds({name: partial(output_of, command) for name, command in commands.items()}, ROUNDS)
    print(f"| Compiles one map | Median of {ROUNDS}, ms | Peak MB |\n|---|--:|--:|")
    for name in commands:
        print(f"| {name} | {seconds[name] * 1000:.1f} | {peak[name]:.0f} |")
    yield goal("compile takes half of prqlc's time", seconds["eltc"] <= seconds[PRQLC] / 2)
    yield goal("compile needs under 30 MB", peak["eltc"] < 30)
