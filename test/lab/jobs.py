"""Runs the compiled script of each conformance job and example on real Hive 4, 3 and 2."""

import os
import re
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from conformance.replay import job_name, recorded_jobs
from harness.outcome import CannotRun, Outcome
from harness.places import ROOT
from harness.program import Eltc, Failed
from harness.rows import Row, rows_fault
from lab.server import hive
from lab.session import HiveError, Session

VERSIONS = [4, 3, 2]
#: How many jobs an older target may refuse, for a feature that no rewrite can supply.
MOST_REFUSALS = 3


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--hive", type=int, nargs="+", choices=VERSIONS, default=VERSIONS, help="the major versions")
    add("--only", type=re.compile, default="", metavar="REGEX", help="the jobs in whose name it is found")
    add("--port", type=int, help="of a running server of the one version given")


def jobs_for(eltc: Eltc, version: int, only: re.Pattern[str]) -> Iterator[tuple[Path, list[Row]]]:
    """Each job with its rows. Hive 4 wrote the data in `files`, and an example's rows are those of its local run."""
    recorded = recorded_jobs(ROOT / "test/conformance" / ("" if version == 4 else "jobs"))
    recorded |= recorded_jobs(ROOT / "examples")
    yield from ((job, rows) for job, rows in recorded.items() if only.search(job_name(job)))
    for job in sorted(ROOT.glob("examples/*/job.elt")):
        if job not in recorded and only.search(job_name(job)):
            with tempfile.TemporaryDirectory() as warehouse:
                yield job, eltc.rows(job, Path(warehouse))


def script_fault(port: int, script: str, want: list[Row]) -> str:
    """Each script has a session and a database of its own, so that none inherits a setting or a table."""
    database = f"lab_{os.urandom(6).hex()}"
    with closing(Session(port)) as session:
        try:
            return rows_fault(session.printed_by(f"create database {database}; use {database};\n{script}"), want)
        except HiveError as error:
            return str(error)
        finally:
            session.rows(f"drop database if exists {database} cascade")


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    if options.port and len(options.hive) > 1:
        raise CannotRun("--port needs --hive, with the server's version")
    for version in options.hive:
        refusals = 0
        with hive(version, options.port) as port:
            for job, rows in jobs_for(eltc, version, options.only):
                name = f"{job_name(job)} on Hive {version}"
                try:
                    script = eltc.call("compile", job, "--target", f"hive{version}")
                except Failed as failure:
                    names_version = version != 4 and failure.orderly and re.search(f"(?i)hive ?{version}", str(failure))
                    refusals += bool(names_version)
                    if names_version and refusals <= MOST_REFUSALS:
                        print(f"{name} is refused: {failure}")
                        yield Outcome(name, skipped=True)
                    else:
                        yield Outcome(name, str(failure))
                else:
                    yield Outcome(name, script_fault(port, script, rows))
