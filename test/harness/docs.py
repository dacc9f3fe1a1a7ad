"""Compiles the `elt` blocks of README.md and docs/, and compares the HiveQL that is shown for them."""

import re
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from harness.diagnostics import kinds_in
from harness.outcome import Outcome
from harness.places import ROOT
from harness.program import Eltc, Failed

BLOCK = re.compile(r"(?ms)^```(\w+) ?([^\n]*)\n(.*?)^```$")


def excerpt_fault(shown: str, whole: str, name: str) -> str:
    """A line `-- ...` stands for any lines."""
    pieces = (re.escape(piece.strip("\n")) for piece in re.split(r"(?m)^ *-- \.\.\.$", shown))
    return "" if re.fullmatch(".*".join(pieces), whole.strip("\n"), re.DOTALL) else f"{name} reads:\n{whole}"


def example_fault(eltc: Eltc, job: Path, mark: str, syntax_kinds: set[str]) -> str:
    try:
        eltc.call("check", job)
    except Failed as failure:
        breaks_syntax = any(f"[{kind}]" in str(failure) for kind in syntax_kinds)
        is_expected = mark == "wrong" or (mark == "fragment" and not breaks_syntax)
        return "" if failure.orderly and is_expected else str(failure)
    return "it is marked as wrong, and compiles" if mark == "wrong" else ""


def script_fault(eltc: Eltc, job: Path, shown: str) -> str:
    try:
        return excerpt_fault(shown, eltc.call("compile", job).replace(f"{job.parent}/", ""), "the script")
    except Failed as failure:
        return str(failure)


def check_page(eltc: Eltc, page: Path, scratch: Path, syntax_kinds: set[str]) -> Iterator[Outcome]:
    text = page.read_text()
    job, so_far = scratch / "job.elt", ""
    for block in BLOCK.finditer(text):
        language, mark, code = block.groups()
        place = f"{page.relative_to(ROOT)}:{text.count('\n', 0, block.start()) + 1}"
        if language == "sql" and (mark == "compiled" or page.name == "README.md"):
            yield Outcome(place, script_fault(eltc, job, code))
        elif language == "elt" and (ROOT / mark).is_file():
            job = ROOT / mark
            so_far = job.read_text()
            yield Outcome(place, excerpt_fault(code, so_far, mark) or example_fault(eltc, job, "", syntax_kinds))
        elif language == "elt" and mark in ("", "continued", "fragment", "wrong"):
            if mark in ("", "continued"):
                code = so_far = so_far + code if mark else code
            job = scratch / "job.elt"
            job.write_text(code)
            yield Outcome(place, example_fault(eltc, job, mark, syntax_kinds))
        elif language == "elt":
            yield Outcome(place, f"`{mark}` is neither a file nor a mark that docs/contributing.md lists")


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    syntax_kinds = set(kinds_in(["frontend/parse"]))
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        with tempfile.TemporaryDirectory() as scratch:
            yield from check_page(eltc, page, Path(scratch), syntax_kinds)
