"""A PDF's tables: each figure goes with its own header, or the table is named as not read."""

import io
import random
from itertools import product

import pytest
import typst
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from files import column, pdf
from moot_knowledge import readers
from moot_knowledge.readers.pdf.pages import gather
from moot_knowledge.readers.pdf.sheet import Box, Page, Rule, Run, Sheet

STYLE = getSampleStyleSheet()["Normal"]
LEAD, CLOSE = "The counts are given below for each of the places.", "They were checked twice."
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
RIGHT = [("ALIGN", (1, 0), (-1, -1), "RIGHT")]
CENTRED = [("ALIGN", (1, 0), (-1, -1), "CENTER")]
TOP = [("VALIGN", (0, 0), (-1, -1), "TOP")]
MIDDLE = [("VALIGN", (0, 0), (-1, -1), "MIDDLE")]


def lines(header_rows=1):
    """The ways in which tables are ruled."""
    under = [("LINEBELOW", (0, n), (-1, n), 0.5, "black") for n in (header_rows - 1, -1)]
    books = [("LINEABOVE", (0, 0), (-1, 0), 1, "black"), *under]
    return {
        "grid": GRID,
        "books": books,
        "posts": [*books, ("LINEBEFORE", (0, 0), (-1, -1), 0.5, "black")],
        "box": [*books, ("BOX", (0, 0), (-1, -1), 0.5, "black")],
        "rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
        "stripes": [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["lightgrey", "white"])],
        "none": [],
    }


every_ruling = pytest.mark.parametrize("ruling", lines())


def report(*parts):
    buffer = io.BytesIO()
    story = [Paragraph(part, STYLE) if isinstance(part, str) else part for part in parts]
    SimpleDocTemplate(buffer).build([one for part in story for one in (part, Spacer(1, 8))])
    return buffer.getvalue()


def read(data):
    [content] = readers.read(".pdf", data, None)
    return content


def said(content, shape="row"):
    return [content.text[b.start : b.end] for b in content.blocks if b.shape == shape]


def rows(table):
    content = read(report(LEAD, table, CLOSE))
    prose = [content.text[b.start : b.end] for b in content.blocks if not b.table]
    assert (prose, content.note) == ([LEAD, CLOSE], None)
    return said(content)


@every_ruling
@pytest.mark.parametrize("setting", [[], RIGHT, CENTRED], ids=["left", "right", "centred"])
def test_an_empty_cell_shifts_no_figure(ruling, setting):
    data = [
        ["Ward", "Beds in use", "Nurses", "Change"],
        ["North", "1,204", "", "-4%"],
        ["South", "", "31", "12%"],
        ["East wing", "87", "9", "n/a"],
    ]
    assert rows(Table(data, style=lines()[ruling] + setting)) == [
        "Ward: North; Beds in use: 1,204; Change: -4%",
        "Ward: South; Nurses: 31; Change: 12%",
        "Ward: East wing; Beds in use: 87; Nurses: 9; Change: n/a",
    ]


@every_ruling
@pytest.mark.parametrize("setting", [[], CENTRED], ids=["left", "centred"])
@pytest.mark.parametrize("corner", [("Farm", ""), ("", "Farm")])
def test_two_header_rows_both_name_a_figure(ruling, setting, corner):
    data = [
        [corner[0], "Spring", "", "Autumn", ""],
        [corner[1], "Ewes", "Lambs", "Ewes", "Lambs"],
        ["Holm", "90", "120", "70", "31"],
        ["Fell", "14", "8", "13", "9"],
    ]
    spans = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))]
    assert rows(Table(data, style=lines(2)[ruling] + spans + setting))[0] == (
        "Farm: Holm; Spring, Ewes: 90; Spring, Lambs: 120; Autumn, Ewes: 70; Autumn, Lambs: 31"
    )


