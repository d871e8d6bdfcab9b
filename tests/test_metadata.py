"""Where a document's title, publisher and date come from. All names here are fictional."""

import json
from datetime import datetime

import docx
import openpyxl
import pytest

import moot
from files import column, epub, pdf, saved
from intakes import about, from_folder, taken_in, written
from moot_knowledge.ingestion import documents, folders

SAID = "The new ferry carried more people than the old one did in any year."
TITLE = "Ferries & fares in Öland: a 5% rise"


def read(name, data):
    [document] = documents.read(name, data.encode() if isinstance(data, str) else data)
    return document


def test_who_saved_a_file_and_when_is_not_its_publisher_and_date():
    word, sheet = docx.Document(), openpyxl.Workbook()
    word.add_paragraph(SAID)
    word.core_properties.author = sheet.properties.creator = "Typing Pool"
    word.core_properties.created = sheet.properties.created = datetime(2024, 5, 6)
    for row in (["Route", "Riders"], ["North", 12]):
        sheet.active.append(row)
    page = f"""<html><head><meta name="author" content="Typing Pool">
        <meta property="article:modified_time" content="2024-05-06"></head><body><p>{SAID}</p>
        <p>It sank on <time datetime="2021-03-04">4 March 2021</time>, and was raised.</p>"""
    files = {
        "a.docx": saved(word),
        "a.xlsx": saved(sheet),
        "a.pdf": pdf(column([SAID]), author="Typing Pool"),
        "a.html": page,
    }
    found = {name: read(name, data) for name, data in files.items()}
    assert {name: (d.publisher, d.date) for name, d in found.items()} == dict.fromkeys(
        files, (None, None)
    )
    book = read("a.epub", epub([f"<p>{SAID}</p>"]))
    assert (book.publisher, book.date) == ("Harbour Press", "2021-05")


@pytest.mark.parametrize(
    ("top", "publisher", "date"),
    [
        ("Harbour Transport Authority, 2019-03-04", "Harbour Transport Authority", "2019-03-04"),
        ("*Ministry of Boats*\n\nMarch 2019", "Ministry of Boats", "2019-03"),
        ("Published by Gull Books\nPublished: 4 March 2019", "Gull Books", "2019-03-04"),
        ("Alby, 4 March 2019", None, "2019-03-04"),
        ("Herausgeber: Hafenamt Nord\n\nStand: 04.03.2019", "Hafenamt Nord", "2019-03-04"),
        ("发布单位：港口管理局\n\n发布日期：2019年3月4日", "港口管理局", "2019-03-04"),
        ("© 2019 Gull Foundation. All rights reserved.", "Gull Foundation", "2019"),
        ("Published 2 May 2018\n\nUpdated 4 March 2019", None, "2018-05-02"),
        ("Prepared for the\n\nMinistry of Boats", None, None),
        ("Submission to the Ferry Commission", None, None),
        ("Ministry of Boats\n\nGull Foundation", None, None),
        ("Ministry of Boats\n\nDear Minister,", None, None),
        ("Ann Gull", None, None),
        ("2019", None, None),
        ("Storm Ida, March 2019", None, None),
        ("Deadline: 4 March 2019", None, None),
        ("Effective, 4 March 2019", None, None),
        ("Replies are due by:\n\n4 March 2019", None, None),
        ("1 March 2019\n\n4 April 2019", None, None),
        ("03/04/2019", None, None),
        ("4 March 2999", None, None),
        ("## 4 March 2019", None, None),
        ("The Ministry of Boats opened it on 4 March 2019.", None, None),
        (f"{SAID}\n\nMinistry of Boats\n\n4 March 2019", None, None),
        ("It sank.\n\n4 March 2019", None, None),
    ],
)
def test_the_first_page_gives_only_what_it_says_of_the_document(top, publisher, date):
    document = read("a.md", f"Ferry Report\n\n{top}\n\n{SAID}")
    assert (document.title, document.publisher, document.date) == ("Ferry Report", publisher, date)
    assert set(dict(document.taken).values()) == {"its first page"}


def test_a_cover_is_read_and_the_page_after_it_is_not():
    cover = column(["Ferry Report"], size=24) + column(["Ministry of Boats"], y=500)
    document = read("a.pdf", pdf(cover + column(["May 1998"], y=300), column(["June 2020", SAID])))
    assert (document.title, document.publisher, document.date) == (
        *("Ferry Report", "Ministry of Boats", "1998-05"),
    )


@pytest.mark.parametrize("line", ["Tides, 2019-03-04", "Tides 2019; 12: 33–45"])
def test_a_paper_is_known_by_its_abstract_and_not_given_to_its_authors_university(line):
    top = f"# Ferries\n\nA Gull, B Tern\n\n{line}\n\nUniversity of Alby\n\n## Abstract\n\n{SAID}"
    paper = read("a.md", top)
    assert (paper.publisher, paper.date[:4], paper.paper) == ("Tides", "2019", True)


