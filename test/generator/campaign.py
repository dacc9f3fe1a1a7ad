"""Runs generated jobs optimized and at -O0, and sees that they catch each planted, unsound rule."""

import re
import subprocess
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from harness.outcome import CannotRun, Outcome
from harness.places import CORES
from harness.program import Eltc

#: A planted rule is caught within this many jobs.
PATIENCE = 5000
#: The most characters that a shrunk job may have, without its tables.
SMALL = 200


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="where to start, or to go on")
    parser.add_argument("--count", type=int, default=3000)


def generator(eltc: Eltc, *arguments: object) -> subprocess.CompletedProcess[str]:
    program = eltc.build / "bin/eltc-generator"
    if not program.exists():
        raise CannotRun(f"{program} is not built")
    return subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=False)


def agreement(eltc: Eltc, options: Namespace) -> Outcome:
    done = generator(eltc, "--first", options.first, "--count", options.count)
    if not done.returncode:
        print(done.stdout, end="")
    return Outcome("the optimizer keeps the rows", f"{done.stdout}status {done.returncode}" if done.returncode else "")


def catch(eltc: Eltc, rule: str) -> Outcome:
    said = generator(eltc, "--plant", rule, "--count", PATIENCE, "--whole").stdout
    return Outcome(f"{rule} is caught", "" if re.match(r"seed \d+ gives other rows", said) else said or "it crashed")


def shrinking(eltc: Eltc) -> Outcome:
    said = generator(eltc, "--plant", "condition-into-preserved-side", "--count", PATIENCE).stdout
    job = re.search(r"(?ms)^map \{\n.*^At -O0", said)
    return Outcome(
        "a failure shrinks", "" if job and "left join" in job[0] and len(job[0]) <= SMALL else said or "none"
    )


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    catches = [partial(catch, eltc, rule) for rule in generator(eltc, "--rules").stdout.split()]
    with ThreadPoolExecutor(CORES) as pool:
        yield from pool.map(
            lambda test: test(), [partial(agreement, eltc, options), partial(shrinking, eltc), *catches]
        )