@pytest.mark.parametrize("ruling", ["grid", "books", "none"])
def test_a_heading_is_centred_over_columns_with_different_names(ruling):
    data = [
        ["", "Pupils", "", "", "Staff", ""],
        ["School", "Girls", "Boys", "Total", "Paid", "Unpaid"],
        ["Oak", "90", "80", "170", "12", "3"],
        ["Elm", "40", "45", "85", "7", "1"],
    ]
    spans = [("SPAN", (1, 0), (3, 0)), ("SPAN", (4, 0), (5, 0))]
    assert rows(Table(data, style=lines(2)[ruling] + spans + CENTRED))[1] == (
        "School: Elm; Pupils, Girls: 40; Pupils, Boys: 45; Pupils, Total: 85; "
        "Staff, Paid: 7; Staff, Unpaid: 1"
    )


def test_a_heading_that_could_cover_other_columns_leaves_its_table_unread_and_named():
    data = [
        ["", "Pupils", "", "Staff", "", ""],
        ["School", "Girls", "Boys", "Paid", "Unpaid", "Rooms"],
        ["Oak", "90", "80", "12", "3", "8"],
        ["Elm", "40", "45", "7", "1", "5"],
    ]
    content = read(report(LEAD, Table(data), CLOSE))
    assert (content.text, content.note) == (
        f"{LEAD}\n\n{CLOSE}",
        "moot did not read 1 table (page 1)",
    )


@every_ruling
@pytest.mark.parametrize("setting", [[], TOP, MIDDLE], ids=["bottom", "top", "middle"])
def test_wrapped_headings_and_labels_stay_whole(ruling, setting):
    data = [
        ["Outcome", "Letter sent\n(n = 200)", "Control"],
        ["Replied within two\nweeks of mailing", "120 (60%)", "99"],
        ["Refused", "7 (4%)", "11"],
        ["Moved to New\nZealand", "1 (1%)", "2"],
    ]
    assert rows(Table(data, style=lines()[ruling] + setting)) == [
        "Outcome: Replied within two weeks of mailing; Letter sent (n = 200): 120 (60%); "
        "Control: 99",
        "Outcome: Refused; Letter sent (n = 200): 7 (4%); Control: 11",
        "Outcome: Moved to New Zealand; Letter sent (n = 200): 1 (1%); Control: 2",
    ]


@every_ruling
@pytest.mark.parametrize("setting", [TOP, MIDDLE], ids=["top", "middle"])
def test_a_merged_label_goes_with_each_of_its_rows(ruling, setting):
    data = [
        ["Lake", "Year", "Pike"],
        ["Upper", "2023", "19"],
        ["", "2024", "12"],
        ["Lower", "2023", "7"],
        ["", "2024", "5"],
    ]
    spans = [("SPAN", (0, 1), (0, 2)), ("SPAN", (0, 3), (0, 4))]
    assert rows(Table(data, style=lines()[ruling] + spans + setting))[1::2] == [
        "Lake: Upper; Year: 2024; Pike: 12",
        "Lake: Lower; Year: 2024; Pike: 5",
    ]


@every_ruling
def test_rows_that_are_set_in_keep_the_name_of_their_group(ruling):
    data = [
        ["Group", "Treated", "Control"],
        ["Smokers", "", ""],
        ["Men", "50", "40"],
        ["Women", "70", "59"],
        ["Everyone", "300", "280"],
    ]
    found = rows(Table(data, style=[*lines()[ruling], ("LEFTPADDING", (0, 2), (0, 3), 16)]))
    assert found[1:] == [
        "Smokers; Group: Women; Treated: 70; Control: 59",
        "Group: Everyone; Treated: 300; Control: 280",
    ]


