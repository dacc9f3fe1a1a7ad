"""What a part of ./check reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    name: str
    #: What is wrong; empty if it passed.
    fault: str = ""
    #: It could not be judged. The part says why.
    skipped: bool = False


class CannotRun(Exception):
    """A part lacks something that it needs. That counts as a failure."""