def test_what_the_user_wrote_wins_and_each_field_says_where_it_is_from(tmp_path):
    text = f"Ferry Report\n\nMinistry of Boats, 4 March 2019\n\n{SAID}"
    nodes, _ = from_folder(
        tmp_path,
        {
            "a.md": f"---\ndate: 2001\n---\n{text}",
            "b.md": text,
            "sources.csv": "file,publisher,date\nb.md,Gull Books,n.d.\n",
        },
    )
    assert about(nodes["a.md"]) == ("Ferry Report", "Ministry of Boats", "2001")
    assert nodes["a.md"]["taken"] == {
        **dict.fromkeys(("title", "publisher"), "its first page"),
        "date": "its front matter",
    }
    assert about(nodes["b.md"])[1:] == ("Gull Books", None)


@pytest.mark.parametrize(
    ("files", "named", "dated"),
    [
        (["docs/a.txt"], "docs", ["a.txt"]),
        (["docs/a.txt"], "docs/a.txt", ["a.txt"]),
        (["docs/a.txt"], ".", ["docs/a.txt"]),
        (["a.txt", "docs/a.txt"], "docs", []),
        (["a.txt", "docs/a.txt"], "docs/a.txt", []),
        (["a.txt", "docs/a.txt"], ".", ["a.txt"]),
        (["docs/old/a.txt"], "docs", []),
        (["docs/a.txt", "other/a.txt"], "docs", []),
        (["docs/a.txt", "other/a.txt"], ".", []),
    ],
)
def test_a_row_that_may_mean_another_file_is_not_used(tmp_path, files, named, dated):
    given = dict.fromkeys(files, SAID) | {"sources.csv": "file,date\na.txt,1999\n"}
    nodes, report = from_folder(tmp_path, given, named)
    assert [path for path, node in nodes.items() if node["date"]] == dated
    assert any("may mean other" in said for said in report.warnings) == ("other/a.txt" in files)


def test_a_table_above_that_is_mostly_about_other_files_is_not_used(tmp_path):
    table = "file,date\na.txt,1999\nb.txt,1999\nc.txt,1999\n"
    nodes, report = from_folder(tmp_path, {"docs/a.txt": SAID, "sources.csv": table}, "docs")
    assert nodes["a.txt"]["date"] is None
    assert "../sources.csv may mean other files by a.txt" in report.warnings[0]


def test_a_temporary_folder_has_only_its_own_lists_and_the_earlier_ones(tmp_path):
    table = "file,date\na.txt,{0}\nb.txt,{0}\nc.txt,{0}\n"
    files = {f"up/{name}.txt": SAID for name in "abc"} | {"sources.csv": table.format(1999)}
    files |= {"up/sources.csv": "file,date\na.txt,2003", "2/sources.csv": "file;date\nb.txt;2002"}
    written(tmp_path, files | {"1/sources.csv": "file,date\nb.txt,2001\ngone.txt,2001"})
    earlier = [tmp_path / n / "sources.csv" for n in "21"]
    nodes, report = taken_in(folders.intake(tmp_path / "up", "upload:", earlier))
    assert [(node["file"], node["date"]) for node in nodes.values()] == [
        *(("upload:/a.txt", "2003"), ("upload:/b.txt", "2002"), ("upload:/c.txt", None)),
    ]
    assert not report.warnings


