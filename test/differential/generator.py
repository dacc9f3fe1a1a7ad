"""Makes well-typed calls from the function records, out of columns, literals and calls that are known to be right."""

import re
from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

from conformance.answers import Shape
from differential import pools
from differential.pools import CAST_TARGETS, COLUMNS, LITERALS, POOLS, SIZES, SMALL, Term, columns, words
from differential.records import CONVERTIBLE, INTEGERS, NUMBERS, SCALARS, TEMPORALS, TEXTS, Overload, Parameter, kind_of

MAX_DEPTH = 3
LEAVES = [*COLUMNS.values(), *LITERALS]
NULL = Term("null", "void")
INFIX = {"and", "or", "div", "like", "rlike", "regexp"}
PREFIX = {"not": "not ", "negative": "-", "positive": "+", "~": "~"}
PARTITIONS = ["", "partition by bo ", "partition by j "]
FRAMES = [
    "",
    " rows between 2 preceding and 1 following",
    " rows between 3 preceding and 2 preceding",
    " rows between current row and unbounded following",
    " rows between unbounded preceding and unbounded following",
    " range between 4 preceding and 2 following",
]
#: Their answer does not depend on the order of rows that tie.
RANKINGS = {"rank", "dense_rank", "percent_rank", "cume_dist"}
ONLY_GROUPED = {"percentile_cont", "percentile_disc", "regr_avgx", "regr_avgy"}


@dataclass(frozen=True)
class Case:
    overload: Overload
    text: str
    shape: Shape
    arguments: list[Term]

    def on_rows(self, ids: list[int]) -> "Case":
        return replace(
            self,
            text=f"if(id in ({', '.join(map(str, ids))}), {self.text}, null)",
            arguments=[COLUMNS["id"], *self.arguments],
        )


def is_operator(function: str) -> bool:
    return function in INFIX or not function[0].isalpha()


def type_arguments(type_name: str) -> list[str]:
    """An array's element, or a map's key and value."""
    inner = type_name.partition("<")[2][:-1]
    return re.split(r",(?!\d)", inner, maxsplit=1) if type_name.startswith("map") else [inner]


class Proven:
    """The calls whose answer was exactly Hive's. Later calls nest them, so one that differs has no part that does.

    They lie on a ring, by their checksums. So a few more or fewer leave most draws as they were, and Hive's answers to
    an earlier campaign stay of use.
    """

    def __init__(self) -> None:
        self.rings: dict[str, list[Term]] = defaultdict(list)

    def add(self, case: Case, type_name: str) -> None:
        depth = 1 + max((argument.depth for argument in case.arguments), default=0)
        if case.shape is Shape.SCALAR and depth < MAX_DEPTH:
            text = case.text if re.match(rf"{re.escape(case.overload.function)}\(", case.text) else f"({case.text})"
            constant = all(argument.constant for argument in case.arguments)
            insort(self.rings[kind_of(type_name)], Term(text, type_name, constant, depth), key=self.place)

    def after(self, place: int, kind: str, fits: Callable[[Term], bool]) -> Term | None:
        ring = self.rings[kind]
        start = bisect(ring, place, key=self.place)
        return next(filter(fits, ring[start:] + ring[:start]), None)

    @staticmethod
    def place(term: Term) -> int:
        return crc32(term.text.encode())


@dataclass(frozen=True)
class Window:
    """The calls of one query share their partitioning and order, since each other one costs Hive a stage."""

    partition: str
    ranking: str

    @classmethod
    def draw(cls, random: Random) -> "Window":
        return cls(random.choice(PARTITIONS), random.choice(["j", "u desc", "n nulls first", "due"]))


