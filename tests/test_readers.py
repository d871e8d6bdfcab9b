"""Each format's sentences, where they are found, and why a file is skipped."""

import json
from datetime import datetime

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from files import PICTURE, column, epub, pdf, saved, zipped
from moot_knowledge.ingestion import documents, folders
from moot_knowledge.ingestion.lists import Listing
from moot_knowledge.ingestion.metadata import Said
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.readers import archives, file_text
from moot_knowledge.readers.content import BadRecord
from moot_knowledge.readers.file_text import Unreadable

SAID = "The bag levy cut litter by a third."


def read(name, data):
    [document] = documents.read(name, data.encode() if isinstance(data, str) else data)
    found = list(sentences(document))
    assert all(document.text[s.start : s.end] == s.text for s in found)
    return document, found


def texts(name, data):
    return [sentence.text for sentence in read(name, data)[1]]


def test_docx_gives_paragraphs_lists_and_rows_in_order():
    document = docx.Document()
    document.core_properties.author = "Audit Office"
    document.core_properties.created = datetime(2025, 3, 4)
    document.add_heading("The levy has now been reviewed in every town along the coast.")
    document.add_paragraph("The levy brought:")
    document.add_paragraph("Lower bills for most homes.", style="List Bullet")
    table = document.add_table(rows=3, cols=2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Litter"
    for n, value in enumerate(("Town", "Change", "Orsund", "-40%")):
        table.cell(1 + n // 2, n % 2).text = value
    paragraph = document.add_paragraph("The count was 10")
    paragraph.add_run("3").font.superscript = True
    for change in (
        "del {}><w:r><w:delText> cans</w:delText></w:r></w:del",
        'ins {}><w:r><w:t xml:space="preserve"> bags a day.</w:t></w:r></w:ins',
    ):
        paragraph._p.append(parse_xml(f"<w:{change.format(nsdecls('w'))}>"))
    about, found = read("a.docx", saved(document))
    assert [(s.text, s.locator) for s in found] == [
        ("Lower bills for most homes.", None),
        ("Town: Orsund; Change: -40%", "table 1, row 3"),
        ("The count was 10³ bags a day.", None),
    ]
    assert found[0].context == "The levy brought:"
    assert (about.publisher, about.date) == (None, None)  # they tell who saved it, and when


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_html_gives_its_article_without_navigation(encoding):
    page = f"""<html><head><meta charset="{encoding}"><title>Bags</title>
    <meta property="og:site_name" content="Harbour Post">
    <meta property="article:published_time" content="2025-03-04T10:00:00Z"></head><body>
    <nav><p>Read all of our other stories here.</p></nav>
    <article><h1>Bags</h1>
    <p>The bag <b>levy</b> cut litter by a third.<sup><a href="#n">[1]</a></sup>
    The café in Köln now sells fewer bags.</p>
    <script>alert("This is not the text.")</script></article>
    <footer><p>All rights in this page are reserved.</p></footer></body></html>"""
    document, found = read("a.html", page.encode(encoding))
    assert [s.text for s in found] == [SAID, "The café in Köln now sells fewer bags."]
    assert (document.publisher, document.date) == ("Harbour Post", "2025-03-04")


def test_an_epub_is_read_in_its_spines_order_with_chapters():
    table = (
        "<table><tr><th>Town</th><th>Year</th><th>Bags</th></tr>"
        "<tr><td rowspan='2'>Orsund</td><td>2020</td><td>9</td></tr>"
        "<tr><td>2021</td><td>5</td></tr></table>"
    )
    quoted = "<blockquote><p>Größe is all that&nbsp;counts.</p></blockquote>"
    document, found = read(
        "a.epub", epub([f"<h1>One</h1><p><a id='x'/>{SAID}</p>", f"<h1>Two</h1>{table}{quoted}"])
    )
    assert [(s.locator, s.text, s.second_hand) for s in found] == [
        ("One", SAID, False),
        ("table 1, row 2", "Town: Orsund; Year: 2020; Bags: 9", False),
        ("table 1, row 3", "Town: Orsund; Year: 2021; Bags: 5", False),
        ("Two", "Größe is all that counts.", True),
    ]
    assert (document.title, document.publisher, document.date) == (
        "Bags",
        "Harbour Press",
        "2021-05",
    )


VTT = """WEBVTT

00:01.000 --> 00:03.000
<v Host>Prices have gone up by half.

00:03.000 --> 00:05.000
<v Minister>The bag levy <i>cut</i>

00:05.000 --> 00:07.000
litter by a third. [applause] Shops

01:05.000 --> 01:07.000
have lost nothing at all.
"""
SRT = """1
00:00:01,000 --> 00:00:03,000
HOST: Prices have gone up by half.

2
00:00:03,000 --> 00:00:05,000
MINISTER: The bag levy <i>cut</i>

3
00:00:05,000 --> 00:00:07,000
litter by a third.
Shops have lost nothing at all.
"""


@pytest.mark.parametrize(("name", "data"), [("a.vtt", VTT), ("a.srt", SRT.replace("\n", "\r\n"))])
def test_cues_join_into_sentences_with_speaker_and_time(name, data):
    assert [(s.locator, s.speaker, s.text) for s in read(name, data)[1]] == [
        ("00:00:03", "Minister", SAID),
        ("00:00:05", "Minister", "Shops have lost nothing at all."),
    ]


def test_rolling_captions_without_full_stops_are_kept_once():
    lines = [f"and then we counted bags in town {n}" for n in range(60)]
    cues = (
        f"00:00:{n:02}.000 --> 00:{(n + 1) // 60:02}:{(n + 1) % 60:02}.000\n"
        + "\n".join(lines[max(0, n - 1) : n + 1])
        for n in range(60)
    )
    assert " ".join(texts("a.vtt", "\n\n".join(["WEBVTT", *cues]))) == " ".join(lines)


@pytest.mark.parametrize(
    "data",
    [
        'Town,Fall\nKöln,"4,5"\nMünster,"3,5"\n'.encode(),
        "Town;Fall\r\nKöln;4,5\r\nMünster;3,5\r\n".encode("utf-8-sig"),
        "Litter, by town\t\n\nTown\tFall\nKöln\t4,5\n\t\nMünster\t3,5".encode("utf-16"),
        "sep=;\nTown ; Fall;\nKöln ; 4,5;\nTown;Fall;\nMünster ; 3,5;\n".encode(),
    ],
)
def test_a_csv_row_goes_with_its_headers_however_it_was_saved(data):
    assert texts("a.csv", data) == ["Town: Köln; Fall: 4,5", "Town: Münster; Fall: 3,5"]


def test_a_row_of_units_joins_the_headers():
    assert texts("a.csv", "Town,Fall,Waste\n,%,[t]\nOrsund,40,3\n") == [
        "Town: Orsund; Fall (%): 40; Waste (t): 3"
    ]


def test_a_first_row_of_figures_is_not_a_header():
    assert texts("a.csv", "Orsund,40\nBexmouth,12\n") == ["Orsund; 40", "Bexmouth; 12"]


def test_a_row_too_wide_for_one_quote_loses_no_cell():
    header = ["Town", *(f"Litter in week {n}" for n in range(100))]
    found = texts("a.csv", ",".join(header) + "\nOrsund" + ",7" * 100)
    assert all(said.startswith("Town: Orsund; ") and len(said) <= 1000 for said in found)
    assert sum(said.count(": 7") for said in found) == 100


def test_xlsx_rows_show_their_units_sheet_and_number():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Litter"
    for row in (
        ["Counts"],
        [],
        ["Town", "Day", "Fall", "Cost"],
        ["Orsund", datetime(2025, 3, 4), 0.07, 1200.0],
    ):
        sheet.append(row)
    sheet["C4"].number_format, sheet["D4"].number_format = "0%", "[$€-407] #,##0"
    hidden = book.create_sheet()
    hidden.sheet_state, hidden["A1"] = "hidden", SAID
    document, [row] = read("a.xlsx", saved(book))
    assert row.text == "Town: Orsund; Day: 2025-03-04; Fall: 7%; Cost: €1200"
    assert (row.locator, document.publisher) == ("sheet Litter, row 4", None)


@pytest.mark.parametrize("edge", ["|", ""])
def test_a_markdown_row_is_citable_and_prose_keeps_its_offsets_in_the_file(edge):
    table = "\n".join(
        f"{edge}{row}{edge}" for row in ("Town | Fall", "---|--:", "**Orsund** | 40%")
    )
    source = f"Litter fell as follows:\n\n{table}\n\n{SAID}\n"
    row, prose = read("a.md", source)[1]
    assert (row.text, row.context) == ("Town: Orsund; Fall: 40%", "Litter fell as follows:")
    assert source[prose.start : prose.end] == SAID


def records(*lines):
    data = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    row = Said("sources.csv", {"publisher": "Archive"})
    return list(documents.read("c.jsonl", data.encode(), Listing(row)))


def test_a_record_is_named_by_its_id_and_keeps_given_sentences():
    given = ["Litter fell. It fell by a third.", "costs rose in 12 shops"]
    listed, plain = records(
        {"doc_id": 0, "title": "Bags", "abstract": given},
        {"text": f"{SAID} Costs rose \ud800in most shops", "metadata": {"publisher": "Bank"}},
    )
    assert (listed.path, listed.title, listed.publisher) == ("0", "Bags", "Archive")
    assert [s.text for s in sentences(listed)] == given
    assert (plain.path, plain.publisher) == ("c.jsonl:2", "Bank")
    assert [s.text for s in sentences(plain)] == [SAID, "Costs rose in most shops"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 2, "text": "cut of', "not JSON"),
        ("[1, 2]", "not a JSON object"),
        ({"id": 2, "claim": SAID}, "no text, only id, claim"),
        ({"id": 2, "text": 7}, "neither a string nor a list"),
        ({"id": 1, "text": SAID}, "also that of line 1"),
        ({"id": 2, "text": SAID, "date": "soon"}, "not a date"),
    ],
)
def test_a_bad_record_is_named_and_the_next_is_read(line, cause):
    _, bad, last = records({"id": 1, "text": SAID}, "", line, {"id": 3, "text": SAID})
    assert isinstance(bad, BadRecord)
    assert (bad.line, last.path) == (3, "3")
    assert cause in bad.cause


DRM = '<encryption><CipherReference URI="book/text/c%200.xhtml"/></encryption>'
SKIPPED = {
    "scan.pdf": (pdf(PICTURE), "it has no text"),
    "locked.pdf": (pdf(column([SAID]), encrypt="secret"), "encrypted"),
    "cut.pdf": (pdf(column([SAID]))[:300], "corrupt"),
    "locked.docx": (archives.COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "old.xlsx": (archives.COMPOUND_FILE + bytes(100), "old binary format"),
    "other.docx": (zipped({"a.txt": "a"}), "corrupt"),
    "text.xlsx": (b"Town,Fall", "corrupt"),
    "locked.epub": (epub(["x"], {"META-INF/encryption.xml": DRM}), "encrypted"),
    "prose.srt": (SAID.encode(), "corrupt"),
    "open.csv": (b'Town,Fall\n"Orsund,4\nBexmouth,3\n', "quotation marks"),
}


@pytest.mark.parametrize("name", SKIPPED)
def test_a_file_that_cannot_be_read_gives_its_cause(name):
    data, cause = SKIPPED[name]
    with pytest.raises(Unreadable, match=cause):
        read(name, data)


def test_size_and_unpacked_size_are_limited(monkeypatch, tmp_path):
    monkeypatch.setattr(file_text, "MAX_FILE_BYTES", 10)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    (tmp_path / "a.txt").write_text(SAID)
    with pytest.raises(Unreadable, match="too large"):
        folders.intake(tmp_path).files[0].load()
    with pytest.raises(Unreadable, match=r"too large.*unpacked"):
        read("a.epub", epub([" " * 10_000]))
