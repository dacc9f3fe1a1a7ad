"""Runs TPC-H's 22 queries at scale 1 over Parquet, ORC and text, beside plain DuckDB on the same Parquet files."""

import math
import re
import shutil
import tempfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from bench.duck import DuckDB, fastest, timed_steps
from bench.method import goal, output_of
from harness.outcome import Outcome
from harness.places import pip_packages
from harness.program import Eltc
from harness.rows import Row

SOURCES = Path(__file__).with_name("tpch")
DECLARATIONS = (SOURCES / "tables.elt").read_text()
TABLES = re.findall(r"(?m)^table (\w+)", DECLARATIONS)
#: Each with its clauses. The first two are compressed with Snappy. A cluster's ORC mostly has zlib, which has no goal.
FORMATS = {
    "parquet": "stored as parquet",
    "orc": "stored as orc",
    "orc_zlib": "stored as orc tblproperties ('orc.compress' = 'ZLIB')",
    "text": "stored as textfile",
}
ROUNDS = 2
#: A quotient is a double to DuckDB, and to Hive a decimal with as few as six digits of fraction.
QUOTIENT_TOLERANCE = 1e-6


def generate(kind: str, scale: float, tables: list[str], folder: Path) -> None:
    """Writes TPC-H's tables as `parquet` or `tbl` files."""
    generator = pip_packages("tpchgen", ["tpchgen-cli==4.0.0"]) / "bin/tpchgen-cli"
    output_of([generator, kind, f"--scale-factor={scale}", f"--tables={','.join(tables)}", "--output-dir", folder])


def filled_warehouse(eltc: Eltc, folder: Path, scale: float = 1) -> Path:
    """Puts the declarations and the Parquet files in the folder, and returns a warehouse there that holds both."""
    generate("parquet", scale, TABLES, folder)
    shutil.copy(SOURCES / "tables.elt", folder)
    steps = [f"create table {table}\nload local '{table}.parquet' overwrite {table}\n" for table in TABLES]
    (folder / "load.elt").write_text("import 'tables.elt'\n" + "".join(steps))
    eltc.rows(folder / "load.elt", folder / "warehouse")
    return folder / "warehouse"


def queries_over(storage: str, eltc: Eltc, warehouse: Path) -> Path:
    """The job for tables in this format, which it first copies to a database of their own."""
    folder = warehouse.parent
    queries = (SOURCES / "queries.elt").read_text()
    if storage != "parquet":
        use = f"database as_{storage}\nuse as_{storage}\n"
        (folder / f"{storage}_tables.elt").write_text(use + DECLARATIONS.replace(FORMATS["parquet"], FORMATS[storage]))
        imports = f"import '{storage}_tables.elt'\n"
        steps = [f"create table as_{storage}.{t}\nmap {{ from {t} append as_{storage}.{t} }}\n" for t in TABLES]
        (folder / "copy.elt").write_text(
            f"import 'tables.elt'\n{imports}create database as_{storage}\n{''.join(steps)}"
        )
        eltc.rows(folder / "copy.elt", warehouse)
        queries = queries.replace("import 'tables.elt'\n", f"{imports}use as_{storage}\n")
    (folder / f"{storage}.elt").write_text(queries)
    return folder / f"{storage}.elt"


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(theirs, float):
        return ours is not None and math.isclose(ours, theirs, abs_tol=QUOTIENT_TOLERANCE)
    return bool(ours == (theirs if isinstance(theirs, int | Decimal | None) else str(theirs)))


def answers_fault(ours: list[Row], theirs: list[tuple[Any, ...]]) -> str:
    for row, peer in zip(ours, theirs, strict=False):
        if len(row) != len(peer) or not all(map(agree, row.values(), peer)):
            return f"{row}, and DuckDB gave {peer}"
    return "" if len(ours) == len(theirs) else f"{len(ours)} rows, and DuckDB gave {len(theirs)}"


def measure(eltc: Eltc) -> Iterator[Outcome]:
    duck = DuckDB()
    definitions, *queries = (SOURCES / "queries.sql").read_text().split("\n\n")
    rounds: dict[str, list[list[float]]] = {name: [] for name in ["DuckDB", *FORMATS]}
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = filled_warehouse(eltc, Path(scratch))
        jobs = {storage: queries_over(storage, eltc, warehouse) for storage in FORMATS}
        for table in TABLES:
            duck.view(table, Path(scratch, f"{table}.parquet"))
        duck.rows(definitions)
        for turn in range(ROUNDS):
            answers, seconds = duck.timed(queries)
            rounds["DuckDB"].append(seconds)
            for storage, job in jobs.items():
                rows, seconds = timed_steps(eltc, job, warehouse)
                rounds[storage].append(seconds)
                if turn == 0:
                    yield Outcome(f"the answers over {storage} are DuckDB's", answers_fault(rows, answers))

    best = {name: fastest(times) for name, times in rounds.items()}
    total = {name: sum(times) for name, times in best.items()}
    print(f"| TPC-H, best of {ROUNDS}, ms | {' | '.join(best)} |\n|---|{'--:|' * len(best)}")
    for label, times in [*enumerate(zip(*best.values(), strict=True), 1), ("all", tuple(total.values()))]:
        print(f"| {label} | {' | '.join(f'{time * 1000:.0f}' for time in times)} |")
    # A query that DuckDB plans badly, as it does the fifth, would hide a loss in all the others.
    fair = [(ours, theirs) for ours, theirs in zip(best["parquet"], best["DuckDB"], strict=True) if theirs < 3 * ours]
    ratio = sum(ours for ours, _ in fair) / sum(theirs for _, theirs in fair)
    print(f"Parquet takes {ratio:.2f} times DuckDB's time, in the {len(fair)} queries that DuckDB plans well.")
    yield goal("Parquet takes at most 1.3 times DuckDB's time", ratio <= 1.3)
    yield goal("ORC takes at most 1.5 times Parquet's time", total["orc"] <= 1.5 * total["parquet"])
    yield goal("text takes at most 3 times Parquet's time", total["text"] <= 3 * total["parquet"])
