"""The literals that expressions are built from, and the arguments that mean something to a certain function."""

import re
from dataclasses import dataclass
from functools import cached_property

from differential.records import kind_of
from harness.places import ROOT

VALUES = ROOT / "test/conformance/recorded"


@dataclass(frozen=True)
class Term:
    """An expression that needs no parentheses to be an operand."""

    text: str
    type: str
    constant: bool = True
    depth: int = 0

    @cached_property
    def kind(self) -> str:
        return kind_of(self.type)


def read_columns() -> dict[str, Term]:
    declared = (VALUES / "values.elt").read_text().partition("(")[2].partition("\n)")[0]
    columns = (column.split() for column in re.split(r",\s+", declared))
    return {name: Term(name, type_name, constant=False) for name, type_name in columns}


COLUMNS = read_columns()


def columns(names: str) -> list[Term]:
    return [COLUMNS[name] for name in names.split()]


def typed(type_name: str, *texts: str) -> list[Term]:
    return [Term(f"({text})" if text.startswith(("-", "interval")) else text, type_name) for text in texts]


def ints(*numbers: int) -> list[Term]:
    return typed("int", *map(str, numbers))


def strings(*texts: str) -> list[Term]:
    escapes = {ord("\\"): "\\\\", ord("'"): "\\'", ord("\n"): "\\n", ord("\t"): "\\t"}
    return typed("string", *(f"'{text.translate(escapes)}'" for text in texts))


def words(text: str) -> list[Term]:
    return strings(*text.split())


LITERALS = [
    *typed("boolean", "true", "false"),
    *typed("tinyint", "0Y", "1Y", "-3Y", "127Y"),
    *typed("smallint", "2S", "-1S", "32767S"),
    *ints(0, 1, 2, 3, -1, -2, 7, 10, 100, 255, 2147483647, -2147483647),
    *typed("bigint", "0L", "3L", "-1L", "5000000000", "9223372036854775807L"),
    *typed("decimal(2,1)", "1.5", "-2.5"),
    *typed("decimal(1,0)", "1.0"),
    *typed("decimal(3,3)", "0.001", "0.125"),
    *typed("decimal(21,2)", "1234567890123456789.05"),
    *typed("float", "cast(0.1 as float)", "cast(-2.5 as float)"),
    *typed("double", "0.0D", "0.5D", "-1.5D", "2.0D", "1e10", "1e-7", "1e308"),
    *strings("", " ", "a", "b", "abc", "Hello World", "é日😀", "a\nb\t", "it's", ",", "12", "-1.5", "2024-02-29"),
    *typed("varchar(4)", "cast('ab ' as varchar(4))"),
    *typed("char(4)", "cast('ab' as char(4))"),
    *typed("binary", "cast('abc' as binary)", "unhex('00FF')"),
    *typed("date", "date '2024-02-29'", "date '1970-01-01'", "date '1500-03-01'"),
    *typed("timestamp", "timestamp '2024-03-10 02:30:00'", "timestamp '1969-07-20 20:17:40.25'"),
    Term("cast(seen as timestamp with local time zone)", "timestamp with local time zone", constant=False),
    *typed("interval_year_month", "interval '1' month", "interval '-1' year", "interval '1-11' year to month"),
    *typed("interval_day_time", "interval '1' day", "interval '-90' minute", "interval '1 2:3:4.5' day to second"),
    *typed("array<int>", "array(1, 2)", "array(2, null, 2)"),
    *typed("array<string>", "array('a', 'b')"),
    *typed("array<double>", "array(0.25D, 2.5D)"),
    *typed("map<string,int>", "map('a', 1, 'b', 2)"),
    *typed("struct<a:int,b:string>", "named_struct('a', 1, 'b', 'one')"),
]

CAST_TARGETS = [
    *"boolean tinyint smallint int bigint float double string string binary date timestamp".split(),
    *"decimal decimal(5,2) decimal(18,6) decimal(38,0) decimal(38,18) decimal(3,3) char(3) varchar(6)".split(),
    "timestamp with local time zone",
]

