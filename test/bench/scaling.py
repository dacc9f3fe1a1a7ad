"""Compiles a job of many maps beside SQLGlot and PRQL's Python package, each as one process.

The work is unequal in the peers' favour: SQLGlot prints no DDL, and PRQL has no schema and writes no INSERT.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import sales
from bench.method import Command, compilers_compared, goal
from harness.outcome import Outcome
from harness.places import pip_packages
from harness.program import Eltc

MAPS = 1_000
ROUNDS = 5
SQLGLOT = ["sqlglot==30.30.0", "sqlglotc==30.30.0"]
PRQL = ["prqlc==0.13.14"]

SQLGLOT_PROGRAM = """
import sqlglot
from sqlglot.optimizer import optimize

assert sqlglot.parser.__file__.endswith(".so"), "this is not the compiled SQLGlot"
schema = sqlglot.MappingSchema(dialect="hive")
for statement in sqlglot.parse(text, dialect="hive"):
    if isinstance(statement, sqlglot.exp.Create):
        columns = statement.find_all(sqlglot.exp.ColumnDef)
        schema.add_table(statement.find(sqlglot.exp.Table), {column.name: column.kind for column in columns})
    else:
        statement.set("expression", optimize(statement.expression, schema, dialect="hive"))
        print(statement.sql("hive", copy=False, pretty=True))
"""
PRQL_PROGRAM = """
import prqlc

for query in text.split("\\n\\n"):
    print(prqlc.compile(query))
"""


def python(packages: Path, program: str, source: Path) -> Command:
    """The program finds the source in `text`."""
    start = "import sys; sys.path.insert(0, sys.argv[1]); text = open(sys.argv[2]).read()"
    return [sys.executable, "-c", start + program, packages, source]


def measure(eltc: Eltc) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:

        def file(name: str, text: str) -> Path:
            Path(scratch, name).write_text(text)
            return Path(scratch, name)

        job: Command = [eltc.path, "compile", file("job.elt", sales.job(MAPS))]
        tenfold: Command = [eltc.path, "compile", file("tenfold.elt", sales.job(10 * MAPS))]
        script, queries = file("job.hql", sales.hiveql(MAPS)), file("job.prql", sales.prql(MAPS))
        ours, larger, sqlglot, prql = compilers_compared(
            {
                "eltc": (job, MAPS),
                "eltc, ten times the job": (tenfold, 10 * MAPS),
                ", ".join(SQLGLOT): (python(pip_packages("sqlglot", SQLGLOT), SQLGLOT_PROGRAM, script), MAPS),
                ", ".join(PRQL): (python(pip_packages("prqlc-python", PRQL), PRQL_PROGRAM, queries), MAPS),
            },
            ROUNDS,
        )
    yield goal("compile is 20 times as fast as SQLGlot", 20 * ours.seconds <= sqlglot.seconds)
    yield goal("compile is 5 times as fast as PRQL", 5 * ours.seconds <= prql.seconds)
    yield goal("compile needs under 150 MB", ours.megabytes < 150)
    yield goal("ten times the job takes at most 12 times the time", larger.seconds <= 12 * ours.seconds)
    yield goal("ten times the job takes at most 12 times the memory", larger.megabytes <= 12 * ours.megabytes)
