"""Reading files, and finding what may be cited in them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import moot
from conftest import DOSSIER, QUESTION
from moot_knowledge import documents, metadata
from moot_knowledge.documents import Document
from moot_knowledge.sentences import sentences

ROW = {"publisher": "Büro für Größe, Köln", "date": "2024-03-15"}


def found(text, publisher="Prime Minister (Alex Stone)"):
    return list(sentences(Document("d.txt", text, "Title", publisher)))


@pytest.mark.parametrize(
    "table",
    [
        'file,publisher,date\na.txt,"Büro für Größe, Köln",2024-03-15\n'.encode(),
        "File;Publisher;Date\r\nA.TXT;Büro für Größe, Köln;15.03.2024\r\n".encode("cp1252"),
        "file\tpublisher\tdate\ndocs\\a.txt\tBüro für Größe, Köln\t3/15/24\n".encode("utf-16"),
        '\ufeffList\n\nfile, date, author\n,,\na.txt,15 Mar 2024, "Büro für Größe, Köln"'.encode(),
    ],
)
@pytest.mark.parametrize("place", [".", "docs"])
def test_sources_csv_reads_the_same_however_it_was_saved(tmp_path, table, place):
    (tmp_path / "docs").mkdir()
    (tmp_path / place / "Sources.csv").write_bytes(table)
    rows = metadata.sources_for(tmp_path / "docs")
    assert ROW in rows.values()


def test_a_row_names_its_file_from_the_folder_or_from_the_table(tmp_path):
    (tmp_path / "sources.csv").write_text("file,date\na.txt,2020\ndocs/b.txt,2021\n")
    rows = metadata.sources_for(tmp_path / "docs")
    dates = [rows[metadata.key(tmp_path / "docs" / name)]["date"] for name in ("a.txt", "b.txt")]
    assert dates == ["2020", "2021"]


def test_an_ambiguous_date_is_named_unless_its_column_settles_it(tmp_path):
    table = tmp_path / "sources.csv"
    table.write_text("file,date\na.txt,01/02/2024\n")
    with pytest.raises(moot.BadInput, match=r"line 2.*could be 2024-01-02 or 2024-02-01"):
        metadata.sources_for(tmp_path)
    table.write_text("file,date\na.txt,01/02/2024\nb.txt,25/02/2024\n")
    assert metadata.sources_for(tmp_path)[metadata.key(tmp_path / "a.txt")]["date"] == "2024-02-01"


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2022", "2022"),
        ("May 2022", "2022-05"),
        ("2022-05-03T10:00:00Z", "2022-05-03"),
        ("1887/12/06", "1887-12-06"),
    ],
)
def test_a_date_is_no_more_precise_than_it_was_written(text, iso):
    assert metadata.iso_date(text) == iso


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")]
)
def test_front_matter_is_read_and_is_not_evidence(tmp_path, encoding, newline):
    lines = ["---", "Publisher: Büro für Größe, Köln", "date: 15 March 2024", "scope: [EU, NO]"]
    lines += [
        "summary: This line is not part of the prose.",
        "---",
        "Die Größe der Tüten fiel stark.",
    ]
    (tmp_path / "a.md").write_bytes(newline.join(lines).encode(encoding))
    [document] = documents.read("a.md", (tmp_path / "a.md").read_bytes(), {})
    assert (document.publisher, document.date, document.scope) == (*ROW.values(), ("eu", "no"))
    assert [sentence.text for sentence in sentences(document)] == [lines[-1]]


def test_words_go_to_their_speaker_and_an_interviewers_are_not_evidence():
    text = (
        "PM: The levy has cut litter.\n\nJONES:\n\nIt has cost many jobs. Will you resign?\n\n"
        "MINISTER HALE:\n\nNo jobs were lost at all.\n\nJOURNALIST: Prices went up by half.\n\n"
        "PRIME MINISTER: Prices have not moved much."
    )
    assert [(s.speaker, s.text) for s in found(text)] == [
        ("Prime Minister (Alex Stone)", "The levy has cut litter."),
        ("Minister Hale", "No jobs were lost at all."),
        ("Prime Minister (Alex Stone)", "Prices have not moved much."),
    ]
    assert found(text)[1].context == "Jones: Will you resign?"


def test_notes_in_a_report_do_not_make_it_a_transcript():
    text = "Note: All are rounded.\n\nSource: A survey of shops.\n\nNote: Some are estimates."
    assert {sentence.speaker for sentence in found(text, "Office")} == {"Office"}


@pytest.mark.parametrize(
    "text",
    [
        "The union said:\n\nThe levy is a failure. It has cost many jobs.",
        "The union said:\n\n> The levy is a failure.\n> It has cost many jobs.",
        "The union said: “The levy is a failure. It has cost many jobs.”",
    ],
)
def test_quoted_speech_is_second_hand_and_keeps_its_introduction(text):
    *_, quoted, own = found(f"{text}\n\nOur own count shows otherwise.")
    assert (quoted.second_hand, own.second_hand) == (True, False)
    assert f"{quoted.context} {quoted.text}".strip().startswith("The union said:")


def test_each_list_item_keeps_its_lead_in():
    items = found(
        "The plan will mean:\n\n• Lower bills for most homes;\n\n• Fewer bags in the sea."
    )
    assert [item.context for item in items] == ["The plan will mean:"] * 2


@pytest.mark.parametrize(
    "listing",
    [
        "## References\n\n- The bag levy cut litter everywhere. Annals of Waste, 12.",
        "BIBLIOGRAPHY\nThe bag levy cut litter everywhere. Annals of Waste, 12.",
        "Doe, J. (2020). The bag levy cut litter everywhere. Annals of Waste, 12.",
        "[3] The bag levy cut litter everywhere. Annals of Waste, 12.",
    ],
)
def test_a_reference_list_is_not_evidence(listing):
    assert [s.text for s in found(f"Our survey covered ten shops.\n\n{listing}")] == [
        "Our survey covered ten shops."
    ]


def test_a_wrapped_sentence_is_one_sentence():
    text = "The levy, begun in the spring, reduced litter in\nOrsund by a third. It is easy to run."
    assert [s.text[-8:] for s in found(text)] == ["a third.", " to run."]


PIECES = ["Größe fell", "塑料", "😀", "PM:", "Q:", "It is so now.", "\n\n", *"->#.?“”\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=60))
def test_every_sentence_is_verbatim_at_its_offsets(pieces):
    text = " ".join(pieces)
    assert all(text[s.start : s.end] == s.text == s.text.strip() for s in found(text))


async def test_one_bad_file_is_named_and_does_not_stop_the_rest(session, docs):
    (docs / "scan.pdf").write_bytes(b"%PDF-1.4")
    (docs / "blank.txt").write_text("")
    (docs / "undated.md").write_text("---\ndate: soon\n---\nThe bag levy is fine by most people.")
    report = await session.ingest(docs, "mixed")
    assert (report.added, sorted(report.skipped)) == (3, ["blank.txt", "scan.pdf", "undated.md"])
    assert (await session.ingest(docs, "mixed")).unchanged == len(DOSSIER)
    brief = await session.debate(QUESTION, docs=docs, rounds=1)
    assert 'Skipped undated.md: "soon" is not a date. Write it as YYYY-MM-DD.' in brief.warnings


async def test_another_embedding_model_is_refused_before_any_vector_is_mixed(
    session, settings, docs
):
    await session.ingest(docs, "minilm")
    async with moot.connect(
        settings.model_copy(update={"embedding_model": "other/model"})
    ) as other:
        with pytest.raises(moot.BadInput, match="was embedded with"):
            await other.debate(QUESTION, collection="minilm")
