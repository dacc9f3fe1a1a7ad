"""The function records that `eltc functions` prints. ir/functions/Signature.h defines their notation."""

import json
import re
from dataclasses import dataclass

from harness.program import Eltc

INTEGERS = ("tinyint", "smallint", "int", "bigint")
NUMBERS = (*INTEGERS, "decimal", "float", "double")
TEXTS = ("string", "varchar", "char")
TEMPORALS = ("date", "timestamp", "timestamplocaltz")
INTERVALS = ("interval_year_month", "interval_day_time")
SCALARS = ("boolean", *NUMBERS, *TEXTS, "binary", *TEMPORALS, *INTERVALS)
FAMILIES = {
    "integer": INTEGERS,
    "floating": ("float", "double"),
    "number": NUMBERS,
    "text": TEXTS,
    "temporal": TEMPORALS,
    "interval": INTERVALS,
    "scalar": SCALARS,
    "any": (*SCALARS, "array", "map", "struct"),
}
#: Some of what Hive converts to a type by itself.
CONVERTIBLE = {
    "smallint": INTEGERS[:1],
    "int": INTEGERS[:2],
    "bigint": INTEGERS[:3],
    "float": INTEGERS,
    "double": (*NUMBERS, "string"),
    "string": (*NUMBERS, *TEXTS, "date", "timestamp"),
}


def kind_of(type_name: str) -> str:
    """A type without its arguments."""
    return re.split("[(<]", type_name)[0].replace("timestamp with local time zone", "timestamplocaltz")


@dataclass(frozen=True)
class Parameter:
    pattern: str
    name: str
    constant: bool
    optional: bool
    repeated: bool

    @classmethod
    def read(cls, text: str) -> "Parameter":
        words = re.sub(r" as \S+", "", text.strip("[].").removeprefix("const ")).split()
        return cls(words[0], "".join(words[1:]), "const " in text, text.startswith("["), "..." in text)

    @property
    def kinds(self) -> tuple[str, ...]:
        """What it takes as it is."""
        if self.pattern in ("T", "K", "V"):
            return FAMILIES["scalar" if self.pattern == "K" else "any"]
        return tuple(kind for name in self.pattern.split("|") for kind in FAMILIES.get(name, [kind_of(name)]))


@dataclass(frozen=True)
class Overload:
    function: str
    aliases: tuple[str, ...]
    kind: str
    family: str
    signature: str
    has_kernel: bool

    def __str__(self) -> str:
        return f"{self.function}{self.signature.partition(' -> ')[0]}"

    @property
    def parameters(self) -> list[Parameter]:
        return [Parameter.read(text) for text in self.signature[1:].partition(") -> ")[0].split(", ") if text]


def local_overloads(eltc: Eltc) -> list[Overload]:
    """Those that are deterministic and that a laptop computes, by a kernel or in the engine."""
    printed = eltc.call("functions", "--format", "json")
    records = json.loads(printed) if printed.startswith("[") else map(json.loads, printed.splitlines())
    return [
        Overload(r["name"], tuple(r["aliases"]), r["kind"].lower(), r["family"], o["signature"], o["kernel"])
        for r in records
        for o in r["overloads"]
        if r["deterministic"] and (o["kernel"] or "server" not in r["family"].lower())
    ]