#: Where a large integer would have the server fill its memory or compute for hours. These take SMALL ones alone.
SIZES = re.compile(
    r"(repeat|[lr]pad|format_number|b?round|trunc|array_repeat|histogram_numeric)\.2|(space|stack|ntile|replicate_rows)\.1"
    r"|(lag|lead|nth_value)\.2|percentile_approx\.3|(context_)?ngrams\.[234]"
)
SMALL = [*ints(0, 1, 2, 3, 5, 12, -1, -2), *columns("j k")]
#: Of those, the ones that Hive refuses unless they are positive.
COUNTS = re.compile(r"(histogram_numeric|percentile_approx|(context_)?ngrams|ntile)\..*")
ROW_IDS = range(1, (VALUES / "values.txt").read_bytes().count(b"\n") + 1)

# An argument is mostly drawn from the first pool whose key matches `FUNCTION.NAME` or `FUNCTION.POSITION` (from 1),
# and that holds something of the parameter's type.
NUMBER_POOLS = {
    r"percentile.*\.2": typed("double", "0.0D", "0.25D", "0.5D", "0.9D", "1.0D")
    + typed("decimal(1,1)", "0.5", "0.1")
    + typed("array<double>", "array(0.25D, 0.9D)")
    + typed("array<decimal(2,2)>", "array(0.25, 0.9)", "array(0.5, 0.01, 0.75)"),
    r"conv\.[23]": ints(2, 8, 10, 16, 36, -10, -16, 1, 37),
    r"(asin|acos|factorial)\.1": columns("e p j"),
    r"shift.*\.2": ints(0, 1, 7, 31, 32, 33, 63, 64, -1) + columns("j i"),
    r"width_bucket\.4": ints(1, 4, 10) + columns("k"),
    r"format_number\.2": words("#,###.## 0.000 # 00.0% #.##E0"),
}

STRING_POOLS = {
    r"like.*\.2": strings("%", "", "a%", "%c", "%b%", "_", "a_c", r"%\%%", r"%\_%", "__%", "%日_", "a_b_", "%.%"),
    r"xpath.*\.1|.*\.xml": columns("xml"),
    r"xpath.*\.2": words("a/b a/b/text() //b a/b[2] a/b/@id sum(a/b) count(//b) a/c a a/b[@id='x'] a/b>1 //text()"),
    r"(get_json_object|json_tuple)\.1|.*\.json": columns("js"),
    r"get_json_object\.2": words("$ $.a $.b $.b.c $.list $.list[0] $.list[*] $.list[*].k $.list.k $[1].a $.A a $.x.y"),
    r"json_read\.1": strings('{"a":1,"b":"x"}', '{"A":"2.5","b":1e2}', '{"b":null}', "{}", " ", "null", "[1]"),
    r"json_read\.2": words("struct<a:int,b:string> map<string,string> map<string,double> struct<a:boolean,b:char(2)>"),
    r"json_tuple\..*": words("a b list A x"),
    r"parse_url.*\.1|.*\.url": columns("url"),
    r"parse_url\.3": words("q page x"),
    r"parse_url.*\..*": words("HOST PATH QUERY QUERY QUERY REF PROTOCOL AUTHORITY FILE USERINFO QUERY:q host"),
    r"regexp_replace\.3": strings("", "X", "$0$0", "[$0]", r"\$", "é"),
    r"regexp_extract\.3": ints(0, 0, 1, 1, 2),
    r"(rlike|regexp.*|split)\.2": words(
        r"b ^a c$ (\w+)\s(\w+) (a)|(b) [,&] \d+ (\p{L})(.) . \s* (?i)(h)(e) \b (a*)(b*?) \W (.)\1 (?<=a)(.)"
    )
    + strings("", " ", r"[^\x00-\x7F]"),
    r"(printf|format_string)\.1": strings("%s", "[%5s|%-5s]", "%d", "%05d", "%.2f", "%,d", "%x", "%e", "%b", "100%%"),
    r"mask\.[2-5]|mask_.*_n\.[3-6]": strings("U", "*", "#", "é", "") + ints(-1, 65),
    r"mask_.*_n\.2": ints(0, 1, 2, 5, 30, -1),
    r"aes_decrypt\.1": [Term(f"aes_encrypt({name}, '0123456789abcdef')", "binary", False) for name in ("s", "bin")],
    r"(instr|locate)\.[34]|substring_index\.3|elt\.1": SMALL,
    r"(instr|[lr]?trim|replace|translate)\.2|locate\.1": strings("a", "b", " ", "ab", "lo", "é😀", "") + columns("t"),
    r"str_to_map\.[23]": words(r", & = : \s b"),
    r"find_in_set\.2": strings("a,b,,c,", "apple,abc,l", "12,0") + columns("s"),
    r"sha2\.2": ints(0, 224, 256, 384, 512, 1),
    r"(en|de)code\.2|.*\.charset": words("UTF-8 US-ASCII ISO-8859-1 UTF-16 UTF-16BE UTF-16LE utf-8"),
    r"aes_.*\.2": strings("0123456789abcdef", "0123456789abcdef01234567", "short"),
    r"(unhex|unbase64|conv)\.1": columns("u num"),
    r".*\.(start|position|length|count|index|n)": SMALL + columns("i"),
    r".*\.(delimiter|separator)": strings(",", " ", "&", "=", "", "b") + columns("t"),
}

