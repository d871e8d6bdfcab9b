"""The brief as a Word document, in Word's own styles so that a team can restyle it."""

import io
from collections.abc import Sequence
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from moot.exports import Case
from moot_orchestrator.report.layout import laid_out
from moot_orchestrator.report.layout.blocks import Block, Span

STYLES = {
    "title": "Title",
    "heading": "Heading 1",
    "annex": "Heading 1",
    "step": "List Number",
    "item": "List Bullet",
    "quote": "Quote",
    "notice": "Notice",
    "verdict": "Verdict",
    "source": "Source",
    "footer": "Source",
    "reference": "Reference",
}
RUNS = {"strong": "Strong", "emphasis": "Emphasis", "fine": "Fine"}
EVIDENCE = (0.9, 6.4, 2.3, 2.3, 4.5)  # the columns' widths, in centimetres
MAX_TITLE = 255  # of a document's properties


def docx(case: Case) -> bytes:
    document = _blank(case.brief.language)
    about = document.core_properties
    about.title, about.identifier = case.brief.question[:MAX_TITLE], case.brief.id
    about.author, about.comments = "moot", ""
    about.created = about.modified = case.debate.last.time
    numbering = 0
    for block in laid_out(case.brief, references=True):
        if block.style == "table":
            _table(document, block)
            continue
        paragraph = document.add_paragraph(style=STYLES.get(block.style))
        paragraph.paragraph_format.keep_with_next = block.style in ("lead", "quote") or None
        if block.style == "step":
            numbering = numbering if numbering and block.number != 1 else _new_list(document)
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = numbering
        if block.style == "reference":
            paragraph.add_run(f"[{block.number}]\t")
        _write(paragraph, block.spans)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _write(paragraph: Any, spans: Sequence[Span]) -> None:
    for span in spans:
        run = paragraph.add_run(span.text, RUNS.get(span.style))
        if span.style == "cite":
            link = OxmlElement("w:hyperlink", {qn("w:anchor"): f"finding{span.number}"})
            paragraph._p.append(link)
            link.append(run._r)


def _table(document: Any, block: Block) -> None:
    count = len(block.columns)
    widths = EVIDENCE if block.rows[0].number else (sum(EVIDENCE) / count,) * count
    table = document.add_table(0, count, "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Cm(width)

    def add(cells: Sequence[Sequence[Span]]) -> Any:
        row = table.add_row()
        for cell, spans in zip(row.cells, cells, strict=True):
            cell.paragraphs[0].style = "Cell"
            _write(cell.paragraphs[0], spans)
        return row

    header = add([[Span(text=name, style="strong")] for name in block.columns])
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    for row in block.rows:
        first = add(row.cells).cells[0].paragraphs[0]._p
        if row.number:
            mark = {qn("w:id"): str(row.number)}
            named = mark | {qn("w:name"): f"finding{row.number}"}
            first.extend(
                [OxmlElement("w:bookmarkStart", named), OxmlElement("w:bookmarkEnd", mark)]
            )


def _new_list(document: Any) -> int:
    """Or Word would number the options on from the actions."""
    lists = document.part.numbering_part.element
    usual = lists.num_having_numId(document.styles["List Number"].element.pPr.numPr.numId.val)
    new = lists.add_num(usual.abstractNumId.val)
    new.add_lvlOverride(0).add_startOverride(1)
    return int(new.numId)


def _blank(language: str) -> Any:
    document: Any = Document()
    [page], styles = document.sections, document.styles
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.3)
    for name, size in {"Notice": 13, "Verdict": 13, "Source": 9, "Reference": 9, "Cell": 9}.items():
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = styles["Normal"], Pt(size)
    styles["Title"].font.size = Pt(20)
    styles["Normal"].paragraph_format.space_after = Pt(6)
    styles["Source"].font.color.rgb = RGBColor(0x55, 0x55, 0x55)
    styles["Notice"].font.color.rgb = RGBColor(0xA3, 0x22, 0x1B)
    styles["Quote"].paragraph_format.left_indent = Cm(0.8)
    styles["Quote"].font.italic = language != "zh"  # Chinese has no italics
    fine = styles.add_style("Fine", WD_STYLE_TYPE.CHARACTER).font
    fine.size, fine.color.rgb = Pt(7.5), RGBColor(0x55, 0x55, 0x55)
    hanging = styles["Reference"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Cm(0.8), Cm(-0.8)
    # The template's East Asian language is English, for which Word picks a Japanese font.
    spoken = {qn("w:val"): "en" if language == "zh" else language, qn("w:eastAsia"): "zh-CN"}
    styles["Normal"].element.get_or_add_rPr().append(OxmlElement("w:lang", spoken))
    return document
