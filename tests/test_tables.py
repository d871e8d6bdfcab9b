"""Each figure keeps the names of its row and its column, in every format."""

from datetime import datetime, timedelta

import pytest
from openpyxl.styles import Font

from files import content, epub, said
from moot_knowledge.readers.office import workbook as workbook_reader
from office_files import odt, paragraph, rtf, sheet, slide, slides, word, workbook


def rows(table, suffix=".csv"):
    """`table` has a slash between rows."""
    lines = table.split("/")
    if suffix == ".csv":
        return said(content(suffix, "\n".join(lines)), "row")
    values = ([int(c) if c.isdigit() else c or None for c in line.split(",")] for line in lines)
    return said(content(suffix, workbook(sheet(*values))), "row")


TWO = ["Farm: Oak; Cows: 40", "Farm: Elm; Cows: 25", "Farm: Oak; Grant: 9000"]
GROUPED = ["Farm: Oak; Spring, Cows: 1; Spring, Sheep: 2; Autumn, Cows: 3; Autumn, Sheep: 4"]
FORMS = {
    "stacked": ("Farm,Cows/Oak,40/Elm,25//Farm,Grant/Oak,9000", TWO),
    "stacked without a gap": ("Farm,Cows/Oak,40/Elm,25/Farm,Grant/Oak,9000", TWO),
    "stacked under titles": ("Herds/Farm,Cows/Oak,40/Elm,25/A note//Aid//Farm,Grant/Oak,9000", TWO),
    "side by side": ("Farm,Cows,,Farm,Grant/Oak,40,,Oak,9000/Elm,25", TWO),
    "side by side under titles": ("Herds,,,Aid/Farm,Cows,,Farm,Grant/Oak,40,,Oak,9000/Elm,25", TWO),
    "side by side without a gap": ("Farm,Cows,Farm,Grant/Oak,40,Oak,9000/Elm,25", TWO),
    "two levels without groups": (
        ",Spring,Autumn/Farm,Cows,Cows/Oak,1,2",
        ["Farm: Oak; Spring, Cows: 1; Autumn, Cows: 2"],
    ),
    "one lower than the other": ("Farm,Cows/Oak,40,,Farm,Grant/Elm,25,,Oak,9000", TWO),
    "under and further right": ("Farm,Cows/Oak,40/Elm,25//,,Farm,Grant/,,Oak,9000", TWO),
    "words, then other words without a gap": (
        "Farm,Owner/Oak,Trust/Farm,Crop/Oak,Rye",
        ["Farm: Oak; Owner: Trust", "Farm: Oak; Crop: Rye"],
    ),
    "other figures under a title": (
        "Farm,Cows/Oak,40/Elm,25//Grants/Oak,9000/Elm,700",
        [*TWO[:2], "Oak; 9000", "Elm; 700"],
    ),
    "a list of values under a table": (
        "Farm,Cows,Sheep/Oak,1,2//Grant,9000/Staff,3",
        ["Farm: Oak; Cows: 1; Sheep: 2", "Grant; 9000", "Staff; 3"],
    ),
    "a word among a farm's figures": (
        "Farm,Kind,Head/Oak,cows,4/,sheep,many/Elm,cows,2",
        [
            "Farm: Oak; Kind: cows; Head: 4",
            "Kind: sheep; Head: many",
            "Farm: Elm; Kind: cows; Head: 2",
        ],
    ),
    "a remark under a column": (
        ",Cows,Sheep/Oak,1,2/,,P = .3/Elm,3,4",
        ["Oak; Cows: 1; Sheep: 2", "Elm; Cows: 3; Sheep: 4"],
    ),
    "groups without a gap": (
        "Farm,A,B,C,D/Elm,1,1,1,1/,Spring,,Autumn/Farm,Cows,Sheep,Cows,Sheep/Oak,1,2,3,4",
        ["Farm: Elm; A: 1; B: 1; C: 1; D: 1", *GROUPED],
    ),
    "doses as a header": ("Farm,10 mg,2024*/Oak,1,2", ["Farm: Oak; 10 mg: 1; 2024*: 2"]),
    "no header over distances": ("Oak,10 km/Elm,4 km", ["Oak; 10 km", "Elm; 4 km"]),
    "a gap in one table": ("Farm,Cows//Oak,40//Elm,25", TWO[:2]),
    "under a preamble": (
        "Exported,3 May//Farm,Cows,Sheep/Oak,1,2",
        ["Farm: Oak; Cows: 1; Sheep: 2"],
    ),
    "words, then other words": (
        "Farm,Owner/Oak,Trust/Elm,Council//Farm,Crop/Oak,Rye",
        ["Farm: Oak; Owner: Trust", "Farm: Elm; Owner: Council", "Farm: Oak; Crop: Rye"],
    ),
    "words, then figures": (
        "Farm,Owner/Oak,Trust//Crop,Tonnes/Rye,7",
        ["Farm: Oak; Owner: Trust", "Crop: Rye; Tonnes: 7"],
    ),
    "years as a second header": (
        "Farm,Cows,Sheep/Oak,1,2//Crop,2023,2024/Rye,7,8",
        ["Farm: Oak; Cows: 1; Sheep: 2", "Crop: Rye; 2023: 7; 2024: 8"],
    ),
    "no value after a gap": (
        "Farm,Cows/Oak,40//Ash,-/Elm,25",
        [TWO[0], "Farm: Ash; Cows: -", TWO[1]],
    ),
    "a spacer column": (
        "Farm,Cows,,Sheep,Pigs/Oak,1,,2,3",
        ["Farm: Oak; Cows: 1; Sheep: 2; Pigs: 3"],
    ),
    "an empty corner": (
        ",Owner/Oak,Trust/Elm,Council",
        ["Oak; Owner: Trust", "Elm; Owner: Council"],
    ),
    "an empty corner by figures": (",10,20/Oak,1,2", ["Oak; 10: 1; 20: 2"]),
    "groups, named at their start": (
        "Farm,Spring,,Autumn,/,Cows,Sheep,Cows,Sheep/Oak,1,2,3,4",
        GROUPED,
    ),
    "groups, named at their end": (
        ",,Spring,,Autumn/Farm,Cows,Sheep,Cows,Sheep/Oak,1,2,3,4",
        GROUPED,
    ),
    "groups, named all along": (
        "Farm,Spring,Spring,Autumn,Autumn/Farm,Cows,Sheep,Cows,Sheep/Oak,1,2,3,4",
        GROUPED,
    ),
    "years under a group": (
        ",Cows,/Farm,2023,2024/Oak,1,2",
        ["Farm: Oak; Cows, 2023: 1; Cows, 2024: 2"],
    ),
    "three levels": (
        ",2024,,,/,Spring,,Autumn,/,Cows,Sheep,Cows,Sheep/Oak,1,2,3,4",
        [
            "Oak; 2024, Spring, Cows: 1; 2024, Spring, Sheep: 2; "
            "2024, Autumn, Cows: 3; 2024, Autumn, Sheep: 4"
        ],
    ),
    "sections": (
        "Farm,Cows/Spring/Oak,1/Autumn/Oak,2/Total,3",
        ["Spring; Farm: Oak; Cows: 1", "Autumn; Farm: Oak; Cows: 2", "Farm: Total; Cows: 3"],
    ),
    "words, one missing": (
        "Farm,Owner/Oak,Trust/Ash/Elm,Crown",
        ["Farm: Oak; Owner: Trust", "Farm: Elm; Owner: Crown"],
    ),
    "a row with no values": ("Farm,Cows/Oak,40/Ash/Elm,25", TWO[:2]),
    "a form": (
        "Owner,Trust/Cows,40/Crop,Rye/Soil,Clay",
        ["Owner; Trust", "Cows; 40", "Crop; Rye", "Soil; Clay"],
    ),
    "no header over dates": (
        "2023-05-01,Rye/2024-05-01,Oats",
        ["2023-05-01; Rye", "2024-05-01; Oats"],
    ),
    "no header over labels": ("Owner:,Trust/Crop:,Rye", ["Owner: Trust", "Crop: Rye"]),
}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("form", FORMS)
def test_a_sheets_tables_are_found_by_their_form(form, suffix):
    table, expected = FORMS[form]
    assert rows(table, suffix) == expected


