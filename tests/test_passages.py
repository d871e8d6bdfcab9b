"""What is and is not evidence in a document, and the passages that the evidence stands in."""

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from files import saved
from intakes import from_folder, written
from moot_graph.quote import Quote
from moot_knowledge import passages
from moot_knowledge.ingestion import documents, outline
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.readers.content import Builder

OWN = "Our wells were tested in two summers."
REPORT = """# Wells

## Results

Nitrate fell in most wells. It rose in two of them.

### Causes

The farmers named three changes:

- They spread less manure in spring.
- They sowed clover after the harvest.

| Well | Nitrate |
|---|---|
| North | 12 |
| South | 40 |

## Costs

The tests cost less than was planned.
"""


def read(text, name="a.md"):
    [document] = documents.read(name, text.encode())
    return document


def said(text):
    return [sentence.text for sentence in sentences(read(text))]


def arranged(document, stored=True):
    about = {"document": document.path, "version": "v", "title": document.title}
    quotes = [Quote(id=f"d:{s.start}", **vars(s), **about) for s in sentences(document)]
    packed = outline.packed(document) if stored else None
    return passages.arranged(document.text, packed, sorted(quotes, key=lambda q: q.start))


@pytest.mark.parametrize("heading", ["Sources", "## 2. Sources", "# References", "Contents"])
def test_prose_is_evidence_under_any_heading(heading):
    prose = [
        "Manure causes 60% of the nitrate (Water Board, 2019).",
        "According to Weir (2020), Septic tanks add a tenth.",
        "The worst districts are Alby, Brenn and Orsund (12%).",
        "Old mines leak in wet years. See Table 2.",
        "[4] The court finds that the well was poisoned in 2019.",
        "- Golf courses have used less since May 3, 2019.",
        "Weir, J. said in 2019 that the wells were safe.",
    ]
    found = said("\n\n".join([OWN, heading, *prose]))
    assert len(found) == 1 + len(prose)


@pytest.mark.parametrize(
    "entry",
    [
        "Weir, J., & Dam, A. (2020). Clover cuts nitrate in wells. *Water*, 12(3), 33–45.",
        "1. Weir J, Dam A. Clover cuts nitrate in wells. Water. 2020;12(3):33-45.",
        "- Weir JA Dam A Clover cuts nitrate in wells Water 2020 12 33 45",
        "Weir, Jo. Clover cuts nitrate in shallow wells. Alby: Harbour Press, 2020.",
        "J. Weir, “Clover cuts nitrate in shallow wells,” Alby Post, May 3, 2020.",
        "Water Board (2020) Clover cuts nitrate in shallow wells.",
        "Water Board. Clover cuts nitrate in shallow wells. https://example.org/clover",
        "Weir, J. (2020): Klee senkt das Nitrat im Brunnen. Alby.",
        "[1] 魏江. 三叶草降低了井水中的硝酸盐[J]. 水研究, 2020, 12(3): 33-45.",
    ],
)
def test_a_reference_is_not_evidence_and_what_follows_the_list_is(tmp_path, entry):
    after = "Two wells were dug again in the autumn."
    text = "\n\n".join([OWN, "Sources", entry, entry, after])
    nodes, _ = from_folder(tmp_path, {"a.txt": text})
    assert [sentence.text for sentence in nodes["a.txt"]["said"]] == [OWN, after]
    assert nodes["a.txt"]["left_out"].startswith("2 references, starting with “")


def test_a_table_of_contents_ends_where_the_prose_starts(tmp_path):
    text = f"# Contents\n\nWhy the wells in the north were tested again ..... 3\n\n{OWN}"
    node = from_folder(tmp_path, {"a.md": text})[0]["a.md"]
    assert ([s.text for s in node["said"]], node["left_out"]) == ([OWN], "a table of contents")


@pytest.mark.parametrize(
    "first",
    [
        "The trial by Weir et al. [12] found less nitrate.",
        "The trial by Weir et al. [3, 4] (2019), in Alby, found less nitrate.",
        "Weir et\u00a0al. found less nitrate in the wells.",
        "The wells are approx. 40 metres deep.",
        "Less nitrate was found by Weir et al.",
    ],
)
def test_a_shortened_word_ends_a_sentence_only_where_another_starts(first):
    assert said(f"{first} The wells were dug again.") == [first, "The wells were dug again."]


SPEECH = "so we tested the wells again and the nitrate did not fall by 40 per cent as we had hoped "


