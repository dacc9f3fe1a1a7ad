"""Asks real Hive 4 for expressions, and keeps its answers as conformance cases, which need no server.

The columns are those of test/conformance/recorded/values.elt. An expression that is there already is asked anew.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from conformance.answers import Shape
from differential.oracle import oracle
from differential.pools import VALUES
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import Row, parse_rows, to_json


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("family", help="names the file, test/conformance/recorded/FAMILY.jsonl")
    add(
        "expressions",
        nargs="*",
        help="by default, the lines of standard input; a table function as `explode(m) as x, y`",
    )
    add("--aggregate", action="store_true", help="they are aggregates over the whole table")
    add("--port", type=int, help="of a running Hive 4")


def shape_of(expression: str) -> Shape:
    if re.search(r"\) as \w+(, \w+)*$", expression):
        return Shape.TABLE
    return Shape.WINDOW if re.search(r"\bover \(", expression) else Shape.SCALAR


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    path = VALUES / f"{options.family}.jsonl"
    cases = {case["expr"]: case for case in parse_rows(path.read_text() if path.exists() else "")}
    with oracle(options.port, is_fresh=True) as hive:
        for expression in options.expressions or filter(None, map(str.strip, sys.stdin)):
            shape = Shape.AGGREGATE if options.aggregate else shape_of(expression)
            verdict = hive.verdict(expression, shape)
            answer = verdict.answer
            if verdict.is_wholly_unsettled:
                yield Outcome(expression, "not recorded: Hive's whole answer depends on the storage format")
                continue
            case: Row = {"group": shape.value, "expr": expression}
            case |= {"refused": answer.error} if answer.error else {"type": answer.type, "rows": answer.rows}
            if verdict.unsettled_rows:
                case["unsettled"] = verdict.unsettled_rows
            cases[expression] = case
            path.write_text("".join(f"{to_json(case)}\n" for case in cases.values()))
            print(to_json(case))
            yield Outcome(expression)
