"""A brief as Markdown, for a reader with two minutes."""

from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.layout import Block, Layout
from moot_orchestrator.report.plain_text import escaped

STARTS = {"title": "# ", "heading": "\n\n## ", "quote": "\n> ", "item": "\n- "}


def render(brief: Brief) -> str:
    return "".join(map(_block, Layout(brief).blocks())) + "\n"


def _block(block: Block) -> str:
    start = f"\n{block.number}. " if block.style == "step" else STARTS.get(block.style, "\n\n")
    return start + (block.bold and f"**{escaped(block.bold)}**") + escaped(block.text)
