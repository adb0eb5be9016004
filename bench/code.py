#!/usr/bin/env python3
"""Time changelogs that are full of code beside Hugo, and see how code and CVEs scale. Linux only.

  bench/code.py KUBERNETES_DIR ESBUILD_DIR [RUNS]

ESBUILD_DIR is a checkout of evanw/esbuild. `hugo` must be on PATH.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from jobs import changebook, compare, compile_release, hugo

LANGUAGES = """ada asm awk bash bat c clojure cmake coffee cpp crystal cs css d dart diff dockerfile
    elixir elm erlang fish fortran fsharp glsl go graphql groovy haskell html ini java js json julia
    kotlin latex less lisp lua make md nim nix ocaml perl php proto py r ruby rust scala sql swift
    tf toml ts xml yaml""".split()


def write(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def changelog(folder: Path, notes: list[str]) -> Path:
    """Ten notes to a release."""
    releases = [f"## 1.{at // 10}.0\n\n" + "".join(notes[at : at + 10]) for at in range(0, len(notes), 10)]
    return write(folder / "CHANGELOG.md", "\n".join(reversed(releases)))


def note_with_code(number: int, language: str, lines: int) -> str:
    line = '  export const load{0} = async (url: string): Promise<number> => fetch(url + "/{0}", {1}); // {0}\n'
    code = "".join(line.format(number, at) for at in range(lines))
    return f"- Load item {number} lazily:\n\n  ```{language}\n{code}  ```\n\n"


def typescript(folder: Path, blocks: int) -> Path:
    return changelog(folder, [note_with_code(number, "ts", 20) for number in range(blocks)])


def cves(folder: Path, count: int) -> Path:
    names = ", ".join(f"CVE-2024-{10000 + number}" for number in range(count))
    return changelog(folder, [f"- Update the base image, which fixes {names}.\n"])


def hugo_site(folder: Path, changelogs: list[Path]) -> Path:
    """A page for each release and nothing else, with Hugo's default highlighting as classes."""
    config = 'baseURL = "https://example.org/"\ndisableKinds = ["taxonomy", "term"]\n'
    write(folder / "hugo.toml", config + "[markup.highlight]\nnoClasses = false\n")
    write(folder / "layouts" / "single.html", "<!doctype html><h1>{{ .Title }}</h1>{{ .Content }}")
    write(folder / "layouts" / "list.html", '{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}')
    for file in changelogs:
        parts = re.split(r"(?m)^## (\S+).*\n", file.read_text())
        for version, body in zip(parts[1::2], parts[2::2]):
            write(folder / "content" / "releases" / f"{version}.md", f'+++\ntitle = "{version}"\n+++\n{body}')
    return folder


def main(kubernetes: Path, esbuild: Path, runs: int) -> None:
    compile_release()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        changelogs = [write(work / "esbuild" / file.name, file.read_text()) for file in esbuild.glob("CHANGELOG*.md")]
        each_language = [note_with_code(number, language, 2) for number, language in enumerate(LANGUAGES)]
        jobs = [
            changebook("esbuild", work / "esbuild"),
            hugo(hugo_site(work / "hugo" / "esbuild", changelogs)),
            changebook("Kubernetes", kubernetes),
            changebook(f"a block in each of {len(LANGUAGES)} languages", changelog(work / "each", each_language)),
            changebook("200 blocks of TypeScript", typescript(work / "ts", 200)),
            changebook("2,000 blocks of TypeScript", typescript(work / "more-ts", 2000)),
            changebook("a note with 1,000 CVEs", cves(work / "cves", 1000)),
            changebook("a note with 10,000 CVEs", cves(work / "more-cves", 10000)),
        ]
        compare(jobs, runs, work)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or not shutil.which("hugo"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), int(sys.argv[3]) if len(sys.argv) == 4 else 5)
