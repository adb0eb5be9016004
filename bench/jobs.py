"""Commands that write a site, timed in turns so that a busy moment slows them all. Linux only."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
RELEASE = PROJECT / "target" / "release"


@dataclass
class Job:
    """A command that writes a site into the folder it is given, and what its runs took."""

    name: str
    command: Callable[[Path], list[str | Path]]
    stdin: Path | None = None
    one_core: bool = False
    seconds: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    site_megabytes: float = 0

    def run(self, output: Path) -> None:
        pin = (lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])) if self.one_core else None
        os.sync()
        with open(self.stdin or os.devnull, "rb") as stdin:
            started = time.perf_counter()
            process = subprocess.Popen(self.command(output), stdin=stdin, preexec_fn=pin)
            _, status, usage = os.wait4(process.pid, 0)
        self.seconds.append(time.perf_counter() - started)
        self.megabytes.append(usage.ru_maxrss / 1000)
        if status != 0:
            sys.exit(f"{self.name} failed")
        self.site_megabytes = self.site_megabytes or sum(files_of(output).values()) / 1e6

    @property
    def time(self) -> float:
        return statistics.median(self.seconds)

    @property
    def memory(self) -> float:
        return statistics.median(self.megabytes)


def changebook(name: str, source: Path, one_core: bool = False) -> Job:
    options = ["--quiet", "--base-url", "https://example.org/"]
    return Job(name, lambda out: [RELEASE / "changebook", "build", source, "-o", out, *options], one_core=one_core)


def hugo(site: Path) -> Job:
    return Job(f"Hugo, {site.name}", lambda out: ["hugo", "--quiet", "-s", site, "-d", out])


def files_of(site: Path) -> dict[str, int]:
    return {str(file.relative_to(site)): file.stat().st_size for file in site.rglob("*") if file.is_file()}


def compile_release() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release", "--bins", "--examples"], cwd=PROJECT, check=True)


def compare(jobs: list[Job], runs: int, work: Path) -> None:
    """Prints a table in which each job's time is set against the first one's."""
    # Nothing is deleted between runs: ext4 is slow to reuse the inodes of files just deleted.
    for run in range(runs):
        for at, job in enumerate(jobs):
            job.run(work / f"out-{run}-{at}")
    print("| job | median (range), s | against the first | peak memory, MB | output, MB |")
    print("| --- | --- | --- | --- | --- |")
    for job in jobs:
        spread = f"{job.time:.3f} ({min(job.seconds):.3f} to {max(job.seconds):.3f})"
        print(f"| {job.name} | {spread} | {job.time / jobs[0].time:.2f} | {job.memory:.0f} | {job.site_megabytes:.1f} |")