class Generator:
    """Makes one call."""

    def __init__(self, random: Random, proven: Proven, window: Window) -> None:
        self.random, self.proven, self.window = random, proven, window

    def case(self, overload: Overload) -> Case:
        is_over_window = overload.kind == "aggregate" and self.chance(0.2) and overload.function not in ONLY_GROUPED
        shape = Shape.WINDOW if is_over_window else Shape(overload.kind)
        if written := self.special_form(overload.function):
            return Case(overload, written[0], shape, written[1])
        arguments = self.arguments(overload)
        text = self.spell(overload, [argument.text for argument in arguments], shape)
        if shape is Shape.WINDOW:
            order = self.window.ranking if overload.function in RANKINGS else "id"
            frame = self.random.choice(FRAMES) if overload.kind == "aggregate" or "_value" in overload.function else ""
            text += f" over ({self.window.partition}order by {order}{frame})"
        if shape is Shape.TABLE:
            text += " as " + ", ".join(f"c{n}" for n in range(width(overload.function, arguments)))
        return Case(overload, text, shape, arguments)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, kinds: tuple[str, ...], constant: bool = False, fits: Callable[[Term], bool] = bool) -> Term:
        """A term of one of the kinds. Each kind is as likely as the next, however many columns it has."""
        for kind in self.random.sample(kinds, len(kinds)):
            place = self.random.getrandbits(32)
            if not constant and self.chance(0.3) and (nested := self.proven.after(place, kind, fits)):
                return nested
            leaves = [t for t in LEAVES if t.kind == kind and fits(t)]
            literal = constant or self.chance(0.25)
            if choices := [t for t in leaves if t.constant == literal] or [t for t in leaves if t.constant]:
                return self.random.choice(choices)
        return NULL

    def like(self, type_name: str, constant: bool = False) -> Term:
        """A term that goes with the type: mostly of that type, else of a kind that Hive converts to or from it."""
        kind = kind_of(type_name)
        if kind in SCALARS:
            group = next((group for group in (NUMBERS, TEXTS, TEMPORALS[:2]) if kind in group), (kind,))
            return self.pick(group if self.chance(0.5) else (kind,), constant)
        return self.pick((kind,), constant, lambda term: term.type == type_name)

    def arguments(self, overload: Overload) -> list[Term]:
        parameters: list[Parameter] = []
        for parameter in overload.parameters:
            if parameter.optional and self.chance(0.4):
                break
            parameters += [parameter] * (self.random.randint(1, 3) if parameter.repeated else 1)
        chosen: list[Term] = []
        # The type that a letter, or a wide pattern such as `scalar`, first stood for.
        bound: dict[str, str] = {}
        for position, parameter in enumerate(parameters, 1):
            names = [f"{overload.function}.{position}", f"{overload.function}.{parameter.name}"]
            term = self.from_pool(names, parameter) or self.argument(parameter, bound)
            bound.setdefault(parameter.pattern, term.type)
            if "<" in parameter.pattern and "<" in term.type:
                for letter, type_name in zip(
                    type_arguments(parameter.pattern), type_arguments(term.type), strict=False
                ):
                    bound.setdefault(letter, type_name)
            chosen.append(term)
        return chosen

    def from_pool(self, names: list[str], parameter: Parameter) -> Term | None:
        def usable(pool: list[Term]) -> list[Term]:
            kinds = (*parameter.kinds, *CONVERTIBLE.get(parameter.pattern, ()))
            return [term for term in pool if term.kind in kinds and (term.constant or not parameter.constant)]

        fitting = (usable(pool) for key, pool in POOLS.items() if any(re.fullmatch(key, name) for name in names))
        pool = next(filter(None, fitting), [])
        if SIZES.fullmatch(names[0]) and set(parameter.kinds) & set(NUMBERS):
            sizes = pools.ints(2, 3, 5, 12) if pools.COUNTS.fullmatch(names[0]) and self.chance(0.9) else SMALL
            small = self.random.choice([term for term in sizes if term.constant or not parameter.constant])
            narrow = parameter.kinds[0] if "int" not in parameter.kinds and parameter.kinds[0] in INTEGERS else ""
            return Term(f"cast({small.text} as {narrow})", narrow, small.constant) if narrow else small
        if not pool or self.chance(0.1):
            return None
        first, second = self.random.choice(pool), self.random.choice(pool)
        if (
            first.constant
            and first.type == second.type
            and not parameter.constant
            and self.chance(0.15)
            and first != second
        ):
            return Term(f"if(id < 10, {first.text}, {second.text})", first.type, constant=False)
        return first

    def argument(self, parameter: Parameter, bound: dict[str, str]) -> Term:
        pattern, kinds = parameter.pattern, parameter.kinds
        if self.chance(0.02):
            return NULL
        if pattern in bound and (pattern.isupper() or "<" in pattern or (len(kinds) > 8 and self.chance(0.85))):
            return self.like(bound[pattern], parameter.constant)
        if "<" in pattern:
            shape = re.sub("[TKV]", ".*", re.escape(pattern))
            return self.pick(kinds, parameter.constant, lambda term: bool(re.fullmatch(shape, term.type)))
        if pattern in CONVERTIBLE and self.chance(0.2):
            kinds = CONVERTIBLE[pattern]
        elif len(kinds) > 8 and self.chance(0.7):
            kinds = tuple(kind for kind in kinds if kind in (*NUMBERS, *TEXTS, "date", "timestamp"))
        elif "string" in kinds and set(kinds) <= set(TEXTS) and self.chance(0.5):
            kinds = ("string",)
        return self.pick(kinds, parameter.constant)

    def special_form(self, function: str) -> tuple[str, list[Term]] | None:
        """The text and the arguments of a call whose rules a signature cannot tell."""
        if function == "cast":
            value = self.pick((*SCALARS, *TEXTS, "string", "string", "decimal", "double"))
            targets = [target for target in CAST_TARGETS if self.chance(0.03) or can_cast(value.kind, kind_of(target))]
            return f"cast({value.text} as {self.random.choice(targets)})", [value]
        if function == ".":
            record = self.random.choice(columns("st sts"))
            return f"{record.text}.{self.random.choice('ab')}", [record]
        if function == "in" and self.chance(0.15):
            return self.tuple_form()
        if function in ("cast_format", "internal_interval") or (
            function.endswith("unix_timestamp") and self.chance(0.3)
        ):
            return self.time_form(function)
        if function not in ("when", "if", "map", "named_struct", "stack"):
            return None
        first = self.pick((*NUMBERS, *TEXTS, "boolean", "date", "timestamp"))
        a, b, c = first, self.like(first.type), self.like(first.type)
        if function == "map":
            x, y = (self.random.choice([*columns("t u"), *words("a b")]) for _ in range(2))
            return f"map({x.text}, {a.text}, {y.text}, {b.text})", [x, y, a, b]
        if function == "if":
            condition = self.pick(("boolean",))
            return f"if({condition.text}, {a.text}, {b.text})", [condition, a, b]
        if function == "named_struct":
            return f"named_struct('a', {a.text}, 'B', {b.text})", [a, b]
        if function == "stack":
            # Over text, Hive fails on a bare column here.
            value = self.like(a.type, constant=True)
            return f"stack(2, {value.text}, id * 2, {value.text}) as c0, c1", [value]
        otherwise = self.random.choice(["", f" else {c.text}"])
        if self.chance(0.3):
            subject = self.pick((*NUMBERS, *TEXTS, "date"))
            x, y = self.like(subject.type), self.like(subject.type)
        else:
            subject, x, y = Term("", ""), self.pick(("boolean",)), self.pick(("boolean",))
        text = f"case {subject.text} when {x.text} then {a.text} when {y.text} then {b.text}{otherwise} end"
        return text.replace("case  ", "case ", 1), [subject, x, y, a, b, c]

    def tuple_form(self) -> tuple[str, list[Term]]:
        fields = self.random.sample(columns("ti i j k b u t dt"), 2)
        items = [[self.pick((f.kind,), self.chance(0.9)) for f in fields] for _ in range(self.random.randint(1, 3))]
        value, *options = (f"({first.text}, {second.text})" for first, second in [fields, *items])
        return f"{value} {self.random.choice(['', 'not '])}in ({', '.join(options)})", fields

    def time_form(self, function: str) -> tuple[str, list[Term]]:
        choose = self.random.choice
        if function == "internal_interval":
            amount = choose(columns("i j ti n p b") + words("1-2 -0-11 +5 1.5 x") + pools.strings("1 2:3:4.5"))
            unit = choose(["year", "month", "day", "hour", "minute", "second"])
            return f"interval ({amount.text}) {unit}", [amount]
        # Text that a pattern wrote is read back, mostly by the same pattern.
        time = choose(columns("dt due ts seen"))
        patterns = pools.SQL_PATTERNS if function == "cast_format" else pools.WHOLE_PATTERNS
        written = choose(patterns).text
        read = choose(patterns).text if self.chance(0.25) else written
        if function != "cast_format":
            return f"{function}(date_format({time.text}, {written}), {read})", [time]
        text = f"cast({time.text} as {choose(['string', 'string', 'varchar(12)', 'char(12)'])} format {written})"
        if self.chance(0.6):
            text = f"cast({'ds' if self.chance(0.2) else text} as {choose(['date', 'timestamp'])} format {read})"
        return text, [time]

    def spell(self, overload: Overload, operands: list[str], shape: Shape) -> str:
        function = overload.function
        negation = "not " if self.chance(0.25) else ""
        match function, operands:
            case "in", [value, *options]:
                return f"{value} {negation}in ({', '.join(options)})"
            case "between", [value, low, high]:
                return f"{value} {negation}between {low} and {high}"
            case "index", [collection, key]:
                return f"{collection}[{key}]"
            case "isnull" | "isnotnull", [value]:
                return f"{value} is {'not ' * (function == 'isnotnull')}null"
            case "likeany" | "likeall", [value, *patterns]:
                return f"{value} like {function.removeprefix('like')} ({', '.join(patterns)})"
            case "count", []:
                return "count(*)"
            case "count" | "sum" | "avg", _ if shape is Shape.AGGREGATE and (len(operands) > 1 or self.chance(0.15)):
                return f"{function}(distinct {', '.join(operands)})"
            case _, [operand] if function in PREFIX:
                return PREFIX[function] + operand
            case _ if is_operator(function):
                return f" {function} ".join(operands)
        names = [function, function, *(alias for alias in overload.aliases if not is_operator(alias))]
        return f"{self.random.choice(names)}({', '.join(operands)})"


def can_cast(source: str, target: str) -> bool:
    groups = [("boolean", *NUMBERS), TEMPORALS]
    return source in TEXTS or target in TEXTS or source == target or any({source, target} <= set(g) for g in groups)


def width(function: str, arguments: list[Term]) -> int:
    """How many columns a table function makes."""
    if function in ("json_tuple", "parse_url_tuple"):
        return len(arguments) - 1
    if function == "explode":
        return 2 if arguments[0].kind == "map" else 1
    if function == "inline":
        return arguments[0].type.count(":") or 1
    return 2 if function == "posexplode" else len(arguments)
