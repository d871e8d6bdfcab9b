"""A PDF is read as a person sees it, and what was not read is named."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
import typst
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

from files import PICTURE, column, pdf
from moot_knowledge import readers
from moot_knowledge.ingestion import documents
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.readers import progress
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.pdf import pages

SAID = "The night bus carried 400 people a week."
FARE = "The fare is 90 120 euros a year."


def drawn(draw, **options):
    buffer = io.BytesIO()
    canvas = Canvas(buffer, **options)
    draw(canvas)
    canvas.save()
    return buffer.getvalue()


def read(data):
    [content] = readers.read(".pdf", data, None)
    return content


def quotes(data):
    [document] = documents.read("a.pdf", data)
    return [sentence.text for sentence in sentences(document)]


def blocks(content):
    return [(b.shape, b.level, content.text[b.start : b.end]) for b in content.blocks]


def test_a_pdf_sentence_runs_across_lines_columns_and_pages():
    left = [
        "The levy was introduced in the spring, and it",
        "reduced litter in the harbour and all over",
    ]
    right = [
        "Orsund by a third. Shops then reported that",
        "their costs had risen by about a tenth in",
    ]
    by_rows = [line for row in zip(column(left), column(right, x=320), strict=True) for line in row]
    data = pdf(by_rows, column(["Bexmouth. The parks gained from the revenue."]), author="A typist")
    [document] = documents.read("a.pdf", data)
    assert [(s.page, s.text) for s in sentences(document)] == [
        (1, f"{' '.join(left)} Orsund by a third."),
        (1, "Shops then reported that their costs had risen by about a tenth in Bexmouth."),
        (2, "The parks gained from the revenue."),
    ]
    assert (document.publisher, document.title) == (None, "a")


def test_a_pdfs_heads_feet_and_footnotes_stay_out_of_its_sentences():
    def page(number, lines):
        head = column(["Annual report of the office for the audit of public spending"], y=810)
        return head + lines + column([f"Page {number} of 2"], y=30)

    opening = "The levy reduced litter in all of the towns along the coast, and"
    first = column(["Findings"], y=750, size=16) + column([opening])
    note = column(["1 Counted by the harbour office in May."], y=100, size=8)
    mark = [
        (
            72 + pdfmetrics.stringWidth("it was cheap to run.", "Helvetica", 11),
            724,
            7,
            "Helvetica",
            "2",
        )
    ]
    data = pdf(page(1, first + note), page(2, column(["it was cheap to run."]) + mark))
    assert quotes(data) == [
        f"{opening} it was cheap to run.",
        "Counted by the harbour office in May.",
    ]


def test_a_hyphen_at_a_line_end_stays_only_in_a_compound():
    lines = [
        "The low-cost bags were a success, and the govern-",
        "ment then ordered more of the same kind of low-",
        "cost bags for use in both the short-",
        "and long-term trials.",
    ]
    assert quotes(pdf(column(lines))) == [
        "The low-cost bags were a success, and the government then ordered more of the same kind "
        "of low-cost bags for use in both the short- and long-term trials."
    ]


def test_chinese_lines_in_a_pdf_join_without_a_space():
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    lines = ["塑料袋收费制度实行以来沿海城市的垃", "圾减少了三分之一。"]
    assert quotes(pdf(column(lines, font="STSong-Light"))) == ["".join(lines)]


def test_a_page_with_a_picture_and_no_text_is_named():
    content = read(pdf(column([SAID]), PICTURE, PICTURE, []))
    assert content.note == "there is a picture but no text on pages 2 to 3"


def fare(mark):
    """A page on which `mark` is given the left and right edge of the old figure."""

    def draw(canvas):
        canvas.drawString(72, 700, FARE)
        mark(canvas, *(72 + canvas.stringWidth(FARE[:n]) for n in (12, 14)))

    return drawn(draw)


def annotated(canvas, left, right):
    quad = PDFArray([left, 710, right, 710, left, 697, right, 697])
    fields = {"Subtype": PDFName("StrikeOut"), "Rect": PDFArray([0, 690, 500, 720])}
    canvas._addAnnotation(PDFDictionary({"Type": PDFName("Annot"), "QuadPoints": quad, **fields}))


def painted_out(canvas, left, right):
    canvas.setFillColor("white")
    canvas.rect(left, 696, right - left, 15, stroke=0, fill=1)


@pytest.mark.parametrize(
    ("mark", "kind"),
    [
        (lambda canvas, left, right: canvas.line(left, 703.5, right, 703.5), "struck-out"),
        (
            lambda c, left, right: c.rect(left, 703, right - left, 0.6, stroke=0, fill=1),
            "struck-out",
        ),
        (annotated, "struck-out"),
        (painted_out, "hidden"),
    ],
)
def test_a_cancelled_figure_is_not_quoted(mark, kind):
    content = read(fare(mark))
    assert content.text == "The fare is 120 euros a year."
    assert content.note == f"moot did not read 1 {kind} passage (page 1)"


@pytest.mark.parametrize("height", [698.5, 700, 710])
def test_an_underline_or_a_rule_strikes_nothing(height):
    assert read(fare(lambda c, left, right: c.line(left, height, right, height))).text == FARE


def test_a_file_that_is_all_struck_out_says_so():
    with pytest.raises(Unreadable, match=r"no text to quote.*struck-out"):
        read(fare(lambda canvas, left, right: canvas.line(70, 703.5, 260, 703.5)))


def test_white_letters_are_read_only_on_a_ground():
    def draw(canvas):
        canvas.rect(60, 690, 400, 30, fill=1)
        canvas.setFillColor("white")
        canvas.drawString(72, 700, SAID)
        canvas.drawString(72, 600, "The day bus was never late at all.")

    assert quotes(drawn(draw)) == [SAID]


def mapped(line, pairs):
    """A page whose font names other letters for some glyphs."""
    data = pdf(column([line]), pageCompression=0)
    table = f"{len(pairs)} beginbfchar "
    table += " ".join(f"<{ord(glyph):02X}> <{code}>" for glyph, code in pairs.items())
    table += " endbfchar"
    stream = f"99 0 obj\n<< /Length {len(table)} >>\nstream\n{table}\nendstream\nendobj\n"
    data = data.replace(b"/BaseFont /Helvetica", b"/ToUnicode 99 0 R /BaseFont /Helvetica")
    return data.replace(b"xref\n", stream.encode() + b"xref\n", 1)


def test_signs_of_the_symbol_font_are_kept():
    line = "Dust changed by −22% to 9 µg in the year."
    assert quotes(pdf(column([line]))) == [line]
    [private] = quotes(
        mapped("Dust changed by ~22% to 9 #g in the year.", {"~": "F02D", "#": "F06D"})
    )
    assert private.replace("μ", "µ") == line


def test_a_nameless_dash_is_known_by_its_shape():
    assert quotes(mapped("Rents changed by -4% in May.", {"-": "0000"})) == [
        "Rents changed by -4% in May."
    ]


@pytest.mark.parametrize("code", ["0000", "D800", "E123"])
def test_a_sentence_with_a_nameless_glyph_is_named_and_not_quoted(code):
    data = mapped(f"Rents rose by #4% in May. {SAID}", {"#": code})
    assert quotes(data) == [SAID]
    assert read(data).note == "some text on page 1 is illegible, and is not quoted"


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("shown", [0, 90])
def test_a_page_is_read_whichever_way_it_lies(turn, shown):
    def draw(canvas):
        canvas.setPageRotation(shown)
        canvas.drawString(300, 20, "7")
        canvas.translate(300, 300)
        canvas.rotate(turn)
        canvas.drawString(-200, 50, "The ferry was used by 90 900 people a day")
        canvas.drawString(-200, 36, "in its first winter.")
        left = canvas.stringWidth("The ferry was used by ") - 200
        canvas.line(left, 53.5, left + 13, 53.5)
        for y, row in enumerate(
            [("Pier", "Boats", "Berths"), ("East", "4", "9"), ("West", "2", "5")]
        ):
            for x, cell in enumerate(row):
                canvas.drawString(70 * x - 200, -18 * y, cell)

    assert quotes(drawn(draw, pagesize=(600, 600))) == [
        "The ferry was used by 900 people a day in its first winter.",
        "Pier: East; Boats: 4; Berths: 9",
        "Pier: West; Boats: 2; Berths: 5",
    ]


def test_a_stamp_a_watermark_and_line_numbers_stay_out_of_a_sentence():
    lines = [
        "The council shall publish, in the spring of every",
        "year, a list of all the trees that it has felled and",
        "of all the trees that it has planted, together with",
        "the reasons that it had in each of these cases and",
        "the cost of the work.",
    ]

    def draw(canvas):
        for n, line in enumerate(lines):
            canvas.drawString(50, 700 - 14 * n, str(n + 1))
            canvas.drawString(72, 700 - 14 * n, line)
        canvas.rotate(45)
        canvas.drawString(560, 380, "DRAFT")
        canvas.rotate(45)
        canvas.drawString(600, -30, "received 3 May")

    assert quotes(drawn(draw)) == [" ".join(lines)]


def test_headings_have_levels_and_footnotes_their_place():
    content = read(
        typst.compile(
            b"""= Air
            == Dust in the streets of the old town and the harbour
            Dust fell by 18#footnote[Only May was counted.] per cent to 9 mg/m#super[2].
            It was 10#super[3] times lower at sea.#footnote[A buoy measured it.]
            == Soot in the streets of the old town and the harbour"""
        )
    )
    assert blocks(content) == [
        ("heading", 1, "Air"),
        ("heading", 2, "Dust in the streets of the old town and the harbour"),
        ("paragraph", 0, "Dust fell by 18 per cent to 9 mg/m². It was 10³ times lower at sea."),
        ("heading", 2, "Soot in the streets of the old town and the harbour"),
        ("footnote", 0, "Only May was counted."),
        ("footnote", 0, "A buoy measured it."),
    ]
    assert [content.text[: b.anchor][-7:] for b in content.blocks[-2:]] == ["l by 18", "at sea."]


@pytest.mark.parametrize("invisible", [True, False])
def test_a_scanners_own_text_is_marked_as_ocr(invisible):
    def draw(canvas):
        picture = ImageReader(Image.new("L", (40, 40), "white"))
        if invisible:
            canvas.drawImage(picture, 0, 0, 595, 842)
        canvas.drawString(72, 700, SAID, mode=3 if invisible else 0)
        if not invisible:
            canvas.drawImage(picture, 0, 0, 595, 842)

    content = read(drawn(draw))
    assert (content.text, content.blocks[0].ocr, content.note) == (SAID, True, None)


def test_progress_is_told_page_by_page_and_threads_do_not_mix():
    data = pdf(*(column([f"Stop {n} had a shelter built."]) for n in range(30)))
    told = []
    context = copy_context()
    context.run(progress.listener.set, told.append)
    with ThreadPoolExecutor(3) as pool:
        others = [pool.submit(read, data) for _ in range(2)]
        assert {context.run(read, data).text.count("Stop")} | {
            o.result().text.count("Stop") for o in others
        } == {30}
    assert told == [n / 30 for n in range(1, 31)]


def test_pages_are_limited(monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGES", 1)
    with pytest.raises(Unreadable, match=r"too large.*pages"):
        read(pdf(column([SAID]), column([SAID])))
