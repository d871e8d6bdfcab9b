"""A brief as Markdown, for a reader with two minutes."""

import re
from collections.abc import Iterable

from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.layout import laid_out
from moot_orchestrator.report.layout.blocks import Block, Span
from moot_orchestrator.report.plain_text import escaped

STARTS = {
    "title": "# ",
    "heading": "\n\n## ",
    "annex": "\n\n## ",
    "quote": "\n> ",
    "item": "\n- ",
}
AROUND = {"strong": "**", "emphasis": "*"}
# What would start a heading, a list, a quotation, a rule or a fence.
OPENER = re.compile(r"^(?=[#>~]|[-+](?:[ -]|$))|^\d+(?=[.)](?: |$))")


def render(brief: Brief) -> str:
    blocks = laid_out(brief)
    return "".join(map(_block, blocks, [None, *blocks])) + "\n"


def _block(block: Block, before: Block | None) -> str:
    if block.style == "table":
        head = [[Span(text=name)] for name in block.columns]
        rows = (_row(row.cells) for row in block.rows)
        return "\n".join(["\n", _row(head), "|---" * len(head) + "|", *rows])
    start = f"\n{block.number}. " if block.style == "step" else STARTS.get(block.style, "\n\n")
    if block.style == "item" and before and before.style == "text":
        start = "\n" + start
    return start + OPENER.sub(r"\g<0>\\", _line(block.spans), count=1)


def _row(cells: Iterable[list[Span]]) -> str:
    return "| " + " | ".join(_line(cell).replace("|", r"\|") for cell in cells) + " |"


def _line(spans: Iterable[Span]) -> str:
    line = ""
    for span in spans:
        around, text = AROUND.get(span.style, ""), escaped(span.text)
        # After a citation, a bracket would make a link of it.
        line += "\\" * (line.endswith("]") and text.startswith("(")) + around + text + around
    return line
