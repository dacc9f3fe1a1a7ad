"""Real Hive 4's answers over the table of awkward values."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import batched

from conformance.answers import Answer, Shape, bisected, difference, differing_rows, lateral_view, split_answers
from differential.pools import ROW_IDS, VALUES
from harness.outcome import CannotRun
from harness.places import CACHE, ROOT, digest, locked
from harness.rows import parse_value, to_json
from lab.server import hive
from lab.session import HiveError, Session

SETTINGS = [
    "hive.vectorized.execution.enabled=false",
    "hive.fetch.task.conversion=more",
    "hive.compute.query.using.stats=false",
    "hive.variable.substitute=false",
]
DECLARATION, DATA = (VALUES / "values.elt").read_bytes(), (VALUES / "values.txt").read_bytes()
#: A longer query takes Hive longer for each expression.
BATCH = 40


class Way(StrEnum):
    """How Hive is asked."""

    TOGETHER = "together"
    #: Hive lets some expressions disturb their neighbours, so only this answer can tell against eltc.
    ALONE = "alone"
    OVER_ORC = "over ORC"


@dataclass(frozen=True)
class Verdict:
    """Hive's answer over text, and what of it changes when the table is ORC."""

    answer: Answer
    unsettled_rows: list[int]
    is_wholly_unsettled: bool


class Memory:
    """Earlier answers, in a file named after all that they depend on."""

    def __init__(self, is_fresh: bool) -> None:
        server = (ROOT / "test/lab/hive4/pom.xml").read_bytes()
        CACHE.mkdir(parents=True, exist_ok=True)
        name = f"answers-{digest(server, DECLARATION, DATA, *map(str.encode, SETTINGS))[:12]}.sqlite"
        self.database = sqlite3.connect(":memory:" if is_fresh else CACHE / name, timeout=60)
        self.database.execute("pragma synchronous = off")
        self.database.execute("create table if not exists answers (question primary key, answer)")

    def recall(self, question: str) -> Answer | None:
        found = self.database.execute("select answer from answers where question = ?", [question]).fetchone()
        return Answer(**parse_value(found[0])) if found else None

    def keep(self, question: str, answer: Answer) -> None:
        with self.database:
            self.database.execute("replace into answers values (?, ?)", [question, to_json(asdict(answer))])


class Oracle:
    def __init__(self, port: int | None, memory: Memory, resources: ExitStack) -> None:
        self.port, self.memory, self.resources = port, memory, resources
        self.statements = 0

    @cached_property
    def session(self) -> Session:
        """Hive is not started until there is a new question."""
        session = self.resources.enter_context(closing(Session(self.resources.enter_context(hive(4, self.port)))))
        for setting in SETTINGS:
            session.rows(f"set {setting}")
        # Named after its content, so that a server that stays up is filled once.
        database = f"values_{digest(DECLARATION, DATA)[:12]}"
        with locked(database):
            session.printed_by(f"create database if not exists {database}; use {database}")
            if not session.rows("show tables 'v_orc'"):
                session.printed_by(
                    f"drop table if exists v; create {DECLARATION.decode()};"
                    f"load data local inpath '{VALUES / 'values.txt'}' overwrite into table v;"
                    "create table v_orc stored as orc as select * from v"
                )
        return session

    def answers(self, expressions: list[str], shape: Shape, way: Way = Way.TOGETHER) -> list[Answer]:
        def recall(expression: str) -> Answer | None:
            alone = self.memory.recall(f"{Way.ALONE} {shape} {expression}") if way is Way.TOGETHER else None
            return alone or self.memory.recall(f"{way} {shape} {expression}")

        new = [expression for expression in expressions if not recall(expression)]
        for batch in batched(new, BATCH if way is Way.TOGETHER else 1, strict=False):
            bisected(list(batch), shape, partial(self._learn, way))
        return [answer for answer in map(recall, expressions) if answer]

    def verdict(self, expression: str, shape: Shape) -> Verdict:
        [text], [orc] = self.answers([expression], shape, Way.ALONE), self.answers([expression], shape, Way.OVER_ORC)
        if not difference(orc, text):
            return Verdict(text, [], False)
        comparable = not (text.error or orc.error) and (text.type, len(text.rows)) == (orc.type, len(orc.rows))
        return Verdict(text, differing_rows(orc, text) if comparable else [], not comparable)

    def _learn(self, way: Way, expressions: list[str], shape: Shape) -> list[Answer]:
        if way is Way.TOGETHER and len(expressions) == 1:
            way = Way.ALONE
        answers = self._ask(expressions, shape, way)
        if len(answers) == len(expressions):
            for expression, answer in zip(expressions, answers, strict=True):
                self.memory.keep(f"{way} {shape} {expression}", answer)
        return answers

    def _ask(self, expressions: list[str], shape: Shape, way: Way) -> list[Answer]:
        view = ""
        if shape is Shape.TABLE:
            view, row = lateral_view(expressions[0])
            expressions = [row]
        items = ["id"] * (shape is not Shape.AGGREGATE)
        items += [f"({e}) as r{k}, typeof({e}) as t{k}" for k, e in enumerate(expressions)]
        # An expression that Hive's planner gives up on would send all the others to the older planner too.
        self.session.rows(f"set hive.cbo.fallback.strategy={'NEVER' if way is Way.TOGETHER else 'CONSERVATIVE'}")
        self.statements += 1
        try:
            rows = self.session.rows(f"select {', '.join(items)} from {'v_orc' if way is Way.OVER_ORC else 'v'} {view}")
        except HiveError as error:
            return [Answer(error=gist(str(error)))]
        if shape is Shape.SCALAR and len(rows) != len(ROW_IDS):
            raise CannotRun(f"Hive read only {len(rows)} rows; restart it")
        return split_answers(rows, len(expressions), shape)


def gist(message: str) -> str:
    """The first line of an error, without the exceptions that wrap it or the ids of this run."""
    if causes := re.findall(r"Caused by: (.*)", message):
        message = causes[-1]
    noise = r"Error while compiling statement: |FAILED: |(?:java\.io\.IO|[\w.]+\.Hive)Exception: |(?i:line) \d+:-?\d+ "
    return re.sub(noise, "", message.partition("\n")[0])[:160] or "no message"


@contextmanager
def oracle(port: int | None, is_fresh: bool) -> Iterator[Oracle]:
    """`is_fresh` leaves the answers of earlier runs aside."""
    memory = Memory(is_fresh)
    with closing(memory.database), ExitStack() as resources:
        yield Oracle(port, memory, resources)