EXPORTS = {
    "zotero.bib": r"""
@article{gull_ferries_2019,
	title = {Ferries \& fares in {Öland}: a 5\% rise},
	journal = {Tides},
	publisher = {Gull Books},
	author = {Gull, Ann},
	month = mar,
	year = {2019},
	urldate = {2024-01-02},
	file = {Snapshot:files/13/page.html:text/html;Full Text:files/12/Gull_2019.txt:text/plain},
}""",
    "biblatex.bib": r"""@article{g, title = {Ferries \& fares in Öland}, subtitle = {a 5\% rise},
  journaltitle = {Tides}, date = {2019-03},
  file = {Text:C\:\\Users\\ann\\Zotero\\storage\\K3\\Gull_2019.txt:text/plain}}""",
    "mendeley.bib": r"""Automatically generated by Mendeley Desktop 1.19.8
Any changes to this file will be lost if it is regenerated by Mendeley.

@article{Gull2019,
title = {{Another work by the same key}},
year = {2019}
}
@article{Gull2019,
file = {:C$\backslash$:/Users/ann/Mendeley Desktop/Gull{\_}2019.txt:txt},
journal = {Tides},
month = {mar},
title = {{Ferries {\&} fares in {\"{O}}land: a 5{\%} rise}},
year = {2019}
}""",
    "endnote-bibtex.txt": """\ufeff@article{RN12,
   title = {Ferries & fares in Öland: a 5% rise},\r
   journal = {Tides},
   month = {Mar},
   year = {2019},
   type = {Journal Article},
   file = {Gull_2019.txt}
}""",
    "zotero.ris": f"TY  - JOUR\r\nTI  - {TITLE}\r\nT2  - Tides\r\nDA  - 2019/03//\r\nPY  - 2019\r\n"
    "Y2  - 2024/01/02/10:11:12\r\nL1  - files/12/Gull_2019.txt\r\nER  - \r\n",
    "mendeley.ris": f"TY  - JOUR\nT1  - {TITLE}\nY1  - 2019/03//\nJF  - Tides\nPB  - Gull Books\n"
    "L1  - file:///C:/Users/ann/Mendeley%20Desktop/Gull%5F2019.txt\nER  - \n",
    "endnote.txt": f"\ufeffTY  - JOUR\nAB  - One line\nand another.\nDA  - Mar\nKW  - a\nb\n"
    f"L1  - internal-pdf://31/notes.pdf\ninternal-pdf://0123/Gull_2019.txt\nPY  - 2019\n"
    f"T2  - Tides\nTI  - {TITLE}\nID  - 12\nER  - \n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_describes_the_file_that_is_attached(tmp_path, name):
    files = {name: EXPORTS[name], "files/12/Gull_2019.txt": SAID, "files/9/other.txt": SAID}
    nodes, report = from_folder(tmp_path, files)
    node, other = nodes.pop("files/12/Gull_2019.txt"), nodes.pop("files/9/other.txt")
    assert (*about(node), node["paper"]) == (TITLE, "Tides", "2019-03", True)
    assert set(node["taken"].values()) == {name}
    assert (about(other), nodes, report.skipped) == (("other", None, None), {}, {})


def test_an_entry_is_found_by_the_documents_own_doi_or_title_and_never_by_what_it_cites(tmp_path):
    def entry(title, year, **more):
        return {"id": title, "type": "report", "title": title, **more} | {
            "author": [{"literal": "Gull Foundation"}],
            "issued": {"date-parts": [[str(year), 3]]},
        }

    entries = [
        entry("Fares on the <i>north</i> route", 2011),
        entry("Something else entirely", 2012, DOI="10.5555/Tides.12"),
        *(entry("The yearly ferry count", year) for year in (2013, 2014)),
        entry("Annual report", 2015),
    ]
    files = {
        "title.md": "# FARES ON THE NORTH ROUTE",
        "doi.md": "Ferries\n\nhttps://doi.org/10.5555/tides.12",
        "cites.md": "# Notes on fares\n\nFares on the north route\n\nSee doi:10.5555/tides.12 too.",
        "twice.md": "# The yearly ferry count",
        "short.md": "# Annual report",
        "other-doi.md": "# Something else entirely\n\ndoi:10.5555/tides.99",
    }
    given = {name: f"{top}\n\n{SAID}" for name, top in files.items()}
    nodes, _ = from_folder(tmp_path, given | {"library.json": json.dumps(entries)})
    assert {path: about(node) for path, node in nodes.items() if node["date"]} == {
        "title.md": ("Fares on the north route", "Gull Foundation", "2011-03"),
        "doi.md": ("Something else entirely", "Gull Foundation", "2012-03"),
    }


def test_attachments_of_one_name_are_told_apart_by_their_folders(tmp_path):
    entry = "@techreport{{k, author={{Gull, Ann}}, year={0}, file={{:/home/a/{0}/text.txt:}}}}\n"
    files = {f"{folder}/text.txt": SAID for folder in ("2001", "2002", "loose")}
    nodes, _ = from_folder(tmp_path, files | {"a.bib": entry.format(2001) + entry.format(2002)})
    assert [about(node)[1:] for node in nodes.values()] == [
        *((None, "2001"), (None, "2002"), (None, None)),
    ]


def test_a_broken_export_is_named_and_costs_no_document(tmp_path):
    half = "@misc{a, title={Cut off\n@misc{b, year={2001}, file={a.txt}}"
    files = {"a.txt": SAID, "half.bib": half, "none.ris": "nothing", "data.json": "[1]"}
    nodes, report = from_folder(tmp_path, files)
    assert nodes["a.txt"]["date"] == "2001"
    assert report.warnings == ["In half.bib, 1 of 2 references cannot be read."]
    assert "no reference in it" in report.skipped["none.ris"]
    assert "format is not read" in report.skipped["data.json"]
    with pytest.raises(moot.BadInput, match="Put it in the folder"):
        folders.intake(tmp_path / "given" / "half.bib")
