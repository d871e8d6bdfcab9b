"""What is struck out or hidden is never quoted, and what is not read is named."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from files import content, epub, said
from office_files import odt, paragraph, rtf, run, shape, sheet, slide, slides, word, workbook

BEFORE, AFTER = "A berth costs ", " 45 euros a night."
STYLES = (
    '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="Older"><w:basedOn w:val="Old"/></w:style>'
)
ODT_STYLES = "".join(
    f'<style:style style:name="{name}" style:family="text" style:parent-style-name="{parent}">'
    f"<style:text-properties {settings}/></style:style>"
    for name, parent, settings in (
        ("Old", "", 'style:text-line-through-style="solid"'),
        ("Older", "Old", ""),
        ("Unseen", "", 'text:display="none"'),
    )
)


def in_word(old):
    return ".docx", word(paragraph(BEFORE, old, AFTER), styles=STYLES)


def in_html(old, css=""):
    return ".html", f"<style>{css}</style><p>{BEFORE}{old}{AFTER}</p>"


def in_odt(old, changes=""):
    return ".odt", odt(f"{changes}<text:p>{BEFORE}{old}{AFTER}</text:p>", ODT_STYLES)


def in_text(suffix, old):
    return suffix, f"{BEFORE}{old}{AFTER}"


RICH = CellRichText(BEFORE, TextBlock(InlineFont(strike=True), "30"), AFTER)
DELETION = '<text:changed-region text:id="c"><text:deletion><text:p>30</text:p></text:deletion>'
STRUCK = {
    "docx": in_word(run("30", "<w:strike/>")),
    "docx, twice": in_word(run("30", '<w:dstrike w:val="true"/><w:strike w:val="0"/>')),
    "docx, by a style's base": in_word(run("30", '<w:rStyle w:val="Older"/>')),
    "docx, tracked": in_word("<w:del><w:r><w:delText>30</w:delText></w:r></w:del>"),
    "docx, moved": in_word(f"<w:moveFrom>{run('30')}</w:moveFrom>"),
    **{f"html, {tag}": in_html(f"<{tag}><b>30</b></{tag}>") for tag in ("s", "del", "strike")},
    "html, inline": in_html('<span style="TEXT-DECORATION: red line-through">30</span>'),
    "html, class": in_html('<i class="c3">30</i>', "p .c3, b {text-decoration-line:line-through}"),
    "markdown": in_text(".md", "~~30 or\n35~~"),
    "markdown, one tilde": in_text(".md", "~30~"),
    "markdown, stressed": in_text(".md", "**~~30~~**"),
    "subtitles": (".srt", f"1\n00:00:01,000 --> 00:00:03,000\n{BEFORE}<s>30</s>{AFTER}\n"),
    "markdown, tag": in_text(".md", "<del><del>3</del>0</del>"),
    "text, stroked": in_text(".txt", "3\u03360\u0336"),
    "csv, stroked": in_text(".csv", "3\u03360\u0336"),
    "record": (".jsonl", f'{{"text": "{BEFORE}~~30~~{AFTER}"}}'),
    "xlsx": (".xlsx", workbook(sheet([RICH]))),
    "odt": in_odt('<text:span text:style-name="Older">30</text:span>'),
    "odt, tracked": in_odt(
        '<text:change text:change-id="c"/>',
        f"<text:tracked-changes>{DELETION}</text:changed-region></text:tracked-changes>",
    ),
    "rtf": (".rtf", rtf(BEFORE + r"\strike 30\strike0 " + AFTER)),
    "rtf, twice": (".rtf", rtf(BEFORE + r"{\striked1 30}" + AFTER)),
    "rtf, tracked": (".rtf", rtf(BEFORE + r"{\deleted 30}" + AFTER)),
    "pptx": (
        ".pptx",
        slides(slide(shape(BEFORE, '<r><rPr strike="sngStrike"/><t>30</t></r>', AFTER))),
    ),
    "epub": (
        ".epub",
        epub(
            [f'<link href="../a.css"/><p>{BEFORE}<span class="x">30</span>{AFTER}</p>'],
            {"book/a.css": ".x {text-decoration: line-through}"},
        ),
    ),
    "e-mail": (".eml", f"Subject: Fees\nContent-Type: text/html\n\n{BEFORE}<s>30</s>{AFTER}"),
    "e-mail, plain": (".eml", f"Subject: Fees\n\n{BEFORE}~~30~~{AFTER}"),
}
HIDDEN = {
    "docx": in_word(run("30", "<w:vanish/>")),
    "html": in_html("<span hidden>30</span>"),
    "html, inline": in_html('<span style="visibility : hidden">30</span>'),
    "html, important": in_html(
        '<i id="a" style="display:inline">30</i>', "#a{display:none!important}"
    ),
    "html, off screen": in_html('<i style="position:absolute;left:-9999px">30</i>'),
    "markdown": in_text(".md", '<span style="display:none">30</span>'),
    "odt": in_odt('<text:span text:style-name="Unseen">30</text:span>'),
    "rtf": (".rtf", rtf(BEFORE + r"{\v 30}" + AFTER)),
}
COMMENTS = {
    "docx": in_word('<w:r><w:commentReference w:id="1"/></w:r>'),
    "markdown": in_text(".md", "<!-- was 30 -->"),
    "odt": in_odt("<office:annotation><text:p>30</text:p></office:annotation>"),
    "rtf": (".rtf", rtf(BEFORE + r"{\*\annotation 30}" + AFTER)),
}
KINDS = {"struck-out passage": STRUCK, "hidden passage": HIDDEN, "comment": COMMENTS}


@pytest.mark.parametrize(("kind", "form"), [(k, form) for k in KINDS for form in KINDS[k]])
def test_an_old_price_is_left_out_and_the_report_says_so(kind, form):
    found = content(*KINDS[kind][form])
    assert [" ".join(text.split()) for text in said(found)] == ["A berth costs 45 euros a night."]
    assert found.note.startswith(f"moot did not read 1 {kind}")


@pytest.mark.parametrize(
    "given",
    [
        in_word(run("30", '<w:rStyle w:val="Older"/><w:strike w:val="0"/>')),
        in_html('<i class="a b">30</i>', ".a.b {display: inline} .a {display: none}"),
        in_html("<i>30</i>", "@media print {i {display: none}} i::after {display: none}"),
        in_html("30", "body {visibility: hidden}"),
        in_text(".md", "`~~30~~`"),
        in_text(".md", "~30 to ~40, or 5~10 and 20~30"),
        in_text(".txt", "<s> 30"),
    ],
)
def test_what_only_looks_struck_or_hidden_is_read(given):
    found = content(*given)
    assert "30" in said(found)[0]
    assert found.note is None


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("It costs<s> 30 </s>45 euros.", "It costs 45 euros."),
        ("It costs €<s>30</s>45 <s>at most</s>.", "It costs €45."),
        (
            "It is open. <s>It is free.<p>So is the car park.</s> Come by bus.",
            "It is open. Come by bus.",
        ),
    ],
)
def test_a_cut_is_closed_cleanly(given, shown):
    assert " ".join(said(content(".html", f"<p>{given}"))) == shown


def test_a_struck_cell_keeps_its_column_and_hidden_lines_are_named():
    cells = sheet(
        ["Pier", "Draft", "Old", "Fee"], ["North", 1, 30, 45], ["South", 2, 3, 4], ["East", 5, 6, 7]
    )
    cells["C2"].font = Font(strike=True)
    cells.column_dimensions["B"].hidden = cells.row_dimensions[3].hidden = True
    cells["C4"].number_format = ";;;"
    cells["A4"].comment = Comment("Is it 8?", "Clerk")
    cells["E4"] = "=D4*2"
    cells.add_chart(BarChart())
    cells.conditional_formatting.add("A2:A4", FormulaRule(["D2>9"], font=Font(strike=True)))
    cells.parent.create_sheet("Drafts").sheet_state = "veryHidden"
    found = content(".xlsx", workbook(cells))
    assert said(found) == ["Pier: North; Fee: 45", "Pier: East; Fee: 7"]
    for kind in ("hidden row", "hidden column", "comment", "chart", "uncalculated formula"):
        assert f"1 {kind} (sheet Sheet)" in found.note
    assert "1 hidden sheet (Drafts)" in found.note
    assert "a rule on sheet Sheet strikes out some cells" in found.note


def test_a_picture_inside_a_sentence_leaves_a_mark():
    formula = "<w:r><w:object><a:OLEObject/></w:object></w:r>"
    chart = "<w:r><w:drawing><a:inline><a:chart/></a:inline></w:drawing></w:r>"
    found = content(".docx", word(paragraph("The dose was ", formula, " of the limit.", chart)))
    assert said(found) == ["The dose was […] of the limit."]
    assert found.note == "moot did not read 1 embedded object, 1 chart"