def test_rows_that_may_be_another_table_get_no_names_and_a_note():
    found = content(".csv", "Farm,Owner\nOak,Trust\nElm,Council\n\nCrop,Soil\nRye,Clay\n")
    assert said(found)[2:] == ["Crop; Soil", "Rye; Clay"]
    assert found.note.startswith("row 5 may start a new table")


# Each cell is its text, its rows and its columns. None is covered from above, "" from the left.
MERGED = [
    [("Farm", 2, 1), ("Spring", 1, 2), ""],
    [None, ("Cows", 1, 1), ("Sheep", 1, 1)],
    [("Oak", 2, 1), ("1", 1, 1), ("2", 1, 1)],
    [None, ("7", 1, 2), ""],
]


def drawn(row, cell, under="", beside=""):
    def one(place):
        return cell(*place) if place else under if place is None else beside

    return "".join(row.format("".join(map(one, places))) for places in MERGED)


def merged_sheet():
    cells = sheet(*([place and place[0] for place in row] for row in MERGED))
    for span in ("A1:A2", "B1:C1", "A3:A4", "B4:C4"):
        cells.merge_cells(span)
    return workbook(cells)


HTML = "<table>{}</table>".format(drawn("<tr>{}", "<td rowspan={1} colspan={2}>{0}".format))
WORD = drawn(
    "<w:tr>{}</w:tr>",
    lambda text, down, across: (
        f'<w:tc><w:tcPr><w:gridSpan w:val="{across}"/>'
        + '<w:vMerge w:val="restart"/>' * (down > 1)
        + f"</w:tcPr>{paragraph(text)}</w:tc>"
    ),
    "<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p/></w:tc>",
)
ODT = drawn(
    "<table:table-row>{}</table:table-row>",
    '<table:table-cell table:number-rows-spanned="{1}" table:number-columns-spanned="{2}">'
    "<text:p>{0}</text:p></table:table-cell>".format,
    *["<table:covered-table-cell/>"] * 2,
)
SLIDE = drawn(
    "<tr>{}</tr>",
    '<tc rowSpan="{1}" gridSpan="{2}"><txBody><p><r><t>{0}</t></r></p></txBody></tc>'.format,
    '<tc vMerge="1"/>',
    '<tc hMerge="1"/>',
)
RTF = (
    r"\trowd\clvmgf\cellx900\cellx2700\intbl Farm\cell Spring\cell\row"
    r"\trowd\clvmrg\cellx900\cellx1800\cellx2700\intbl\cell Cows\cell Sheep\cell\row"
    r"\intbl Oak\cell 1\cell 2\cell\trowd\clvmgf\cellx900\cellx1810\cellx2700\row"
    r"\trowd\clvmrg\cellx900\clmgf\cellx1800\clmrg\cellx2700\intbl\cell 7\cell\cell\row\pard"
)
SPANS = {
    ".html": HTML,
    ".md": f"{HTML}\n",
    ".epub": epub([HTML]),
    ".eml": f"Subject: Herds\nContent-Type: text/html\n\n{HTML}",
    ".xlsx": merged_sheet(),
    ".docx": word(f"<w:tbl>{WORD}</w:tbl>"),
    ".odt": odt(f"<table:table>{ODT}</table:table>"),
    ".pptx": slides(
        slide(f"<frame><graphic><graphicData><tbl>{SLIDE}</tbl></graphicData></graphic></frame>")
    ),
    ".rtf": rtf(RTF),
}


