"""Holds local runs, optimized and at -O0, against the answers that real Hive gave."""

import re
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from difflib import unified_diff
from itertools import groupby
from pathlib import Path

from conformance.answers import Answer, LocalTable, Shape, difference
from harness.outcome import Outcome
from harness.places import ROOT
from harness.program import Eltc, Failed
from harness.rows import Row, parse_rows, rows_fault

HERE = Path(__file__).resolve().parent


def add_arguments(parser: ArgumentParser) -> None:
    help_text = "the cases in whose name it is found: `jobs/prospects`, `recorded/strings`, `substr`"
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help=help_text)


def recorded_jobs(folder: Path) -> dict[Path, list[Row]]:
    """Each NAME.elt below the folder that has its rows in a NAME.jsonl."""
    jobs = [job for job in sorted(folder.rglob("*.elt")) if job.with_suffix(".jsonl").exists()]
    return {job: parse_rows(job.with_suffix(".jsonl").read_text()) for job in jobs}


def job_name(job: Path) -> str:
    return f"{job.parent.name}/{job.stem}"


def job_fault(eltc: Eltc, job: Path, want: list[Row], flags: list[str]) -> str:
    with tempfile.TemporaryDirectory() as warehouse:
        try:
            return rows_fault(eltc.rows(job, Path(warehouse), *flags), want)
        except Failed as failure:
            return str(failure)


def round_trip_fault(eltc: Eltc, job: Path, flags: list[str]) -> str:
    """The job's printed IR must parse back, and print the same."""
    with tempfile.NamedTemporaryFile("r", suffix=".ir") as file:
        try:
            printed = eltc.call("compile", job, "--emit", "ir", *flags)
            Path(file.name).write_text(printed)
            again = eltc.call("opt", file.name)
        except Failed as failure:
            return str(failure)
    return "\n".join(unified_diff(printed.splitlines(), again.splitlines(), lineterm=""))


def shape_of(case: Row) -> Shape:
    return Shape(case["group"]) if case["group"] in Shape else Shape.SCALAR


def replay_expressions(eltc: Eltc, folder: Path, only: re.Pattern[str], flags: list[str]) -> Iterator[tuple[str, str]]:
    named = [
        (f"{folder.name}/{path.stem} {case['group']} {case['expr']}", case)
        for path in sorted(folder.glob("*.jsonl"))
        for case in parse_rows(path.read_text())
    ]

    with tempfile.TemporaryDirectory() as scratch:
        table = LocalTable(eltc, folder, Path(scratch), *flags)
        chosen = sorted((entry for entry in named if only.search(entry[0])), key=lambda entry: shape_of(entry[1]))
        for shape, entries in groupby(chosen, lambda entry: shape_of(entry[1])):
            names, cases = zip(*entries, strict=True)
            for name, case, got in zip(names, cases, table.answers([c["expr"] for c in cases], shape), strict=True):
                hive = Answer(error=case["refused"]) if "refused" in case else Answer(case["type"], case["rows"])
                yield name, difference(got, hive, case.get("unsettled", ()))


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    for flags in ([], ["-O0"]):
        for job, rows in (recorded_jobs(HERE) | recorded_jobs(ROOT / "examples")).items():
            if options.only.search(job_name(job)):
                yield Outcome(" ".join([job_name(job), *flags]), job_fault(eltc, job, rows, flags))
                yield Outcome(" ".join([job_name(job), "as IR", *flags]), round_trip_fault(eltc, job, flags))
        for values in sorted(HERE.glob("*/values.elt")):
            for name, fault in replay_expressions(eltc, values.parent, options.only, flags):
                yield Outcome(" ".join([name, *flags]), fault)
