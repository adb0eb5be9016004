#!/usr/bin/env python3
"""See how time, memory and output grow from 500 to 5,000 docs pages. Linux only.

  bench/docs.py [RUNS]

The pages lie in one flat folder, and then in folders of 100.
"""

import sys
import tempfile
from pathlib import Path

from jobs import changebook, compare, compile_release

SIZES = (500, 5000)
LAYOUTS = {"one folder": max(SIZES), "folders of 100": 100}


def page(number: int, other: str) -> str:
    """Three sections, each with prose, a link to another page, an admonition and code."""
    sections = [
        f"## Step {step}\n\n"
        + f"Set `--level-{number}` before the kettle boils, and pour cup {number * 3 + step} slowly. " * 4
        + f"See [the next step]({other}#step-{step}).\n\n"
        + "!!! note\n\n    The lid gets hot.\n\n"
        + f'```python title="boil.py"\nkettle.heat(level={number}, step={step})\n```\n'
        for step in (1, 2, 3)
    ]
    return f"# Page {number}\n\n" + "\n".join(sections)


def project(root: Path, pages: int, per_folder: int) -> Path:
    def name(number: int) -> str:
        return f"part-{number // per_folder:02}/page-{number:04}.md"

    files = {
        "site.toml": 'docs_config = "mkdocs.yml"\n',
        "mkdocs.yml": "site_name: Kettle\n",
        "CHANGELOG.md": "## 1.0.0 - 2025-03-04\n\n- The kettle boils.\n",
        **{f"docs/{name(number)}": page(number, f"../{name((number + 1) % pages)}") for number in range(pages)},
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


def main(runs: int) -> None:
    compile_release()
    for layout, per_folder in LAYOUTS.items():
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            few, many = (
                changebook(f"{pages:,} pages in {layout}", project(work / str(pages), pages, per_folder))
                for pages in SIZES
            )
            compare([few, many], runs, work)
        print(
            f"\nTen times the pages: {many.time / few.time:.1f} times the time,",
            f"{many.memory / few.memory:.1f} times the memory,",
            f"{many.site_megabytes / few.site_megabytes:.1f} times the output.\n",
        )


if __name__ == "__main__":
    if len(sys.argv) > 2 or not all(argument.isdigit() for argument in sys.argv[1:]):
        sys.exit(__doc__)
    main(int(sys.argv[1]) if len(sys.argv) == 2 else 5)
