"""Rows as `eltc run --format json` prints them. A number with a fraction is a Decimal, so that no digit is lost."""

import json
import math
from decimal import Decimal
from typing import Any

Row = dict[str, Any]

#: Java's mathematical functions may differ in the last digits from one machine to the next, and so may a sum.
DOUBLE_TOLERANCE = 1e-12
FLOAT_TOLERANCE = 1e-7


def parse_value(text: str) -> Any:
    return json.loads(text, parse_float=Decimal, parse_constant=str)


def parse_rows(text: str) -> list[Row]:
    return [parse_value(line) for line in text.split("\n") if line]


def to_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{to_json(key)}:{to_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(to_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)


def same(got: Any, want: Any, tolerance: float = 0) -> bool:
    if isinstance(want, dict):
        keys_fit = isinstance(got, dict) and got.keys() == want.keys()
        return keys_fit and all(same(got[key], want[key], tolerance) for key in want)
    if isinstance(want, list):
        length_fits = isinstance(got, list) and len(got) == len(want)
        return length_fits and all(same(g, w, tolerance) for g, w in zip(got, want, strict=True))
    if type(want) in (int, Decimal) and type(got) in (int, Decimal):
        if got == want:
            return math.copysign(1, got) == math.copysign(1, want)
        return tolerance > 0 and Decimal in (type(got), type(want)) and math.isclose(got, want, rel_tol=tolerance)
    return type(got) is type(want) and bool(got == want)


def rows_fault(got: list[Row], want: list[Row]) -> str:
    """How the rows of a job differ from the right ones; empty if they do not."""
    for number, (g, w) in enumerate(zip(got, want, strict=False), 1):
        if not same(g, w, DOUBLE_TOLERANCE):
            return f"row {number} is {to_json(g)}, and should be {to_json(w)}"
    return "" if len(got) == len(want) else f"{len(got)} rows, and should be {len(want)}"
