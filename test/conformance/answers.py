"""An expression's answer over a table of values: how eltc is asked for it, and how two of them are compared."""

import re
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import batched, groupby, repeat
from pathlib import Path
from threading import get_ident
from typing import Any

from harness.outcome import CannotRun
from harness.program import Eltc, Failed
from harness.rows import DOUBLE_TOLERANCE, FLOAT_TOLERANCE, Row, parse_rows, same, to_json

PROCESSES = 3
#: In expressions. A smaller one would spend its time starting.
SMALLEST_JOB = 40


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
        self.eltc, self.scratch = eltc, scratch
        self.flags = ["--warehouse", str(scratch / "warehouse"), "--format", "json", "--diagnostics", "json", *flags]
        self.declaration = (folder / "values.elt").read_text()
        (scratch / "values.txt").write_bytes((folder / "values.txt").read_bytes())
        _, errors = self._run(["create or replace table v load local 'values.txt' overwrite v"])
        if errors:
            raise CannotRun(f"eltc cannot load {folder / 'values.txt'}: {errors[0]}")

    def answers(self, expressions: list[str], shape: Shape) -> list[Answer]:
        with ThreadPoolExecutor(PROCESSES) as pool:
            parts = batched(expressions, max(len(expressions) // PROCESSES + 1, SMALLEST_JOB), strict=False)
            return [answer for part in pool.map(self._answers, parts, repeat(shape)) for answer in part]

    def _answers(self, expressions: Sequence[str], shape: Shape) -> list[Answer]:
        """Each has a step of its own. The job runs again for those that an error kept it from reaching."""
        found: dict[str, Answer] = {}
        while waiting := [expression for expression in expressions if expression not in found]:
            try:
                rows, errors = self._run([self._step(k, expression, shape) for k, expression in enumerate(waiting)])
            except Failed as failure:
                if len(waiting) == 1:
                    found[waiting[0]] = Answer(error=str(failure)[:300], crashed=True)
                else:
                    for half in batched(waiting, (len(waiting) + 1) // 2, strict=False):
                        found |= zip(half, self._answers(half, shape), strict=True)
                continue
            printed = {k: list(own) for k, own in groupby(rows, lambda row: row["step"])}
            for k, expression in enumerate(waiting):
                if k in errors:
                    found[expression] = Answer(error=errors[k])
                elif k in printed or len(waiting) == 1:
                    [found[expression]] = split_answers(printed.get(k, []), 1, shape)
            if waiting[0] not in found and not errors:
                [found[waiting[0]]] = self._answers(waiting[:1], shape)
        return [found[expression] for expression in expressions]

    @staticmethod
    def _step(number: int, expression: str, shape: Shape) -> str:
        view = ""
        if shape is Shape.TABLE:
            view, expression = lateral_view(expression)
        items = f"step = {number}, r0 = ({expression}), t0 = typeof({expression})"
        stage = f"group {{ {items} }}" if shape is Shape.AGGREGATE else f"select id, {items}"
        return f"try map {{ from v {view} {stage} print }}"

    def _run(self, steps: list[str]) -> tuple[list[Row], dict[int, str]]:
        """All the rows, and the first error of each step that has one."""
        job = self.scratch / f"job-{get_ident()}.elt"
        job.write_text(self.declaration + "\n".join(steps))
        done = self.eltc.attempt("run", job, *self.flags)
        first_line = self.declaration.count("\n") + 1
        try:
            errors = {
                found["line"] - first_line: f"{found['message']} [{found['kind']}]"
                for found in reversed(parse_rows(done.stderr))
                if found["severity"] == "error" or found["kind"] == "step-failed"
            }
            return parse_rows(done.stdout), errors
        except (ValueError, TypeError):
            raise Failed(f"broken JSON, or an error without a place: {done.stderr}", orderly=False) from None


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