@pytest.mark.parametrize("suffix", SPANS)
def test_merged_cells_give_their_value_to_each_row_and_column(suffix):
    found = content(suffix, SPANS[suffix])
    assert said(found) == [
        "Farm: Oak; Spring, Cows: 1; Spring, Sheep: 2",
        "Farm: Oak; Spring, Cows / Spring, Sheep: 7",
    ]
    assert found.blocks[0].table.header == ("Farm", "Spring, Cows", "Spring, Sheep")


def test_a_merge_that_starts_in_a_hidden_row_still_names_the_others():
    cells = sheet(["Farm", "Dose", 10], ["Oak", "old", 1], [None, "new", 2])
    cells.merge_cells("A2:A3")
    cells.row_dimensions[2].hidden = True
    for cell in cells[1]:
        cell.font = Font(bold=True)
    assert said(content(".xlsx", workbook(cells))) == ["Farm: Oak; Dose: new; 10: 2"]


def test_a_first_row_in_other_units_is_no_header():
    table = "<tr><th>Trait<th>Oak<tr><th>Age<th>5.4 (1.1; 2-9)<tr><td>Cows<td>40<tr><td>Sheep<td>7"
    assert said(content(".html", f"<table>{table}"))[1] == "Trait: Cows; Oak: 40"


