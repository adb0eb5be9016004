"""Prints, as JSON, the titles, the number of list items and the words that docutils finds in a file.

docutils does not know Sphinx's roles and directives, so they are given here as Sphinx shows them.
"""

import json
import re
import sys
from typing import Any

from docutils import core, nodes, utils
from docutils.parsers.rst import Directive, directives, roles

UNSEEN = "contents index module currentmodule highlight changelog_imports towncrier-draft-entries"
LEADS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "deprecated": "Deprecated since version",
    "seealso": "See also",
}
SILENT_NODES = (nodes.comment, nodes.system_message, nodes.substitution_definition, nodes.label)


def sphinx_role(name: str, _raw: str, text: str, *_: Any, **__: Any) -> tuple[list, list]:
    text = utils.unescape(text)
    titled = re.fullmatch(r"(?s)(.+?)\s*<([^<]*)>", text)
    if titled:
        is_reference = name == "user" and titled[1].lstrip("@") != titled[2]
        text = text if is_reference else titled[1]
    elif text.startswith("~"):
        text = text.rsplit(".", 1)[-1]
    elif name in ("cve", "ghsa", "pep", "rfc"):
        text = f"{name} {text.split('#')[0]}"
    return [nodes.Text(text)], []


class SphinxDirective(Directive):
    """Any directive: the words that stand for it, and then its body."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        if self.name in UNSEEN.split():
            return []
        options: dict[str, str] = {}
        has_argument = self.block_text.split("\n")[0].split("::", 1)[1].strip() != ""
        at = int(has_argument)
        while option := at < len(self.content) and re.match(r" *:([\w-]+):( .*|$)", self.content[at]):
            options[option[1].lower()] = option[2]
            at += 1
        argument = self.content[0] if has_argument else ""
        body = nodes.container()
        if self.name in ("code-block", "sourcecode", "toctree"):
            return [nodes.literal_block(text="\n".join(self.content[at:]))]
        if self.name in LEADS:
            body += nodes.paragraph(text=LEADS[self.name])
            at = 0
        elif self.name == "changelog":
            heading = f"{options['version']} {options.get('released', '')}"
            body += nodes.title(text=heading + " unreleased" * ("include_notes_from" in options))
        elif self.name not in ("change", "only", "rst-class"):
            body += nodes.paragraph(text=argument)
        self.state.nested_parse(self.content[at:], self.content_offset, body)
        return [change(body, options) if self.name == "change" else body]


def change(body: nodes.Element, options: dict[str, str]) -> nodes.Node:
    if body.children and isinstance(body[0], nodes.block_quote):
        body[:1] = body[0].children
    if not body.children or not isinstance(body[0], nodes.paragraph):
        body.insert(0, nodes.paragraph())
    body[0].insert(0, nodes.Text(options.get("tags", options.get("tag", "")) + " "))
    body[0] += nodes.Text(" ".join(["", *(options.get(o, "") for o in ("tickets", "pullreq"))]))
    if options.get("versions", "").strip():
        body += nodes.paragraph(text="Also in" + options["versions"])
    return nodes.list_item("", body)


def know_sphinx() -> None:
    own_role, own_directive = roles.role, directives.directive

    def role(name: str, *rest: Any) -> tuple[Any, list]:
        return name not in ("pep", "rfc") and own_role(name, *rest)[0] or sphinx_role, []

    def directive(name: str, *rest: Any) -> tuple[Any, list]:
        is_sphinx = name in ("contents", "include", "code-block", "sourcecode", "rst-class")
        return not is_sphinx and own_directive(name, *rest)[0] or SphinxDirective, []

    roles.role, directives.directive = role, directive


def text_of(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, (*SILENT_NODES, nodes.footnote_reference, nodes.citation_reference)):
        return " "
    if isinstance(node, nodes.image):
        return node.get("alt", "")
    if isinstance(node, nodes.option):
        return f" {node.astext()} "
    gap = "" if isinstance(node, nodes.Inline) else " "
    return gap + "".join(map(text_of, node.children)) + gap


def words(node: nodes.Node) -> list[str]:
    return re.findall(r"[^\W_]+", text_of(node).lower())


def read(text: str) -> dict[str, Any]:
    settings = {
        "report_level": 5,
        "halt_level": 5,
        "doctitle_xform": False,
        "docinfo_xform": False,
        "file_insertion_enabled": False,
        "syntax_highlight": "none",
    }
    tree = core.publish_doctree(text, settings_overrides=settings)
    titles = tree.findall(nodes.title)
    titles = [title for title in titles if isinstance(title.parent, (nodes.section, nodes.container))]
    return {
        "titles": [" ".join(words(title)) for title in titles],
        "items": len(list(tree.findall(nodes.list_item))),
        "words": words(tree),
    }


if __name__ == "__main__":
    know_sphinx()
    with open(sys.argv[1], encoding="utf-8") as file:
        json.dump(read(file.read()), sys.stdout)
