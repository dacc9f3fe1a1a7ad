"""Compares local runs with real Hive 4, on expressions generated from the function records.

An expression is skipped only if Hive's own answer depends on the storage format, or eltc names a limit of local runs.
"""

import re
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from conformance.answers import Answer, LocalTable, Shape, difference
from differential.generator import Case, Generator, is_operator
from differential.oracle import Oracle, oracle
from differential.pools import VALUES
from differential.records import Overload, local_overloads
from harness.outcome import Outcome
from harness.program import Eltc
from harness.rows import same

BATCH = 30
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


def batches(overloads: list[Overload], count: int, generator: Generator) -> Iterator[list[Case]]:
    """Distinct cases, a shape at a time. A batch is made when the one before has been judged, so as to build on it."""
    one_round = [overload for overload in overloads for _ in range(turns(overload))]
    waiting: dict[Shape, list[Case]] = defaultdict(list)
    seen: set[str] = set()
    idle_rounds = 0
    while len(seen) < count and idle_rounds < 20:
        idle_rounds += 1
        for overload in generator.random.sample(one_round, len(one_round)):
            case = generator.case(overload)
            if case.text in seen or len(seen) == count:
                continue
            idle_rounds = 0
            seen.add(case.text)
            waiting[case.shape].append(case)
            if len(waiting[case.shape]) == BATCH:
                yield waiting.pop(case.shape)
                if case.shape is Shape.WINDOW:
                    generator.new_window()
    yield from waiting.values()


class Campaign:
    def __init__(self, local: LocalTable, hive: Oracle, generator: Generator) -> None:
        self.local, self.hive, self.generator = local, hive, generator
        self.covered: set[Overload] = set()
        self.tally: Counter[str] = Counter()
        self.limits: Counter[str] = Counter()

    def judge_batch(self, cases: list[Case]) -> Iterator[Outcome]:
        shape = cases[0].shape
        ours = dict(zip((case.text for case in cases), self.local.answers([c.text for c in cases], shape), strict=True))
        # What eltc could not answer would most likely spoil Hive's batch.
        answered = [text for text, answer in ours.items() if not answer.error]
        theirs = dict(zip(answered, self.hive.answers(answered, shape), strict=True))
        for case in cases:
            got = ours[case.text]
            if "[local-limit]" in got.error and not got.crashed:
                self.limits[re.sub(r"-?\d[\d:. -]*", "N ", got.error)] += 1
                yield self.set_aside(case, "refused as a limit of local runs")
            else:
                yield self.judge(case, got, theirs.get(case.text) or self.hive.answers([case.text], shape)[0])

    def judge(self, case: Case, got: Answer, want: Answer) -> Outcome:
        if difference(got, want):
            verdict = self.hive.verdict(case.text, case.shape)
            want = verdict.answer
            fault = difference(got, want, verdict.unsettled_rows)
            if got.crashed or (fault and not verdict.is_wholly_unsettled):
                self.tally["differ"] += 1
                return Outcome(case.text, fault)
            if difference(got, want):
                return self.set_aside(case, "differ only where Hive's answers over text and ORC differ")
        self.tally["are refused or fail in both" if got.error else "agree in type and value"] += 1
        if any(value is not None for value in got.rows):
            self.covered.add(case.overload)
            if same(got.rows, want.rows):
                self.generator.learn(case, got.type)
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
        if missed:
            print("Not covered:", "; ".join(missed))


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    overloads = [
        o for o in local_overloads(eltc) if not NOT_EXPRESSIONS.fullmatch(str(o)) and is_chosen(o, options.only)
    ]
    generator = Generator(options.seed)
    with tempfile.TemporaryDirectory() as scratch, oracle(options.port) as hive:
        campaign = Campaign(LocalTable(eltc, VALUES, Path(scratch)), hive, generator)
        for batch in batches(overloads, options.count, generator):
            yield from campaign.judge_batch(batch)
    campaign.report(overloads)
