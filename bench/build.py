#!/usr/bin/env python3
"""Time a cold build beside Hugo and the floor, and see how it scales. Linux only.

  bench/build.py CHANGELOG_DIR HUGO_SITE_SCRIPT [RUNS]

CHANGELOG_DIR holds Kubernetes' changelogs, and HUGO_SITE_SCRIPT writes the two Hugo sites from
them. `hugo` must be on PATH.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from jobs import RELEASE, Job, changebook, compare, compile_release, files_of, hugo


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


def main(source: Path, hugo_site_script: Path, runs: int) -> None:
    compile_release()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        subprocess.run([sys.executable, hugo_site_script, source, work / "hugo"], check=True)
        write_tenfold(source, work / "tenfold")
        write_small(work / "CHANGELOG.md")
        changebook("warm-up", source).run(work / "site")
        files = files_of(work / "site")
        (work / "files").write_text("".join(f"{size} {name}\n" for name, size in files.items()))

        jobs = [
            changebook("changebook", source),
            changebook("changebook, one core", source, one_core=True),
            Job("floor", lambda out: [RELEASE / "examples" / "floor", source, out], work / "files"),
            changebook("50 kB CHANGELOG.md", work / "CHANGELOG.md"),
            hugo(work / "hugo" / "indexed"),
            hugo(work / "hugo" / "plain"),
            changebook("ten times the corpus", work / "tenfold"),
        ]
        compare(jobs, runs, work)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or not shutil.which("hugo"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) == 4 else 5)