@pytest.mark.parametrize(
    "text",
    [
        SPEECH * 40,
        SPEECH.upper() * 40,
        "\n".join([SPEECH[:40].strip(), SPEECH[40:].strip()] * 40),
        f"{OWN} {OWN} {OWN}\n\n{SPEECH * 40}",
        "我们又检测了水井但是硝酸盐没有下降" * 90,
    ],
    ids=["one line", "capitals", "caption lines", "after prose", "Chinese"],
)
def test_speech_without_full_stops_is_cited_in_pieces_and_no_word_is_lost(text):
    pieces = said(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert max(map(len, pieces)) <= 400
    assert not any(piece.casefold().endswith((" not", " 40")) for piece in pieces)


def test_short_turns_without_full_stops_go_to_their_speakers():
    text = "INTERVIEWER: and the wells got worse\n\nWEIR: the nitrate fell by half"
    assert [(s.speaker, s.text) for s in sentences(read(text))] == [
        ("Weir", "the nitrate fell by half")
    ]


@pytest.mark.parametrize(
    "content",
    [
        ["Nobody died.", "Sales fell 12%.", "Correction: the toll was 14, not 41."],
        ["Budget: $5m", "Beds: 40", "The old tariff 49.4%"],
        ["Ferry delays doubled in the winter on each of these routes:", "Alby", "Brenn"],
        ["Question: Does zinc shorten colds?", "Findings: It did not.", "Colds lasted a week."],
    ],
)
def test_short_and_unstopped_statements_are_cited_but_titles_and_questions_are_not(content):
    marked = [line if " " in line else f"- {line}" for line in content]
    text = "\n\n".join([OWN, "Table 3.", "Policy Options for Councils", "These are:", OWN, *marked])
    cited = [quote.text for passage in arranged(read(text)) for quote in passage.quotes]
    assert " ".join(cited[2:]) == " ".join(line for line in content if "?" not in line)


@pytest.mark.parametrize(("clauses", "whole"), [(30, True), (200, False)])
def test_no_sentence_is_too_long_to_read(clauses, whole):
    long = f"The owner shall, {'where a well is dug, and after it is tested, ' * clauses}close it."
    cited = [quote.text for passage in arranged(read(long)) for quote in passage.quotes]
    assert " ".join(cited) == long
    assert (len(cited) == 1) == whole


def test_a_run_of_letters_too_long_to_cite_is_named_and_a_long_quotation_is_split(tmp_path):
    long = f"The key is {'QUJD' * 1200}."
    nodes, report = from_folder(
        tmp_path, {"a.txt": f"{long}\n\n“{' '.join([OWN] * 30)}”", "b.txt": long}
    )
    assert [s.text.strip("“”") for s in nodes["a.txt"]["said"]] == [OWN] * 30
    cause = "a sentence of over 4,000 characters without a space cannot be cited: “The key is"
    assert nodes["a.txt"]["note"].startswith(cause)
    assert cause in report.skipped["b.txt"]


def test_numbered_options_are_not_speakers():
    text = "Option 1: We dig a deeper well.\n\nOption 2: We buy our water.\n\nOption 1: It is dear."
    assert {sentence.speaker for sentence in sentences(read(text))} == {None}


@pytest.mark.parametrize("stored", [True, False], ids=["outline", "stored without one"])
def test_passages_have_their_headings_lead_in_and_rows(stored):
    found = arranged(read(REPORT), stored)
    by_kind = {p.kind: p for p in found}
    assert [(p.headings, len(p.sentences)) for p in found if p.kind != "table"] == [
        (("Wells", "Results"), 2),
        (("Wells", "Results", "Causes"), 2),
        (("Wells", "Costs"), 1),
    ]
    assert by_kind["list"].text.startswith("The farmers named three changes:")
    table = by_kind["table"]
    assert [row.text for row in table.sentences] == [
        *("Well: North; Nitrate: 12", "Well: South; Nitrate: 40"),
    ]
    if stored:
        assert (table.header, table.headings[-1]) == (("Well", "Nitrate"), "Causes")


def test_a_footnote_is_tied_to_its_sentence_and_ocr_stays_with_its_text():
    builder = Builder()
    builder.add("paragraph", f"{OWN}{builder.anchor(1)} Both were dry ones.{builder.anchor(2)}")
    remark = "One well was tested only once, because its pump broke in the first summer."
    builder.footnote(1, f"Water Board, “Wells of the North,” https://example.org/wells. {remark}")
    builder.footnote(2, "Weir, J. (2020). The summers were dry. Water, 12.")
    builder.ocr = True
    builder.add("paragraph", "The old survey found less nitrate.")
    content = builder.content()
    typed, scanned = arranged(Document("a", content.text, "Wells", blocks=content.blocks))
    assert [(note.sentence, len(note.sentences)) for note in typed.footnotes] == [
        *((typed.sentences[0].id, 1), (typed.sentences[1].id, 0)),
    ]
    assert typed.footnotes[0].sentences[0].text == remark
    assert typed.footnotes[1].text.startswith("Weir, J.")
    assert [quote.ocr for quote in (*typed.quotes, *scanned.quotes)] == [False] * 3 + [True]
    assert "ocr" not in typed.sentences[0].model_dump()  # or earlier debates would not verify


PIECES = [OWN, OWN * 40, "# Wells", "- ", "It holds:", "|a|b|\n|-|-|\n|c|1|", "\n\n", "\n", SPEECH]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.booleans())
def test_every_sentence_is_in_exactly_one_passage(pieces, stored):
    document = read(" ".join(pieces).replace("\n ", "\n") + OWN)
    found = arranged(document, stored)
    starts = sorted(quote.start for passage in found for quote in passage.quotes)
    assert starts == sorted(sentence.start for sentence in sentences(document))
    assert all(quote.text in passage.text for passage in found for quote in passage.sentences)


async def test_stored_passages_and_those_around_a_sentence(session, tmp_path, name):
    word = docx.Document()
    word.add_heading("Wells", 1)
    word.add_paragraph(OWN)
    written(tmp_path, {"a.md": REPORT, "b.docx": saved(word)})
    await session.ingest(tmp_path, name)
    store = session.engine.store
    held = await store.read("documents/held", collection=name, root=str(tmp_path))
    ids = {row["path"]: row["id"] for row in held}
    [typed] = await passages.of_document(store, ids["b.docx"])
    assert (typed.headings, typed.text, typed.sentences[0].document) == (("Wells",), OWN, "b.docx")
    whole = await passages.of_document(store, ids["a.md"])
    wanted = [typed.id, whole[0].sentences[1].id, whole[0].id]
    assert await passages.around(store, wanted) == [typed, whole[0]]
    assert await passages.around(store, [whole[1].id], margin=1) == whole[:3]
    assert await passages.of_document(store, "none") == []