TIMES = [
    *columns("ds dt due ts seen") * 6,
    *strings(
        *"2024-02-29 2023-02-29 2024-1-5 24-01-05 0000-03-01 -0001-12-31 1582-10-10 1500-02-29 10000-01-01".split(),
        *"+10000-01-01 2024-13-01 2024-01-32 2024-01-01x 2024-01-011 2024/01/01 2024-01 2024-01-31T10:20".split(),
        *"2024-01-31T10:20:30Z 2024-01-31t10:20:30.5 2024-01-31T10:20:30+02:00 2024-01-31+02:00 1-1-1".split(),
        *("2024-01-31 10:20:30", "2024-01-31 24:00:00", "2024-01-31 25:00:00", "2024-01-31 10:20:60", "2024-01-31 10"),
        *("2024-01-31  10:20:30", "2024-01-31 1:2:3.4", "2024-01-31 10:20:30.", "2024-02-30 10:20:30 UTC"),
        *("2024-03-10 02:30:00 America/New_York", "2024-01-31 10:20:30+5:30", "2024-01-31 10:20:30 PST"),
    ),
    *typed("date", "date '1582-10-10'", "date '0001-01-01'", "date '1582-01-31'", "date '2020-12-31'"),
    *typed("timestamp", "timestamp '1969-12-31 23:59:59.9995'", "timestamp '2500-07-01 12:00:00'"),
    *typed("timestamp", "timestamp '2011-12-30 12:00:00'", "timestamp '1500-02-28 23:59:59.5'"),
    Term("cast(ds as varchar(30))", "varchar(30)", constant=False),
    Term("cast(ds as char(30))", "char(30)", constant=False),
    Term("cast(ts as timestamp with local time zone)", "timestamp with local time zone", constant=False),
]

#: For Java's DateTimeFormatter. These hold a whole date, so that what they write can be read.
WHOLE_PATTERNS = strings(
    *"yyyy-MM-dd yyyyMMdd dd/MM/yyyy yy-M-d yyMMdd uuuu-DDD yyyyDDD YYYY-ww-e yyyyMMddHHmmss yyyyMMddHHmm".split(),
    *"yyyy-MM-dd'T'HH:mm:ss yyyy-MM-dd'T'HH:mm:ss.SSSXXX yyyy-MM-dd'T'HH:mm:ssZ dd-MMM-yy Mdyyyy y.M.d.A".split(),
    *("yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd HH:mm:ss.SSS", "yyyy-MM-dd hh:mm", "M/d/y h:mm a", "EEE, d MMMM y"),
    *("yyyy-MM-dd kk", "yyyy-MM-dd[ HH:mm[:ss]]", "yyyy-MM-dd HH:mm z", "yyyy-MM-dd HH:mm VV", "G y QQQ M d K a"),
    *("yyyy-MM-dd HH:ss", "YYYY-MM-dd", "yyyy-MM-W-E", "ppd MMM yyyy", "yyyy-MM-dd HH:mm O", "uuuu-MM-dd N"),
)
LETTER_RUNS = [letter * count for letter in "GuyDMLdQqYwWEecFahKkHmsSAnNVzOXxZ" for count in (1, 2, 3, 4, 5)]
PATTERNS = WHOLE_PATTERNS * 3 + strings(*LETTER_RUNS, "", "yyyy-MM", "'o''clock' é", "''", "'open", "T", "#", "]")

