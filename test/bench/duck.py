"""Plain DuckDB, of the engine's own version, and the times of single steps and queries."""

import importlib
import json
import sys
import time
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.places import pip_packages
from harness.program import Eltc
from harness.rows import Row

THREADS = 2


@cache
def duckdb() -> ModuleType:
    sys.path.append(str(pip_packages("duckdb", ["duckdb==1.5.1"])))
    return importlib.import_module("duckdb")


class DuckDB:
    def __init__(self) -> None:
        # Neither contender keeps a file's bytes from one query to the next.
        self.connection = duckdb().connect(config={"threads": THREADS, "enable_external_file_cache": False})

    def rows(self, sql: str, *parameters: str) -> list[tuple[Any, ...]]:
        return list(self.connection.execute(sql, parameters).fetchall())

    def view(self, name: str, parquet: Path) -> None:
        self.connection.read_parquet(str(parquet)).create_view(name)

    def timed(self, queries: list[str]) -> tuple[list[tuple[Any, ...]], list[float]]:
        """All the rows, and each query's seconds."""
        rows, seconds = [], []
        for query in queries:
            start = time.perf_counter()
            rows += self.rows(query)
            seconds.append(time.perf_counter() - start)
        return rows, seconds


def timed_steps(eltc: Eltc, job: Path, warehouse: Path) -> tuple[list[Row], list[float]]:
    """All the rows, and each step's seconds."""
    report = job.with_suffix(".json")
    rows = eltc.rows(job, warehouse, "--threads", str(THREADS), "--report", str(report))
    return rows, [step["seconds"] for step in json.loads(report.read_text())["steps"]]


def fastest(rounds: list[list[float]]) -> list[float]:
    """Of each step, since whatever else the machine does can only slow one down."""
    return [min(times) for times in zip(*rounds, strict=True)]
