"""Runs carelessly written jobs on Hive 4, optimized and at -O0, with Hive's optimizer and statistics on and off."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

from bench.analytics import DECLARATIONS, SOURCES, TABLES, filled_warehouse
from bench.duck import DuckDB
from bench.method import goal, median_seconds
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import rows_fault
from lab.server import hive
from lab.session import Session

SCALE = 0.2
ROUNDS = 3
#: The columns whose `distinct` the jobs declare.
COUNTED = ["n_name", "p_type", "c_nationkey", "s_nationkey", "c_mktsegment"]


def with_statistics(folder: Path) -> str:
    duck, text = DuckDB(), DECLARATIONS
    for table in TABLES:
        duck.view(table, folder / f"{table}.parquet")
        [(rows,)] = duck.rows(f"select count(*) from {table}")
        text = re.sub(rf"(?s)table {table} .*?as parquet", rf"\g<0> rows {rows}", text)
        for column in (name for name, *_ in duck.rows(f"describe {table}") if name in COUNTED):
            [(values,)] = duck.rows(f"select count(distinct {column}) from {table}")
            text = re.sub(rf"{column} \w+", rf"\g<0> distinct {values}", text)
    return text


def fill(session: Session, database: str, script: str) -> None:
    session.printed_by(f"drop database if exists {database} cascade; create database {database}; use {database}")
    session.printed_by(script)
    for table in TABLES if database == "analyzed" else []:
        session.rows(f"analyze table {table} compute statistics for columns")


def measure(eltc: Eltc, running: int | None = None) -> Iterator[Outcome]:
    jobs = (SOURCES / "careless.elt").read_text().split("\n\n")[1:]
    lines = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        hive(4, running, quick=False) as port,
        closing(Session(port)) as session,
    ):
        folder = Path(scratch)
        filled_warehouse(eltc, folder, SCALE)
        for database in ("unanalyzed", "analyzed"):
            fill(session, database, eltc.call("compile", folder / "load.elt"))
        declarations = with_statistics(folder)
        for text, database, cbo in product(jobs, ("unanalyzed", "analyzed"), ("true", "false")):
            (folder / "job.elt").write_text(f"{declarations}\n{text}")
            setup = f"use {database}; set hive.cbo.enable={cbo};\n"
            scripts = {level: setup + eltc.call("compile", folder / "job.elt", level) for level in ("-O0", "-O1")}
            runs = {level: partial(session.printed_by, script) for level, script in scripts.items()}
            name = re.findall(r"map (\w+)", text)[0]
            label = f"{name} | {'on' if database == 'analyzed' else 'off'} | {'on' if cbo == 'true' else 'off'}"
            if (database, cbo) == ("unanalyzed", "true"):
                yield Outcome(f"{name} gives the same rows", rows_fault(*(run() for run in runs.values())))
            plain, optimized = median_seconds(runs, ROUNDS).values()
            lines.append(f"| {label} | {plain:.2f} | {optimized:.2f} | {plain / optimized:.2f} |")
            yield goal(f"{label}: at most 10% slower", optimized <= 1.1 * plain)
    print(f"| Job, median of {ROUNDS} | Hive's statistics | Hive's optimizer | -O0, s | Optimized, s | Gain |")
    print("|---|---|---|--:|--:|--:|", *lines, sep="\n")