@every_ruling
@pytest.mark.parametrize("repeated", [0, 1])
@pytest.mark.parametrize("count", [35, 45])
def test_a_table_keeps_its_header_and_caption_over_a_page(ruling, repeated, count):
    data = [["Well", "Depth", "Yield"], *([f"No. {n}", f"{3 * n}", f"{n}.5"] for n in range(count))]
    content = read(
        report(
            LEAD,
            "Table 4. Wells by depth",
            Table(data, style=lines()[ruling], repeatRows=repeated),
            CLOSE,
        )
    )
    assert said(content) == [
        f"Well: {well}; Depth: {depth}; Yield: {got}" for well, depth, got in data[1:]
    ]
    last = [block for block in content.blocks if block.shape == "row"][-1]
    mark = [mark for mark in content.marks if mark.offset <= last.start][-1]
    assert (last.table.caption, mark.page) == ("Table 4. Wells by depth", 2)
    assert mark.locator.startswith("table 4, row ")


@every_ruling
def test_a_second_table_has_its_own_header(ruling):
    first = [["Road", "Crashes", "Lanes"], ["Ring", "41", "4"], ["Quay", "17", "2"]]
    second = [["Road", "Budget", "Spent"], ["Ring", "950,000", "12"], ["Quay", "80,000", "7"]]
    content = read(
        report(*(Table(data, [60] * 3, style=lines()[ruling]) for data in (first, second)))
    )
    assert said(content)[1:3] == [
        "Road: Quay; Crashes: 17; Lanes: 2",
        "Road: Ring; Budget: 950,000; Spent: 12",
    ]


@every_ruling
def test_a_table_of_words_is_read(ruling):
    data = [
        ["Town", "Status", "Decided by"],
        ["Alby", "Charge ended", "Council"],
        ["Brenn", "Charge kept", "Public vote"],
    ]
    assert (
        rows(Table(data, style=lines()[ruling]))[1]
        == "Town: Brenn; Status: Charge kept; Decided by: Public vote"
    )


@every_ruling
def test_a_first_row_of_figures_is_a_header_only_if_they_differ_in_form(ruling):
    doses = [["Group", "10 mg", "20 mg"], ["Men", "41", "30"], ["Women", "17", "9"]]
    assert rows(Table(doses, style=lines()[ruling]))[1] == "Group: Women; 10 mg: 17; 20 mg: 9"
    facts = [["People", "4,200"], ["Area", "31 km"], ["Farms", "18"]]
    assert rows(Table(facts, style=lines()[ruling])) == ["; ".join(fact) for fact in facts]


def test_tables_side_by_side_or_on_the_next_page_keep_apart():
    towns, lakes = (
        [["Town", "Cars"], ["Alby", "9"], ["Brenn", "3"]],
        [["Lake", "Pike"], ["Upper", "1"], ["Lower", "2"]],
    )
    assert rows(Table([[Table(towns), Table(lakes)]], [200, 200]))[1:3] == [
        "Town: Brenn; Cars: 3",
        "Lake: Upper; Pike: 1",
    ]
    fees, owners = [["Town", "Fee"], ["Alby", "Ended"]], [["Lake", "Owner"], ["Upper", "Crown"]]
    content = read(report(Table(fees, style=GRID), PageBreak(), Table(owners, style=GRID)))
    assert said(content) == ["Town: Alby; Fee: Ended", "Lake: Upper; Owner: Crown"]


def test_a_ruled_letterhead_on_each_page_does_not_join_a_table():
    def letterhead(canvas, document):
        head = Table([["Water board", "Survey", f"Page {document.page}"]], style=GRID)
        head.wrapOn(canvas, 400, 40)
        head.drawOn(canvas, 200, 800)

    data = [["Well", "Depth", "Yield"], *([f"No. {n}", f"{3 * n}", "7"] for n in range(45))]
    buffer = io.BytesIO()
    SimpleDocTemplate(buffer).build([Table(data, style=GRID)], letterhead, letterhead)
    rows = [f"Well: {well}; Depth: {depth}; Yield: 7" for well, depth, _ in data[1:]]
    assert read(buffer.getvalue()).text == "\n\n".join(rows)


