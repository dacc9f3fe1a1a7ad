"""Real Hive 4's answers over the table of awkward values."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from conformance.answers import Answer, Shape, bisected, difference, differing_rows, lateral_view, split_answers
from differential.pools import VALUES
from harness.outcome import CannotRun
from harness.places import digest, locked
from lab.server import hive
from lab.session import HiveError, Session

SETTINGS = [
    "hive.vectorized.execution.enabled=false",
    "hive.fetch.task.conversion=more",
    "hive.compute.query.using.stats=false",
    "hive.variable.substitute=false",
]


@dataclass(frozen=True)
class Verdict:
    """Hive's answer over text, and what of it changes when the table is ORC."""

    answer: Answer
    unsettled_rows: list[int]
    is_wholly_unsettled: bool


class Oracle:
    def __init__(self, session: Session) -> None:
        self.session = session
        for setting in SETTINGS:
            session.rows(f"set {setting}")
        declaration, data = (VALUES / "values.elt").read_text(), (VALUES / "values.txt").read_bytes()
        self.row_count = data.count(b"\n")
        # Named after its content, so that a server that stays up is filled once.
        database = f"values_{digest(declaration.encode(), data)[:12]}"
        with locked(database):
            session.printed_by(f"create database if not exists {database}; use {database}")
            if not session.rows("show tables 'v_orc'"):
                session.printed_by(
                    f"drop table if exists v; create {declaration};"
                    f"load data local inpath '{VALUES / 'values.txt'}' overwrite into table v;"
                    "create table v_orc stored as orc as select * from v"
                )

    def answers(self, expressions: list[str], shape: Shape) -> list[Answer]:
        return bisected(expressions, shape, self._ask)

    def verdict(self, expression: str, shape: Shape) -> Verdict:
        """Asks for the expression alone, since Hive lets some expressions disturb their neighbours."""
        [text], [orc] = self._ask([expression], shape), self._ask([expression], shape, "v_orc")
        if not difference(orc, text):
            return Verdict(text, [], False)
        comparable = not (text.error or orc.error) and (text.type, len(text.rows)) == (orc.type, len(orc.rows))
        return Verdict(text, differing_rows(orc, text) if comparable else [], not comparable)

    def _ask(self, expressions: list[str], shape: Shape, table: str = "v") -> list[Answer]:
        view = ""
        if shape is Shape.TABLE:
            view, row = lateral_view(expressions[0])
            expressions = [row]
        items = [f"({e}) as r{k}, typeof({e}) as t{k}" for k, e in enumerate(expressions)]
        try:
            rows = self.session.rows(
                f"select {'id, ' * (shape is not Shape.AGGREGATE)}{', '.join(items)} from {table} {view}"
            )
        except HiveError as error:
            return [Answer(error=gist(str(error)))]
        if shape is Shape.SCALAR and len(rows) != self.row_count:
            raise CannotRun(f"Hive read {len(rows)} of {self.row_count} rows; restart it")
        return split_answers(rows, len(expressions), shape)


def gist(message: str) -> str:
    """The first line of an error, without the exceptions that wrap it or the ids of this run."""
    if causes := re.findall(r"Caused by: (.*)", message):
        message = causes[-1]
    noise = r"Error while compiling statement: |FAILED: |(?:java\.io\.IO|[\w.]+\.Hive)Exception: |(?i:line) \d+:-?\d+ "
    return re.sub(noise, "", message.partition("\n")[0])[:160]


@contextmanager
def oracle(port: int | None) -> Iterator[Oracle]:
    with hive(4, port) as open_port, closing(Session(open_port)) as session:
        yield Oracle(session)
