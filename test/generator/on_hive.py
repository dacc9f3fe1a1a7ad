"""Runs the compiled scripts of generated jobs on real Hive 4, which must give the rows of a local run at -O0."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from generator.campaign import generator
from harness.outcome import Outcome
from harness.program import Eltc, Failed
from harness.rows import to_json
from lab.server import hive
from lab.session import HiveError, Session

CHECK_FAILS = Counter(["a check fails"])


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--port", type=int, help="of a running server")


def local_rows(eltc: Eltc, job: Path) -> Counter[str]:
    try:
        return Counter(map(to_json, eltc.rows(job, job.with_name("warehouse"), "-O0")))
    except Failed as failure:
        if "[check-failed]" in str(failure):
            return CHECK_FAILS
        raise


def hive_rows(script: str, port: int, database: str) -> Counter[str]:
    with closing(Session(port)) as session:
        try:
            return Counter(map(to_json, session.printed_by(f"use {database};\n{script}")))
        except HiveError as error:
            if "ASSERT_TRUE(): assertion failed" in str(error):
                return CHECK_FAILS
            raise


def fault(eltc: Eltc, job: Path, port: int, database: str) -> str:
    try:
        script = eltc.call("compile", job)
        got, want = hive_rows(script, port, database), local_rows(eltc, job)
    except (Failed, HiveError) as error:
        return f"{job.read_text()}\n{str(error)[:500]}\n...{str(error)[-2000:]}"
    if got == want:
        return ""
    return f"{job.read_text()}\n{script}\nonly on Hive: {dict(got - want)}\nonly here: {dict(want - got)}"


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as scratch, hive(4, options.port) as port, closing(Session(port)) as session:
        generator(eltc, "--first", options.first, "--count", options.count, "--write", scratch)
        for tables in sorted(Path(scratch).glob("*/tables.elt"), key=lambda path: int(path.parent.name)):
            database = f"generated_{os.urandom(6).hex()}"
            session.printed_by(f"create database {database}; use {database};\n{eltc.call('compile', tables)}")
            eltc.rows(tables, tables.with_name("warehouse"))
            for job in sorted(tables.parent.glob("[0-9]*.elt"), key=lambda path: int(path.stem)):
                yield Outcome(f"seed {job.stem}", fault(eltc, job, port, database))
            session.rows(f"drop database {database} cascade")
