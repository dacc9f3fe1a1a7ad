"""Compares local runs with real Hive 4, on expressions generated from the function records.

One that differs is skipped only if Hive's own answer depends on the storage format, if eltc names a limit of local
runs, or if test/differential/known.py explains it.
"""

import re
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from random import Random
from zlib import crc32

from conformance.answers import Answer, LocalTable, Shape, difference
from differential.generator import Case, Generator, Proven, Window, is_operator
from differential.known import hides_a_value, known_difference, misleads_planner
from differential.oracle import Oracle, Way, oracle
from differential.pools import ROW_IDS, VALUES
from differential.records import Overload, local_overloads
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import DOUBLE_TOLERANCE, same

#: Of a round, in which each signature has its turns.
PARTS = 4
#: They need a query of a certain form, or tell of the clock or the server.
NOT_EXPRESSIONS = re.compile(r"(grouping|version|current_\w+|logged_in_user)\(.*|unix_timestamp\(\)")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=int, default=1000, help="of expressions")
    add(
        "--only", metavar="REGEX", help="the functions whose whole name it matches, or the families that it is found in"
    )
    add("--port", type=int, help="of a running Hive 4")
    add("--fresh", action="store_true", help="ask Hive again for what it answered in earlier runs")


def is_chosen(overload: Overload, only: str | None) -> bool:
    if only is None or any(re.fullmatch(only, name) for name in (overload.function, *overload.aliases)):
        return True
    return bool(re.search(rf"(?i)\b(?:{only})\b", overload.family))


def turns(overload: Overload) -> int:
    """Its turns in a round. One signature of an operator stands for many types; all but scalars cost Hive a job."""
    if overload.kind != "scalar":
        return 1
    wide = is_operator(overload.function) or overload.function in ("when", "in", "between", "if", "coalesce")
    return 40 if overload.function == "cast" else 4 if wide else 2


def batches(overloads: list[Overload], seed: int, total: int, proven: Proven) -> Iterator[list[Case]]:
    """Distinct cases, a shape at a time. A batch is made when the one before has been judged, so as to build on it.

    Each case has a seed of its own, so a change to one function leaves the calls of the others as they were.
    """
    slots = [(overload, turn) for overload in overloads for turn in range(turns(overload))]
    seen: set[str] = set()
    for number in range(total):
        window = Window.draw(Random(f"{seed} {number}"))
        randoms = [(overload, Random(f"{seed} {number} {overload} {turn}")) for overload, turn in slots]
        waiting: dict[Shape, list[Case]] = defaultdict(list)
        for part in range(PARTS):
            for overload, random in randoms:
                if crc32(str(overload).encode()) % PARTS != part or len(seen) == total:
                    continue
                case = Generator(random, proven, window).case(overload)
                if case.text not in seen:
                    seen.add(case.text)
                    waiting[case.shape].append(case)
            if Shape.SCALAR in waiting:
                yield waiting.pop(Shape.SCALAR)
        yield from waiting.values()
        if len(seen) == total:
            return


class Campaign:
    def __init__(self, local: LocalTable, hive: Oracle) -> None:
        self.local, self.hive = local, hive
        self.proven = Proven()
        self.covered: set[Overload] = set()
        self.tally: Counter[str] = Counter()
        self.limits: Counter[str] = Counter()

    def judge_batch(self, cases: list[Case], is_retry: bool = False) -> Iterator[Outcome]:
        shape, texts = cases[0].shape, [case.text for case in cases]
        ours = dict(zip(texts, self.local.answers(texts, shape), strict=True))
        limited = {text for text, got in ours.items() if "[local-limit]" in got.error}
        # What eltc could not answer would most likely spoil Hive's batch.
        answered = [text for text, got in ours.items() if not got.error]
        theirs = dict(zip(answered, self.hive.answers(answered, shape), strict=True))
        doubtful = [t for t, got in ours.items() if t not in limited and (got.error or difference(got, theirs[t]))]
        theirs |= zip(doubtful, self.hive.answers(doubtful, shape, Way.ALONE), strict=True)
        for case in cases:
            if case.text in limited:
                self.limits[re.sub(r"-?\d[\d:., -]*", "N ", ours[case.text].error)] += 1
                yield self.set_aside(case, "refused as a limit of local runs")
            else:
                yield self.judge(case, ours[case.text], theirs[case.text])
        stopped = [case for case in cases if case.text in limited or "[step-failed]" in ours[case.text].error]
        if shape is Shape.SCALAR and not is_retry and (narrowed := self.without_failing_rows(stopped)):
            yield from self.judge_batch(narrowed, is_retry=True)

    def without_failing_rows(self, cases: list[Case]) -> list[Case]:
        """One row that stops a query would otherwise leave the other rows untried."""
        varying = [case for case in cases if not all(argument.constant for argument in case.arguments)]
        trials = self.local.answers([case.on_rows([n]).text for case in varying for n in ROW_IDS], Shape.SCALAR)
        narrowed = []
        for case, own in zip(varying, batched(trials, len(ROW_IDS), strict=True), strict=True):
            if ids := [n for n, trial in zip(ROW_IDS, own, strict=True) if not trial.error]:
                narrowed.append(case.on_rows(ids))
        return narrowed

    def judge(self, case: Case, got: Answer, want: Answer) -> Outcome:
        if difference(got, want):
            if reason := known_difference(case.text, got, want):
                return self.set_aside(case, reason)
            if misleads_planner(case.text):
                [unplanned] = self.hive.answers([case.text], case.shape, Way.UNPLANNED)
                if same(got.rows, unplanned.rows, DOUBLE_TOLERANCE) and got.type == want.type:
                    return self.set_aside(case, "agree with Hive only when its planner, which errs on them, is off")
            verdict = self.hive.verdict(case.text, case.shape)
            fault = difference(got, want, verdict.unsettled_rows)
            if got.crashed or (fault and not verdict.is_wholly_unsettled):
                self.tally["differ"] += 1
                return Outcome(case.text, fault)
            return self.set_aside(case, "differ only where Hive's answers over text and ORC differ")
        self.tally["are refused or fail in both" if got.error else "agree in type and value"] += 1
        if any(value is not None for value in got.rows):
            self.covered.add(case.overload)
            if same(got.rows, want.rows) and not hides_a_value(case.text, want):
                self.proven.add(case, got.type)
        return Outcome(case.text)

    def set_aside(self, case: Case, reason: str) -> Outcome:
        self.tally[reason] += 1
        return Outcome(case.text, skipped=True)

    def report(self, overloads: list[Overload]) -> None:
        for what, count in self.tally.most_common():
            print(f"{count:6} {what}")
        for limit, count in self.limits.most_common():
            print(f"{count:10} {limit}")
        kernels = [overload for overload in overloads if overload.has_kernel]
        missed = [str(overload) for overload in kernels if overload not in self.covered]
        print(f"{len(kernels) - len(missed)} of {len(kernels)} deterministic kernels gave Hive's values, not all NULL")
        print(f"Hive ran {self.hive.queries} queries")
        if missed:
            print("Not covered:", "; ".join(missed))


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    overloads = [
        o for o in local_overloads(eltc) if not NOT_EXPRESSIONS.fullmatch(str(o)) and is_chosen(o, options.only)
    ]
    with tempfile.TemporaryDirectory() as scratch, oracle(options.port, options.fresh) as hive:
        campaign = Campaign(LocalTable(eltc, VALUES, Path(scratch), "--threads", "1"), hive)
        for batch in batches(overloads, options.seed, options.count, campaign.proven):
            yield from campaign.judge_batch(batch)
    campaign.report(overloads)
