"""Has real Hive 4 and a local run write the same rows in each format, and each read the files of the other."""

import os
import re
import shutil
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from harness.outcome import Outcome
from harness.program import Eltc, Failed
from harness.rows import Row, rows_fault
from lab.server import hive
from lab.session import HiveError, Session

SEED = Path(__file__).resolve().parent / "files.txt"
SCALARS = {
    "id": "int",
    "flag": "boolean",
    "tiny": "tinyint",
    "small": "smallint",
    "big": "bigint",
    "f": "float",
    "d": "double",
    "money": "decimal(9,2)",
    "wide": "decimal(38,10)",
    "s": "string",
    "c": "char(5)",
    "v": "varchar(6)",
    "raw": "binary",
    "due": "date",
    "seen": "timestamp",
}
ALL = SCALARS | {"tags": "array<string>", "stock": "map<string,int>", "place": "struct<town:string,pins:array<int>>"}
STRINGS = {"id": "string", "s": "string", "v": "string"}
KEYS = {"region": "string", "day": "date", "rate": "decimal(4,2)"}
SEED_FORMAT = (
    "row format delimited fields terminated by '|' collection items terminated by ',' map keys terminated by ':'"
)
SERDE = "row format serde 'org.apache.hadoop.hive.serde2."


@dataclass(frozen=True)
class Format:
    name: str
    clauses: str
    columns: dict[str, str]
    #: The `clustered by` columns of a table that is partitioned too.
    bucket_keys: str = ""
    #: Hive's, while it writes files of a kind that a local run only reads.
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def keys(self) -> dict[str, str]:
        return KEYS if self.bucket_keys else {}

    def table(self, name: str) -> str:
        """In the spelling that both languages share."""
        divided = (
            f"partitioned by ({listed(KEYS)}) clustered by ({self.bucket_keys}) into 4 buckets" if self.keys else ""
        )
        return f"table {name} ({listed(self.columns)}) {divided} {self.clauses}"

    def value(self, column: str) -> str:
        return f"cast({column} as string)" if self.columns is STRINGS and column in STRINGS else column


def listed(columns: dict[str, str]) -> str:
    return ", ".join(f"{name} {kind}" for name, kind in columns.items())


def formats() -> Iterator[Format]:
    # Hive cannot read back the binary values that it writes with this.
    multi = f"{SERDE}MultiDelimitSerDe' with serdeproperties ('field.delim' = '<>')"
    for name, clauses, columns, bucket_keys in [
        ("text", "", ALL, "id"),
        ("escaped", r"row format delimited fields terminated by ',' escaped by '\\' null defined as '-'", ALL, "s"),
        ("orc", "stored as orc", ALL, "big, due, money"),
        ("parquet", "stored as parquet", ALL, "v, c, seen"),
        ("json", f"{SERDE}JsonSerDe'", ALL, "d, flag"),
        ("csv", f"{SERDE}OpenCSVSerde'", STRINGS, "id"),
        ("multi", multi, {name: kind for name, kind in SCALARS.items() if kind != "binary"}, "tiny, f"),
    ]:
        yield Format(name, clauses, columns)
        yield Format(f"{name}_divided", clauses, columns, bucket_keys)
    for codec in ["NONE", "ZLIB", "LZ4", "ZSTD"]:
        yield Format(f"orc_{codec.lower()}", f"stored as orc tblproperties ('orc.compress' = '{codec}')", ALL)
    for codec in ["SNAPPY", "GZIP", "ZSTD"]:
        clauses = f"stored as parquet tblproperties ('parquet.compression' = '{codec}')"
        yield Format(f"parquet_{codec.lower()}", clauses, ALL)
    for codec in ["BZip2", "Snappy"]:
        compressed = {
            "hive.exec.compress.output": "true",
            "mapreduce.output.fileoutputformat.compress.codec": f"org.apache.hadoop.io.compress.{codec}Codec",
        }
        yield Format(f"text_{codec.lower()}", "", ALL, settings=compressed)
    for name, storage, settings in [
        ("abroad", "parquet", {"hive.local.time.zone": "America/Los_Angeles"}),
        ("proleptic", "parquet", {"hive.parquet.date.proleptic.gregorian": "true"}),
        ("int64", "parquet", {"hive.parquet.write.int64.timestamp": "true"}),
        ("pages2", "parquet", {"parquet.writer.version": "PARQUET_2_0"}),
        ("proleptic", "orc", {"orc.proleptic.gregorian": "true"}),
        ("old", "orc", {"orc.write.format": "0.11", "orc.compress": "LZO"}),
    ]:
        yield Format(f"{storage}_{name}", f"stored as {storage}", ALL, settings=settings)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="the formats in whose name it is")
    parser.add_argument("--port", type=int, help="of a running Hive 4 on this machine")


