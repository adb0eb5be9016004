"""Read every feed of a built site with feedparser, and its sitemap with the standard library.

read_feeds.py FOLDER BASE_URL
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import feedparser

MOST_BYTES = 1_000_000


def complaints(file: Path, base_url: str) -> Iterator[str]:
    with file.open("rb") as stream:
        parsed = feedparser.parse(stream)
    if parsed.bozo:
        yield str(parsed.bozo_exception)
    if parsed.version != "rss20":
        yield f"is {parsed.version!r}, not RSS 2.0"
    if file.stat().st_size > MOST_BYTES:
        yield "is too long"
    if not all(parsed.feed.get(field) for field in ("title", "link", "description")):
        yield "lacks a title, link or description"
    if len({entry.id for entry in parsed.entries}) != len(parsed.entries):
        yield "repeats an id"
    for entry in parsed.entries:
        if not entry.title or not entry.link.startswith(base_url):
            yield f"{entry.id} lacks a title or an absolute link"
        if "published" in entry and not entry.published_parsed:
            yield f"{entry.id} has an unreadable date"


def main(folder: Path, base_url: str) -> None:
    feeds = sorted(folder.rglob("feed.xml"))
    found = [f"{file}: {complaint}" for file in feeds for complaint in complaints(file, base_url)]
    if not ElementTree.parse(folder / "sitemap.xml").findall("{http://www.sitemaps.org/schemas/sitemap/0.9}url"):
        found.append("sitemap.xml lists nothing")
    if found:
        sys.exit("\n".join(found))
    print(len(feeds), "feeds")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
