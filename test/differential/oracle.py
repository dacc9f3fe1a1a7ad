"""Real Hive 4's answers over the table of awkward values."""

import re
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import batched
from queue import Queue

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
SESSIONS = 3


class Way(StrEnum):
    """How Hive is asked."""

    TOGETHER = "together"
    #: Hive lets some expressions disturb their neighbours, so only this answer can tell against eltc.
    ALONE = "alone"
    OVER_ORC = "over ORC"
    #: Without the cost-based planner, which rewrites some expressions wrongly.
    UNPLANNED = "unplanned"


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

    def keep(self, answers: dict[str, Answer]) -> None:
        with self.database:
            rows = [(question, to_json(asdict(answer))) for question, answer in answers.items()]
            self.database.executemany("replace into answers values (?, ?)", rows)


class Oracle:
    def __init__(self, port: int | None, memory: Memory, resources: ExitStack) -> None:
        self.port, self.memory, self.resources = port, memory, resources
        self.workers = resources.enter_context(ThreadPoolExecutor(SESSIONS))
        self.queries = 0

    @cached_property
    def idle_sessions(self) -> Queue[Session]:
        """Hive is not started until there is a new question."""
        port = self.resources.enter_context(hive(4, self.port))
        sessions: Queue[Session] = Queue()
        for _ in range(SESSIONS):
            sessions.put(with_values(self.resources.enter_context(closing(Session(port)))))
        return sessions

    def answers(self, expressions: list[str], shape: Shape, way: Way = Way.TOGETHER) -> list[Answer]:
        def recall(expression: str) -> Answer | None:
            alone = self.memory.recall(f"{Way.ALONE} {shape} {expression}") if way is Way.TOGETHER else None
            return alone or self.memory.recall(f"{way} {shape} {expression}")

        if new := [expression for expression in expressions if not recall(expression)]:
            size = BATCH if way is Way.TOGETHER and shape is not Shape.TABLE else 1
            learn = partial(self._learn, self.idle_sessions, shape, way)
            for learnt in self.workers.map(learn, batched(new, size, strict=False)):
                self.memory.keep(learnt)
        return [answer for answer in map(recall, expressions) if answer]

    def verdict(self, expression: str, shape: Shape) -> Verdict:
        [text], [orc] = self.answers([expression], shape, Way.ALONE), self.answers([expression], shape, Way.OVER_ORC)
        if not difference(orc, text):
            return Verdict(text, [], False)
        comparable = not (text.error or orc.error) and (text.type, len(text.rows)) == (orc.type, len(orc.rows))
        return Verdict(text, differing_rows(orc, text) if comparable else [], not comparable)

    def _learn(self, idle: Queue[Session], shape: Shape, way: Way, batch: tuple[str, ...]) -> dict[str, Answer]:
        learnt: dict[str, Answer] = {}

        def ask_and_note(expressions: list[str], shape: Shape) -> list[Answer]:
            own_way = Way.ALONE if way is Way.TOGETHER and len(expressions) == 1 else way
            answers = ask(session, expressions, shape, own_way)
            self.queries += 1
            if len(answers) == len(expressions):
                learnt.update(zip((f"{own_way} {shape} {e}" for e in expressions), answers, strict=True))
            return answers

        session = idle.get()
        try:
            bisected(list(batch), shape, ask_and_note)
        finally:
            idle.put(session)
        return learnt


def with_values(session: Session) -> Session:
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


def ask(session: Session, expressions: list[str], shape: Shape, way: Way) -> list[Answer]:
    view = ""
    if shape is Shape.TABLE:
        view, row = lateral_view(expressions[0])
        expressions = [row]
    items = ["id"] * (shape is not Shape.AGGREGATE)
    items += [f"({e}) as r{k}, typeof({e}) as t{k}" for k, e in enumerate(expressions)]
    session.rows(f"set hive.cbo.enable={way is not Way.UNPLANNED}".lower())
    # An expression that Hive's planner gives up on would send all the others to the older planner too.
    session.rows(f"set hive.cbo.fallback.strategy={'NEVER' if way is Way.TOGETHER else 'CONSERVATIVE'}")
    try:
        rows = session.rows(f"select {', '.join(items)} from {'v_orc' if way is Way.OVER_ORC else 'v'} {view}")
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
