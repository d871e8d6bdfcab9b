"""A brief as the blocks that a reader sees. Markdown, the pages and every document show these."""

from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.layout import annex, format_1, hearing, memo
from moot_orchestrator.report.layout.blocks import Block
from moot_orchestrator.report.layout.citations import Citations


def laid_out(brief: Brief, references: bool = False) -> list[Block]:
    """With `references`, each quote also has its address, offsets and fingerprint."""
    if brief.format == 1:
        return list(format_1.Layout(brief, references).blocks())
    citations = Citations(brief)
    # Numbers go by first appearance, so the order of these lines is that of the page.
    front = list(memo.blocks(citations))
    anchors = list(hearing.anchors(citations))
    tests = list(hearing.tests(citations))
    table = list(annex.evidence(citations, references))
    # Without a memo, the anchors are the reasons for the answer.
    middle = [*table, *anchors] if brief.memo else [*anchors, *table]
    return [*front, *middle, *tests, *annex.method(brief)]