class Exchange:
    """Each side writes the table `ours` or `theirs` in one folder, which is the local warehouse too."""

    def __init__(self, eltc: Eltc, session: Session, case: Format, folder: Path) -> None:
        self.eltc, self.session, self.case, self.folder = eltc, session, case, folder
        self.names = [*case.columns, *case.keys]

    def run_locally(self, steps: str) -> list[Row]:
        job = self.folder / "job.elt"
        tables = [f"table seed ({listed(ALL | KEYS)}) {SEED_FORMAT}", *map(self.case.table, ["ours", "theirs"])]
        job.write_text("\n".join([*tables, steps]))
        return self.eltc.rows(job, self.folder)

    def create_in_hive(self, name: str) -> None:
        clauses, _, properties = self.case.table(f"{self.case.name}_{name}").partition("tblproperties")
        location = f"location '{(self.folder / name).as_uri()}'"
        self.session.rows(f"create external {clauses} {location} {properties and 'tblproperties'} {properties}")

    def read_in_hive(self, name: str) -> list[Row]:
        """With each row's partition folder and bucket."""
        rows = self.session.rows(f"select *, input__file__name as place_ from {self.case.name}_{name}")
        for row in rows:
            row["place_"] = re.sub(rf".*{self.folder.name}/{name}/(.*\d{{6}})_[^/]*", r"\1", row["place_"])
        return sorted(rows, key=lambda row: int(row["id"]))

    def outcomes(self) -> Iterator[Outcome]:
        case = self.case
        self.create_in_hive("theirs")
        for key, value in case.settings.items():
            self.session.rows(f"set {key}={value}")
        self.session.rows(f"insert into {case.name}_theirs select {', '.join(map(case.value, self.names))} from seed")
        for key in case.settings:
            self.session.rows(f"reset {key}")
        want = self.read_in_hive("theirs")
        if len(want) != len(SEED.read_text().splitlines()):
            raise HiveError(f"Hive read {len(want)} of its own rows")

        mapping = ", ".join(f"{name} = {case.value(name)}" for name in self.names)
        repair = "repair theirs" if case.keys else ""
        read = self.run_locally(
            f"create table seed, ours, theirs\nload local '{SEED}' overwrite seed\n{repair}\n"
            f"map {{ from seed append ours {{ {mapping} }} }}\nmap {{ from theirs order by cast(id as int) print }}"
        )
        yield Outcome(f"{case.name} from Hive", rows_fault(read, [{n: row[n] for n in self.names} for row in want]))

        self.create_in_hive("ours")
        if case.keys:
            self.session.rows(f"msck repair table {case.name}_ours")
        yield Outcome(f"{case.name} to Hive", rows_fault(self.read_in_hive("ours"), want))


def run(eltc: Eltc, options: Namespace) -> Iterator[Outcome]:
    database = f"lab_{os.urandom(6).hex()}"
    with hive(4, options.port) as port, closing(Session(port)) as session, tempfile.TemporaryDirectory() as scratch:
        try:
            seed = shutil.copy(SEED, scratch)
            session.printed_by(
                f"create database {database}; use {database}; create table seed ({listed(ALL | KEYS)}) {SEED_FORMAT};"
                f"load data local inpath '{seed}' into table seed; set hive.vectorized.execution.enabled=false;"
                "set hive.msck.path.validation=ignore"  # or it refuses the `é` that Hive itself writes
            )
            for case in formats():
                if options.only.search(case.name):
                    try:
                        yield from Exchange(eltc, session, case, Path(scratch, case.name)).outcomes()
                    except (HiveError, Failed) as error:
                        yield Outcome(case.name, str(error).partition("\n\tat ")[0])
        finally:
            session.rows(f"drop database if exists {database} cascade")