def test_a_chart_a_list_and_columns_of_prose_are_not_tables():
    chart = VerticalBarChart()
    chart.data, chart.categoryAxis.categoryNames = (
        [(13, 5, 20), (14, 6, 21)],
        ["Oats", "Rye", "Barley"],
    )
    chart.valueAxis.visibleGrid, chart.barLabelFormat = True, "%d"
    steps = Table(
        [["1.", "Oats were sown in 2019."], ["2.", "Rye came in 2021."], ["3.", "Barley failed."]]
    )
    content = read(report(LEAD, Drawing(300, 130, chart), CLOSE, steps))
    assert (said(content), len(said(content, "item"))) == ([], 3)

    left = [
        "The mill was bought by the town in",
        "1962, and it ground the grain of all",
        "the farms until it was closed down in",
    ]
    right = [
        "1998. Since then it has been let to",
        "a brewer, who now pays a rent of",
        "4,000 euros a year.",
    ]
    by_rows = [line for row in zip(column(left), column(right, x=300), strict=True) for line in row]
    assert read(pdf(by_rows)).text == " ".join(left + right)


@pytest.mark.parametrize("tagged", [True, False])
def test_a_typeset_table_in_one_of_two_columns_is_read_with_its_caption(tagged):
    source = """#set par(justify: true)
    #table(columns: (1fr,) * 4, stroke: none,
      [Barn], [Hay], [Straw], [Silage], [Old], [4], [5], [6], [New], [7], [8], [9])
    #columns(2)[#lorem(90) #figure(caption: [Yields], table(
      columns: 4, stroke: none, table.hline(),
      [], table.cell(colspan: 2)[Tonnes], [], table.hline(start: 1, end: 3),
      [Crop], [Sold], [Kept], [Price], table.hline(),
      [Oats], [4.1], [#strike[9.9] 4.4], [210], [Rye], [3.0], [], [185], table.hline(),
    )) #lorem(30) #colbreak() #lorem(160)]"""
    data = typst.compile(source.encode())
    content = read(data if tagged else data.replace(b"/StructTreeRoot", b"/StructTreeNone"))
    assert said(content) == [
        "Barn: Old; Hay: 4; Straw: 5; Silage: 6",
        "Barn: New; Hay: 7; Straw: 8; Silage: 9",
        "Crop: Oats; Tonnes, Sold: 4.1; Tonnes, Kept: 4.4; Price: 210",
        "Crop: Rye; Tonnes, Sold: 3.0; Price: 185",
    ]
    assert {block.table.caption for block in content.blocks if block.table} == {
        "",
        "Table 1: Yields",
    }


def test_any_scatter_of_words_and_lines_is_read_without_an_error():
    chance = random.Random(7)
    words = [
        "Alby",
        "and",
        "",
        "12",
        "3.5%",
        "(4)",
        "2024",
        "•",
        "$",
        "Table 2.",
        "....",
        "1 2",
        "²",
        "a line that is as long as one of prose",
    ]
    for _ in range(300):
        step, width = chance.choice([6, 12, 18]), chance.choice([30, 70, 200])
        xs, ys = (
            [60 + width * n for n in range(chance.randint(1, 5))],
            [60 + step * n for n in range(chance.randint(1, 9))],
        )
        full, ruled = chance.random(), chance.random()
        runs = [
            Run(
                text := chance.choice(words) if n else "Town",
                x + 3,
                x + 3 + 5 * len(text),
                y + 9,
                chance.choice([10, 10, 10, 7]),
                chance.random() < 0.2,
                order=n,
            )
            for n, (y, x) in enumerate(product(ys, xs))
            if not n or chance.random() < full + 0.3
        ]
        across = [
            Rule(y, chance.choice([60, *xs]), xs[-1] + width)
            for y in [*ys, ys[-1] + step]
            if chance.random() < ruled
        ]
        down = [
            Rule(x, chance.choice([60, *ys]), ys[-1] + step)
            for x in [*xs, xs[-1] + width]
            if chance.random() < ruled
        ]
        content = gather(
            [Page([Sheet(Box(0, -300, 1200, 800), runs, across, down)], [])], 1
        ).content()
        assert all(content.text[block.start : block.end].strip() for block in content.blocks)
