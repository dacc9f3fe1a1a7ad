"""An expression's answer over a table of values: how eltc is asked for it, and how two of them are compared."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from harness.outcome import CannotRun
from harness.program import Eltc, Failed
from harness.rows import DOUBLE_TOLERANCE, FLOAT_TOLERANCE, Row, same, to_json


class Shape(StrEnum):
    """Where an expression stands in its query."""

    SCALAR = "scalar"
    WINDOW = "window"
    AGGREGATE = "aggregate"
    #: `explode(m) as a, b`. Each row of its answer is a struct of the input row's id and those columns.
    TABLE = "table"


@dataclass(frozen=True)
class Answer:
    type: str = ""
    rows: list[Any] = field(default_factory=list)
    #: Why there are no rows: the query was refused, or it failed.
    error: str = ""
    crashed: bool = False


def lateral_view(expression: str) -> tuple[str, str]:
    """The clause for an expression of the shape TABLE, and the struct that holds one of its rows."""
    call, _, columns = expression.rpartition(" as ")
    return f"lateral view {call} lv as {columns}", f"struct(id, {columns})"


def split_answers(rows: list[Row], count: int, shape: Shape) -> list[Answer]:
    """Takes apart a result that holds the value of expression K as `rK`, and its type as `tK`."""
    if shape is not Shape.AGGREGATE:
        rows = sorted(rows, key=lambda row: row["id"])
    return [Answer(rows[0][f"t{k}"] if rows else "", [row[f"r{k}"] for row in rows]) for k in range(count)]


def bisected(expressions: list[str], shape: Shape, ask: Callable[[list[str], Shape], list[Answer]]) -> list[Answer]:
    """Asks for all at once. A query that fails has one answer, and is halved until that belongs to one expression."""
    if len(expressions) > 1 and shape is Shape.TABLE:
        return [ask([expression], shape)[0] for expression in expressions]
    answers = ask(expressions, shape) if expressions else []
    if len(answers) == len(expressions):
        return answers
    half = len(expressions) // 2
    return bisected(expressions[:half], shape, ask) + bisected(expressions[half:], shape, ask)


class LocalTable:
    """The table `v` of a folder's values.elt and values.txt, in a local warehouse."""

    def __init__(self, eltc: Eltc, folder: Path, scratch: Path, *flags: str) -> None:
        self.eltc, self.scratch, self.flags = eltc, scratch, flags
        self.declaration = (folder / "values.elt").read_text()
        (scratch / "values.txt").write_bytes((folder / "values.txt").read_bytes())
        try:
            self._run("create or replace table v\nload local 'values.txt' overwrite v")
        except Failed as failure:
            raise CannotRun(f"eltc cannot load {folder / 'values.txt'}: {failure}") from None

    def answers(self, expressions: list[str], shape: Shape) -> list[Answer]:
        return bisected(expressions, shape, self._ask)

    def _ask(self, expressions: list[str], shape: Shape) -> list[Answer]:
        view = ""
        if shape is Shape.TABLE:
            view, row = lateral_view(expressions[0])
            expressions = [row]
        items = ",\n".join(f"r{k} = ({e}),\nt{k} = typeof({e})" for k, e in enumerate(expressions))
        stage = f"group {{\n{items} }}" if shape is Shape.AGGREGATE else f"select id,\n{items}"
        try:
            return split_answers(self._run(f"map {{ from v {view} {stage} print }}"), len(expressions), shape)
        except Failed as failure:
            return [Answer(error=gist(str(failure)), crashed=not failure.orderly)]

    def _run(self, steps: str) -> list[Row]:
        job = self.scratch / "job.elt"
        job.write_text(f"{self.declaration}{steps}\n")
        return self.eltc.rows(job, self.scratch / "warehouse", *self.flags)


def gist(errors: str) -> str:
    first = re.search(r"(?<!internal )error: (.*)", errors)
    return first[1] if first else errors[:300]


def differing_rows(got: Answer, want: Answer) -> list[int]:
    """Counting from 1."""
    tolerance = FLOAT_TOLERANCE if "float" in want.type else DOUBLE_TOLERANCE if "double" in want.type else 0
    return [n for n, (g, w) in enumerate(zip(got.rows, want.rows, strict=True), 1) if not same(g, w, tolerance)]


def difference(got: Answer, hive: Answer, unsettled: Collection[int] = ()) -> str:
    """How eltc's answer departs from Hive's; empty if it does not."""
    if got.crashed:
        return f"eltc crashed: {got.error}"
    if hive.error:
        return "" if got.error else f"eltc answers, and Hive does not: {hive.error}"
    if got.error:
        return f"Hive answers, with a {hive.type}, and eltc does not: {got.error}"
    if got.type != hive.type:
        return f"its type is {got.type}, and Hive's is {hive.type}"
    if len(got.rows) != len(hive.rows):
        return f"{len(got.rows)} rows, and Hive gave {len(hive.rows)}"
    wrong = [n for n in differing_rows(got, hive) if n not in unsettled]
    shown = [
        f"row {n} is {to_json(got.rows[n - 1]):.120}, and Hive gave {to_json(hive.rows[n - 1]):.120}" for n in wrong
    ]
    return "\n".join(shown[:3] + [f"and so on, in {len(wrong)} rows"] * (len(wrong) > 3))
