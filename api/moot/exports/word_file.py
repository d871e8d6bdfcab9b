"""The brief as a Word document, in Word's own styles so that a team can restyle it."""

import io
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from moot.exports import Case
from moot_orchestrator.report.layout import laid_out

STYLES = {
    "title": "Title",
    "heading": "Heading 1",
    "step": "List Number",
    "item": "List Bullet",
    "quote": "Quote",
    "notice": "Notice",
    "verdict": "Verdict",
    "source": "Source",
    "footer": "Source",
    "reference": "Reference",
}
MAX_TITLE = 255  # of a document's properties


def docx(case: Case) -> bytes:
    document = _blank(case.brief.language)
    about = document.core_properties
    about.title, about.identifier = case.brief.question[:MAX_TITLE], case.brief.id
    about.author, about.comments = "moot", ""
    about.created = about.modified = case.debate.last.time
    for block in laid_out(case.brief, references=True):
        paragraph = document.add_paragraph(style=STYLES.get(block.style))
        paragraph.paragraph_format.keep_with_next = block.style in ("lead", "quote") or None
        if block.style == "reference":
            paragraph.add_run(f"[{block.number}]\t")
        if block.bold:
            paragraph.add_run(block.bold, "Strong")
        paragraph.add_run(block.text)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank(language: str) -> Any:
    document: Any = Document()
    [page], styles = document.sections, document.styles
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.3)
    for name, size in (("Notice", 13), ("Verdict", 13), ("Source", 9), ("Reference", 9)):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = styles["Normal"], Pt(size)
    styles["Title"].font.size = Pt(20)
    styles["Normal"].paragraph_format.space_after = Pt(6)
    styles["Source"].font.color.rgb = RGBColor(0x55, 0x55, 0x55)
    styles["Notice"].font.color.rgb = RGBColor(0xA3, 0x22, 0x1B)
    styles["Quote"].paragraph_format.left_indent = Cm(0.8)
    styles["Quote"].font.italic = language != "zh"  # Chinese has no italics
    hanging = styles["Reference"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Cm(0.8), Cm(-0.8)
    # The template's East Asian language is English, for which Word picks a Japanese font.
    spoken = {qn("w:val"): "en" if language == "zh" else language, qn("w:eastAsia"): "zh-CN"}
    styles["Normal"].element.get_or_add_rPr().append(OxmlElement("w:lang", spoken))
    return document