#: For `cast(... format ...)`.
SQL_PATTERNS = strings(
    *"YYYY-MM-DD yyyymmdd DD/MM/RR yy.mm.dd y-ddd rrrr-mon-dd IYYY-IW-ID iy-iw-dy FXYYYY-FMMM-DD YYYY-MM".split(),
    *"YYYY-MM-DDTHH24:MI:SS.FF3Z yyyy-mm-dd;sssss YYYY-MM-DD-DD Q-W-WW-D FF-FF1-FF9 fm- x I.IYY.YYY".split(),
    *("YYYY-MM-DD HH24:MI:SS", "yyyy-mm-dd hh24:mi:ss.ff", "DD Month YYYY HH:MI AM", "fmdd FMMONTH yyyy hh12 p.m."),
    *("Day DAY fmday Dy Mon", 'YYYY "and" MM DD', "yyyy-mm-dd hh24:mi tzh:tzm", "YYYY-MM-DD HH24 AM", "FMHH24 FMSS"),
)

TIME_POOLS = {
    r"(from|to)_utc_timestamp\.2|.*\.zone": words(
        "UTC America/New_York Europe/Berlin Asia/Kolkata Australia/Lord_Howe Pacific/Apia PST EST GMT+8 +05:30 Nowhere"
        " Europe/London America/Sao_Paulo Asia/Tokyo America/Los_Angeles Australia/Sydney Europe/Dublin US/Central"
        " Africa/Casablanca Asia/Kathmandu Europe/Moscow europe/paris CET CST IST BST EST5EDT Etc/GMT+5 GMT-03:30"
        " GMT+0530 UTC+8"
    ),
    r"(from|to)_utc_timestamp\.(milli)?seconds": columns("secs i j e n p bo"),
    r"(date_format|from_unixtime|add_months)\.pattern": PATTERNS,
    r"(to_)?unix_timestamp\.2": WHOLE_PATTERNS,
    r"from_unixtime\.1": columns("secs secs i"),
    r"trunc\.2": words("MM MON MONTH Q QUARTER YY YYYY YEAR mm DD"),
    r"next_day\.2": words("MO tue Wednesday th FRI SU sat xx mond"),
    r"(date_add|date_sub|add_months)\.2": SMALL + columns("ti si"),
    r"(date.*|year|quarter|month.*|day.*|week.*|hour|minute|second|to_.*|last_day|next_day|add_months|trunc|floor_.*"
    r"|tumbling_window|.*_timestamp)\.(day|time|start|end|origin)": TIMES,
    r"array_slice\.[23]": ints(0, 0, 1, 1, 2, 3, -1) + columns("id"),
    r"index\.2": SMALL + words("a b abc"),
    r"(create|extract)_union\.tag": ints(0, 0, 1),
    r"extract_union\.1": [Term("create_union(id % 2, i, s)", "uniontype<int,string>", constant=False)],
    r"sort_array_by\.1": columns("sts"),
    r"inline\.1": [
        Term("array(named_struct('a', i, 'b', s), named_struct('a', j, 'b', t))", COLUMNS["sts"].type, False)
    ],
    r"(context_)?ngrams\.1": [
        Term("split(s, '')", "array<string>", constant=False),
        Term("sentences(s)", "array<array<string>>", constant=False),
    ],
    r"context_ngrams\.2": typed("array<string>", "array('a', null)", "array(null, 'b', null)"),
    r"sort_array_by\..*": words("a b a b B desc ASC"),
}

POOLS = NUMBER_POOLS | STRING_POOLS | TIME_POOLS