def test_a_markdown_table_has_its_caption_and_loses_what_is_struck():
    table = "| Farm | 10 | m<sup>2</sup> |\n|-|-|-|\n| Oak \\| Elm | ~~3~~ 4 | ~~5~~ |\n"
    found = content(".md", f"**Table 1.** Doses\n\n{table}")
    assert said(found, "row") == ["Farm: Oak | Elm; 10: 4"]
    assert found.blocks[-1].table == (1, "Table 1. Doses", ("Farm", "10", "m²"))


def test_a_table_in_a_cell_and_one_that_only_lays_out_a_page():
    inner = "<table><tr><th>Year<th>Cows<tr><td>2024<td>40</table>"
    data = f"<table><tr><th>Farm<th>Owner<th>Herd<tr><td>Oak<td>Trust<td>{inner}</table>"
    found = content(".html", f"<table><tr><td><p>The herds grew.</p>{data}<td>Visit us</table>")
    assert said(found, "row") == ["Farm: Oak; Owner: Trust", "Year: 2024; Cows: 40"]
    assert found.blocks[-2].table.caption == "Oak"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.2234, "0%", "22%"),
        (-0.125, "0.0%", "-12.5%"),
        (22, '0"%"', "22%"),
        (0.1 + 0.2, "General", "0.3"),
        (2.675, "0.00", "2.68"),
        (4_200_000, '£#,##0.0,,"m"', "£4.2m"),
        (-1200, "#,##0_);[Red](#,##0)", "-1200"),
        (-1200, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-', "-1200.00 €"),
        (0, '0;-0;"-"', "0"),
        (3.5, '0.0 "days"', "3.5 days"),
        (150, "00000", "00150"),
        (0.000012, "0.00E+00", "0.000012"),
        (0.5, "# ?/?", "0.5"),
        (datetime(2025, 3, 4), "mm-dd-yy", "2025-03-04"),
        (datetime(2025, 3, 1), "[$-409]mmm\\-yy;@", "2025-03"),
        (datetime(2025, 3, 4, 9, 30), "d/m/yyyy h:mm AM/PM", "2025-03-04 09:30"),
        (0.75, "h:mm", "18:00"),
        (timedelta(hours=30), "[h]:mm", "30:00:00"),
        (True, "General", "TRUE"),
    ],
)
def test_a_number_is_quoted_as_its_cell_shows_it(value, code, shown):
    cells = sheet(["Farm", "Value"], ["Oak", value])
    cells["B2"].number_format = code
    assert said(content(".xlsx", workbook(cells))) == [f"Farm: Oak; Value: {shown}"]


def test_a_strict_workbook_is_read():
    def strict(xml):
        return xml.replace("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/s")

    assert said(content(".xlsx", workbook(sheet(["Farm", "Cows"], ["Oak", 40]), strict))) == TWO[:1]


def test_rows_that_are_only_formatted_are_not_parsed(monkeypatch):
    taken = []
    take = workbook_reader._Sheet.take
    monkeypatch.setattr(workbook_reader._Sheet, "take", lambda *a: taken.append(take(*a)))
    empty = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(3, 100_000))
    last = '<row r="100000"><c t="str"><v>Elm</v></c><c><v>25</v></c></row></sheetData>'
    cells = sheet(["Farm", "Cows"], ["Oak", 40])
    data = workbook(cells, lambda xml: xml.replace("</sheetData>", empty + last))
    assert said(content(".xlsx", data)) == TWO[:2]
    assert len(taken) < 10_000
