"""Reading files, and finding what may be cited in them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import moot
from moot_knowledge.ingestion import documents, folders, metadata
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.ingestion.lists import Lists
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.language.detection import language_of
from moot_knowledge.readers.file_text import decode

ROW = {"publisher": "Büro für Größe, Köln", "date": "2024-03-15"}


def found(text, publisher="Prime Minister (Alex Stone)"):
    return list(sentences(Document("d.txt", text, "Title", publisher)))


def row_of(folder, name):
    (folder / name).touch()
    intake = folders.intake(folder)
    [file] = (file for file in intake.files if file.name == name)
    row = Lists(intake, None).of(file).row
    return row and row.fields


@pytest.mark.parametrize(
    "table",
    [
        'file,publisher,date\na.txt,"Büro für Größe, Köln",2024-03-15\n'.encode(),
        "File;Publisher;Date\r\nA.TXT;Büro für Größe, Köln;15.03.2024\r\n".encode("cp1252"),
        "file\tpublisher\tdate\n.\\a.txt\tBüro für Größe, Köln\t3/15/24\n".encode("utf-16"),
        '\ufeffList\n\nfile, date, author\n,,\na.txt,15 Mar 2024, "Büro für Größe, Köln"'.encode(),
        "Datei;Herausgeber;Datum;Tier\na.txt;Büro für Größe, Köln;15. März 2024;n/a".encode(),
    ],
)
@pytest.mark.parametrize("place", [".", "docs"])
def test_sources_csv_reads_the_same_however_it_was_saved(tmp_path, table, place):
    (tmp_path / "docs").mkdir()
    (tmp_path / place / "Sources.csv").write_bytes(table)
    assert row_of(tmp_path / "docs", "a.txt") == ROW


def test_a_row_names_its_file_from_the_folder_or_from_the_table(tmp_path):
    (tmp_path / "sources.csv").write_text("file,date\na.txt,2020\ndocs\\b.txt,2021\n")
    (tmp_path / "docs").mkdir()
    assert [row_of(tmp_path / "docs", n)["date"] for n in ("a.txt", "b.txt")] == ["2020", "2021"]
    assert row_of(tmp_path, "docs/a.txt") == {"date": "2020"}


def test_the_table_nearest_to_a_file_wins(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "sources.csv").write_text("file,date\na.txt,2020\n")
    (tmp_path / "old" / "sources.csv").write_text("file,date\na.txt,1999\n")
    assert row_of(tmp_path, "old/a.txt") == {"date": "1999"}


def test_an_ambiguous_date_is_named_unless_its_column_settles_it(tmp_path):
    table = tmp_path / "sources.csv"
    table.write_text("file,date\na.txt,01/02/2024\n")
    with pytest.raises(moot.BadInput, match=r"line 2.*could be 2024-01-02 or 2024-02-01"):
        row_of(tmp_path, "a.txt")
    table.write_text("file,date\na.txt,01/02/2024\nb.txt,25/02/2024\n")
    assert row_of(tmp_path, "a.txt") == {"date": "2024-02-01"}


def test_a_tier_is_a_number_or_a_word():
    assert [metadata.tier(text) for text in ("2", "2.0", "Tier 4", "Official")] == [2, 2, 4, 1]
    with pytest.raises(moot.BadInput, match="is not a tier"):
        metadata.tier("gold")


def test_a_site_generators_published_switch_is_not_a_date():
    assert metadata.fields({"published": "true", "year": "2020"}) == {"date": "2020"}


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2022", "2022"),
        ("May 2022", "2022-05"),
        ("2022-05-03T10:00:00Z", "2022-05-03"),
        ("1887/12/06", "1887-12-06"),
        ("2024年3月5日", "2024-03-05"),
        ("Oktober 2021", "2021-10"),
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
    [document] = documents.read("a.md", (tmp_path / "a.md").read_bytes())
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


@pytest.mark.parametrize(
    "said",
    [
        [
            "Dr. Weber zählte am 3. Oktober z. B. ca. 1.200 Tüten.",
            "Die Abgabe senkte den Müll um 40,5 Prozent.",
        ],
        ["塑料袋收费使垃圾减少了40.5%。", "商店的成本却上升了！", "公园因此得到了更多资金。"],
        ["Dr. Hale of the U.S. office counted 3.5 million bags.", "The count fell in spring."],
    ],
)
def test_english_german_and_chinese_split_at_exact_offsets(said):
    text = "😀\n\n" + ("" if said[0].endswith("。") else " ").join(said)
    assert [text[s.start : s.end] for s in found(text)] == said


@pytest.mark.parametrize(
    ("text", "speaker", "kept"),
    [
        (
            "FRAGE: Die Preise sind stark gestiegen.\n\nMÜLLER: Das ist so nicht wahr.",
            "Müller",
            "Das",
        ),
        ("记者：物价上涨了很多。\n\n部长：物价并没有上涨。", "部长", "物价并"),
    ],
)
def test_an_interviewer_is_known_in_german_and_chinese(text, speaker, kept):
    assert [(s.speaker, s.text[:3]) for s in found(text)] == [(speaker, kept)]


def test_german_quotation_marks_close():
    text = "Der Verband sagte: „Die Abgabe ist ein Fehler. Sie kostet viele Stellen.“"
    assert [s.second_hand for s in found(f"{text} Wir zählen das ganz anders.")][-2:] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Should the city introduce a bag levy?", "en"),
        ("Do tariffs die in Los Angeles?", "en"),
        ("Carbon tax", "en"),
        ("Is the Müller report sound?", "en"),
        ("Does TNF-α raise IL-1β?", "en"),
        ("Was the war in Iraq an error?", "en"),
        ("Man-made gases play only a small role.", "en"),
        ("IL-6 signaling plays a major role in disease.", "en"),
        ("Soll die Stadt eine Tütenabgabe einführen?", "de"),
        ("Kostet eine CO2-Steuer Arbeitsplätze?", "de"),
        ("Schaden Zölle Verbrauchern?", "de"),
        ("政府应该对CO2征税吗？", "zh"),
        ("炭素税は雇用を減らすのか？", "ja"),
        ("Faut-il taxer le carbone dans les villes ?", "fr"),
        ("", "en"),
    ],
)
def test_a_question_is_enough_to_tell_its_language(text, language):
    assert language_of(text) == language


PIECES = ["Größe fell", "塑料", "😀", "PM:", "Q:", "It is so now.", "\n\n", *"->#.?“”\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=60))
def test_every_sentence_is_verbatim_at_its_offsets(pieces):
    text = " ".join(pieces)
    assert all(text[s.start : s.end] == s.text == s.text.strip() for s in found(text))


@pytest.mark.parametrize(
    "text", ["year,source\n2017,Gema 👩‍🎨 ✅\n2018,Solär\n", '{"title":"Café","text":"董巩苯良"}\n']
)
def test_short_utf_8_is_not_taken_for_an_old_code_page(text):
    assert decode(text.encode()) == text
