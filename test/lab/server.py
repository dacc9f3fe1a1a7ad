"""Installs, starts and stops the real HiveServer2 of the script `hive` beside this file."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness.outcome import CannotRun
from harness.places import call, conda_environment

HERE = Path(__file__).resolve().parent
JDK = ["openjdk=8.0.472"]
#: A first start fetches some hundred jars.
PATIENCE_SECONDS = 900

# Tests run many tiny jobs, whose time goes on compiling Java, syncing, polling and gathering statistics.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -Xverify:none -Xms1g -Dderby.system.durability=test"
QUICK_SETTINGS = [
    "hive.stats.autogather=false",
    "hive.stats.column.autogather=false",
    "hive.server2.logging.operation.enabled=false",
    "mapreduce.task.io.sort.mb=8",
    "tez.dag.status.pollinterval-ms=10",
    "tez.task.am.heartbeat.interval-ms.max=10",
    "tez.task.get-task.sleep.interval-ms.max=10",
    "tez.am.sleep.time.before.exit.millis=0",
]


def system_path() -> str:
    """The path without the toolchain, whose JDK does not know the machine's certificates and so fails Maven."""
    path = os.pathsep.join(p for p in os.get_exec_path() if not Path(p).is_relative_to(sys.prefix))
    if not shutil.which("mvn", path=path):
        if os.geteuid() != 0:
            raise CannotRun("the lab needs Maven: `sudo apt-get install maven`")
        call(["apt-get", "update", "--quiet"])
        call(["apt-get", "install", "--quiet", "--yes", "maven"])
    return path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def hive(version: int, running: int | None = None, quick: bool = True) -> Iterator[int]:
    """The port of a Hive of this major version: `running`, or else that of a new one, which ends with the block."""
    if running:
        yield running
        return
    environment = {"PATH": system_path(), "JAVA_HOME": str(conda_environment("jdk", JDK))}
    if quick:
        environment["JAVA_TOOL_OPTIONS"] = QUICK_JVM
    port = free_port()
    print(f"Starting Hive {version} on port {port}", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="eltc-hive-") as state, tempfile.TemporaryFile("w+") as output:
        server = subprocess.Popen(
            [HERE / "hive", str(version), str(port), state, *(QUICK_SETTINGS if quick else [])],
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_open(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    output.seek(0)
                    logs = [output.read(), *(log.read_text(errors="replace") for log in Path(state).glob("hive.log"))]
                    raise CannotRun("\n".join([f"Hive {version} did not start", *(log[-3000:] for log in logs)]))
                time.sleep(0.2)
            yield port
        finally:
            # Its state is thrown away, so it has nothing to save. The group holds Maven, if that is still at work.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()
