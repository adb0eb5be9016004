#!/usr/bin/env python3
"""Time from saving a changelog to its fresh page in `changebook serve`, beside Hugo's server.

Both work on a temporary copy of CHANGELOGS, a folder of Kubernetes changelogs. Each save adds a
note to the newest release in the largest file. Needs `cargo build --release`, hugo and ps.
"""

import argparse
import http.client
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY / os.environ.get("CHANGEBOOK_SHARED", "../shared")
RELEASE_HEADING = re.compile(r"^# v(\d+\.\d+\.\d+\S*)[ \t]*\n", re.M)
TIMEOUT_SECONDS = 120
POLL_SECONDS = 0.002


@dataclass(frozen=True)
class Edit:
    """A place in a file to add a note, and the page that then shows it."""

    file: Path
    before: str
    after: str
    page: str

    def save(self, marker: str) -> None:
        self.file.write_text(f"{self.before}\n\n- Timed with {marker}.\n\n{self.after}", "utf-8")


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def shows(self, page: str, text: str) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)
        try:
            connection.request("GET", page)
            response = connection.getresponse()
            return response.status == 200 and text.encode() in response.read()
        except (ConnectionError, http.client.IncompleteRead):
            return False
        finally:
            connection.close()

    def wait_for(self, page: str, text: str) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self.shows(page, text):
            if time.monotonic() > deadline:
                sys.exit(f"{page} never showed {text!r}")
            time.sleep(POLL_SECONDS)

    def resident_megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


@contextmanager
def serving(command: list[str], folder: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, "--port", str(port)], cwd=folder, stdout=quiet, stderr=quiet) as process:
        try:
            server = Server(process.pid, port)
            server.wait_for("/", "<html")
            yield server
        finally:
            process.terminate()


def measure(name: str, server: Server, edit: Edit, saves: int, pause_seconds: float) -> None:
    milliseconds: list[float] = []
    megabytes: list[float] = []
    for save in range(saves):
        time.sleep(pause_seconds)
        marker = f"save{save}marker"
        start = time.perf_counter()
        edit.save(marker)
        server.wait_for(edit.page, marker)
        milliseconds.append((time.perf_counter() - start) * 1000)
        megabytes.append(server.resident_megabytes())

    median, slow = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    fifths = [megabytes[saves * part // 5 : saves * (part + 1) // 5] for part in range(5)]
    memory = ", ".join(f"{statistics.median(fifth):.0f}" for fifth in fifths)
    print(f"| {name} | {saves} | {median:.0f} ms | {slow:.0f} ms | {memory} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changelogs", type=Path, metavar="CHANGELOGS")
    parser.add_argument("--binary", type=Path, default=REPOSITORY / "target/release/changebook")
    parser.add_argument("--saves", type=int, default=500, help="at least 5")
    parser.add_argument("--hugo-saves", type=int, default=20, help="at least 5, or 0 to leave Hugo out")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="preview-bench-") as scratch:
        ours, hugo = Path(scratch, "changelogs"), Path(scratch, "hugo")
        ours.mkdir()
        for source in args.changelogs.glob("*.md"):
            shutil.copyfile(source, ours / source.name)
        largest = max(ours.iterdir(), key=lambda file: file.stat().st_size, default=None)
        text = largest.read_text("utf-8") if largest else ""
        heading = RELEASE_HEADING.search(text)
        if not largest or not heading:
            sys.exit(f"{args.changelogs} holds no Kubernetes changelog")
        page = f"/releases/{heading[1]}/"

        print(f"Saving {largest.name} and fetching {page}\n")
        print("| server | saves | median | 95th percentile | memory in each fifth of the run |")
        print("| --- | --- | --- | --- | --- |")
        with serving([str(args.binary.resolve()), "serve"], ours) as server:
            edit = Edit(largest, text[: heading.end()], text[heading.end() :], page)
            measure("changebook", server, edit, args.saves, pause_seconds=0.1)

        if args.hugo_saves:
            subprocess.run([sys.executable, SHARED / "tools/hugo_site.py", args.changelogs, hugo], check=True)
            file = hugo / f"indexed/content/releases/{heading[1]}.md"
            with serving(["hugo", "server", "--renderToMemory"], hugo / "indexed") as server:
                edit = Edit(file, file.read_text("utf-8"), "", page)
                measure("Hugo, indexed", server, edit, args.hugo_saves, pause_seconds=1)


if __name__ == "__main__":
    main()
