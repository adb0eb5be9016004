#!/usr/bin/env python3
"""Time a cold build beside Hugo and the floor, and see how it scales. Linux only.

  bench/build.py CHANGELOG_DIR HUGO_SITE_SCRIPT [RUNS]

CHANGELOG_DIR holds Kubernetes' changelogs, and HUGO_SITE_SCRIPT writes the two Hugo sites from
them. `hugo` must be on PATH. The commands take turns, so that a busy moment slows them all.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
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


def write_tenfold(source: Path, target: Path) -> None:
    """Ten copies, each with its own versions, PRs, CVEs and long words, so that none merge."""
    target.mkdir()
    for file in source.glob("CHANGELOG-*.md"):
        original = file.read_text()
        for copy in range(10):
            text = re.sub(r"\bv1\.(?=\d+\.\d)", f"v{copy + 1}.", original)
            text = re.sub(r"(#|/pull/)(\d{4,6})\b", lambda m: f"{m[1]}{int(m[2]) + copy * 200_000}", text)
            text = re.sub(r"CVE-(\d{4})", lambda m: f"CVE-{int(m[1]) + copy * 20}", text)
            ending = "" if copy == 0 else "abcdefghij"[copy]
            text = re.sub(
                r"(?m)^( ?[-*] )([^\[\n]*)",
                lambda m: m[1] + re.sub(r"(?<= )[a-z]{7,}(?= )", lambda word: word[0][:-1] + (ending or word[0][-1]), m[2]),
                text,
            )
            (target / file.name.replace("-1.", f"-{copy + 1}.")).write_text(text)


def write_small(target: Path) -> None:
    """A Keep a Changelog file of 50 kB, with no code blocks."""
    text, release = "", 0
    while len(text) < 50_000:
        notes = [f"- Handle `option_{release}_{n}` when the input is empty (#{release * 9 + n + 1})\n" for n in range(8)]
        heading = f"## 1.{release // 3}.{release % 3} - {2000 + release // 12}-{release % 12 + 1:02}-01"
        text = f"{heading}\n\n### Added\n{''.join(notes[:3])}\n### Fixed\n{''.join(notes[3:])}\n{text}"
        release += 1
    target.write_text(text)


def files_of(site: Path) -> dict[str, int]:
    return {str(file.relative_to(site)): file.stat().st_size for file in site.rglob("*") if file.is_file()}


def main(source: Path, hugo_site_script: Path, runs: int) -> None:
    subprocess.run(["cargo", "build", "--quiet", "--release", "--bins", "--examples"], cwd=PROJECT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        subprocess.run([sys.executable, hugo_site_script, source, work / "hugo"], check=True)
        write_tenfold(source, work / "tenfold")
        write_small(work / "CHANGELOG.md")
        changebook("warm-up", source).run(work / "site")
        files = files_of(work / "site")
        (work / "files").write_text("".join(f"{size} {name}\n" for name, size in files.items()))

        ours, tenfold = changebook("changebook", source), changebook("ten times the corpus", work / "tenfold")
        jobs = [
            ours,
            changebook("changebook, one core", source, one_core=True),
            Job("floor", lambda out: [RELEASE / "examples" / "floor", source, out], work / "files"),
            changebook("50 kB CHANGELOG.md", work / "CHANGELOG.md"),
            hugo(work / "hugo" / "indexed"),
            hugo(work / "hugo" / "plain"),
            tenfold,
        ]
        # Nothing is deleted between runs: ext4 is slow to reuse the inodes of files just deleted.
        for run in range(runs):
            for at, job in enumerate(jobs):
                job.run(work / f"out-{run}-{at}")

        print("| job | median (range), s | against changebook | peak memory, MB |\n| --- | --- | --- | --- |")
        for job in jobs:
            spread = f"{job.time:.3f} ({min(job.seconds):.3f} to {max(job.seconds):.3f})"
            print(f"| {job.name} | {spread} | {job.time / ours.time:.2f} | {job.memory:.0f} |")
        for name, sizes in (("site", files), ("tenfold site", files_of(work / f"out-0-{jobs.index(tenfold)}"))):
            print(f"{name}: {len(sizes)} files, {sum(sizes.values()) / 1e6:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or not shutil.which("hugo"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) == 4 else 5)
