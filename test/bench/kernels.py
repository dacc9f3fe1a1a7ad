"""Counts the values of common functions over one Parquet file, beside DuckDB's nearest built-ins.

Both read the file with the same reader, whose share the first lines of the table show.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.duck import DuckDB, fastest, timed_steps
from bench.method import goal
from harness.outcome import Outcome
from harness.program import Eltc

ROWS = 10_000_000
ROUNDS = 5
GOAL = 1.5

#: Each column's type, and its value in row `n`.
COLUMNS = {
    "i": ("int", "(hash(n) % 40000)::int"),
    "j": ("int", "(hash(n, 1) % 1000 + 1)::int"),
    "big": ("bigint", "(hash(n, 2) % 1000000000000)::bigint"),
    "x": ("double", "hash(n, 3) % 100000000 / 1000"),
    "price": ("decimal(12,2)", "(hash(n, 4) % 100000000 * 0.01)::decimal(12,2)"),
    "rate": ("decimal(4,2)", "(hash(n, 5) % 100 * 0.01)::decimal(4,2)"),
    "s": ("string", "' Order-' || hash(n, 6) % 1000000000 || '/North '"),
    "digits": ("string", "(hash(n, 7) % 1000000000)::varchar"),
    "d": ("date", "date '1990-01-01' + (hash(n, 8) % 20000)::int"),
    "written": ("string", "(date '1990-01-01' + (hash(n, 9) % 20000)::int)::varchar"),
    "ts": ("timestamp", "make_timestamp((hash(n, 10) % 1700000000 * 1000000)::bigint)"),
}
SCANS = ["i", "x", "price", "s", "ts"]
ALIKE = [
    *("i + j", "i * j", "big - i", "i / j", "i % j", "x * x + 1", "abs(x)", "sqrt(x)", "round(x, 2)", "floor(x)"),
    *("price + rate", "price * rate", "round(price, 1)", "cast(price as double)", "cast(digits as int)"),
    *("cast(big as string)", "length(s)", "upper(s)", "lower(s)", "trim(s)", "substr(s, 3, 8)", "instr(s, '/')"),
    *("replace(s, '-', '_')", "lpad(digits, 12, '0')", "s like '%77%'", "s like ' Order-1%'", "md5(s)"),
    *("concat_ws(',', s, digits)", "regexp_extract(s, '-([0-9]+)', 1)", "year(d)", "month(d)", "hour(ts)"),
    *("last_day(d)", "cast(ts as date)", "cast(written as date)", "cast(d as string)", "cast(ts as string)"),
]
#: DuckDB's spelling of each call.
CALLS = {call: call for call in SCANS + ALIKE} | {
    "concat(s, digits)": "s || digits",
    "split(s, '-')": "string_split(s, '-')",
    "s rlike '7[0-9]7'": "regexp_matches(s, '7[0-9]7')",
    "regexp_replace(s, '[0-9]+', '#')": "regexp_replace(s, '[0-9]+', '#', 'g')",
    "date_add(d, j)": "d + j",
    "datediff(d, date '2000-01-01')": "d - date '2000-01-01'",
    "add_months(d, 3)": "d + interval 3 month",
    "trunc(d, 'MM')": "date_trunc('month', d)",
    "date_format(ts, 'yyyy-MM-dd HH')": "strftime(ts, '%Y-%m-%d %H')",
    "unix_timestamp(ts)": "epoch(ts)",
    "unix_timestamp(written, 'yyyy-MM-dd')": "epoch(strptime(written, '%Y-%m-%d'))",
}


def write_sample(duck: DuckDB, path: Path) -> None:
    """A NULL here and there keeps `count` from skipping its argument. Dictionaries would spare most calls."""
    items = [f"if(hash(n, '{name}') % 100 = 0, null, {value}) as {name}" for name, (_, value) in COLUMNS.items()]
    options = "compression uncompressed, dictionary_size_limit 0, kv_metadata {'writer.date.proleptic': 'true'}"
    duck.rows(f"copy (select {', '.join(items)} from range({ROWS}) rows(n)) to $1 ({options})", str(path))
    duck.view("sample", path)


def measure(eltc: Eltc) -> Iterator[Outcome]:
    duck = DuckDB()
    table = f"table sample ({', '.join(f'{name} {kind}' for name, (kind, _) in COLUMNS.items())}) stored as parquet\n"
    with tempfile.TemporaryDirectory() as scratch:
        job, warehouse = Path(scratch, "job.elt"), Path(scratch, "warehouse")
        write_sample(duck, Path(scratch, "sample.parquet"))
        job.write_text(f"{table}create table sample\nload local 'sample.parquet' overwrite sample\n")
        eltc.rows(job, warehouse)
        job.write_text(
            table + "".join(f"map {{ from sample group {{ n = count({call}) }} print }}\n" for call in CALLS)
        )
        queries = [f"select count({call}) from sample" for call in CALLS.values()]
        rounds = [(timed_steps(eltc, job, warehouse)[1], duck.timed(queries)[1]) for _ in range(ROUNDS)]
    ours, theirs = fastest([times for times, _ in rounds]), fastest([times for _, times in rounds])

    print(f"| {ROWS:,} rows, best of {ROUNDS} | eltc, ms | DuckDB, ms | Ratio |\n|---|--:|--:|--:|")
    for call, own, peer in zip(CALLS, ours, theirs, strict=True):
        print(f"| `{call}` | {own * 1000:.0f} | {peer * 1000:.0f} | {own / peer:.2f} |")
    for call, own, peer in zip(CALLS, ours, theirs, strict=True):
        if call not in SCANS:
            yield goal(f"{call} takes at most {GOAL} times DuckDB's time", own <= GOAL * peer)
