"""Web pages, e-books and Markdown as people save them."""

import pytest

from files import content, epub, said

LAST = "The library then closed on Sundays."


@pytest.mark.parametrize(
    ("opening", "count"),
    [("<font>", 2500), *((tag, 300) for tag in ("<div>", "<div><b>", "<blockquote>", "<ul><li>"))],
)
def test_a_page_is_read_to_its_end_however_many_tags_stay_open(opening, count):
    page = "".join(f"{opening}Loan {n} came back on time. " for n in range(count))
    table = "<table><tr><th>Branch<th>Loans<tr><td>East<td><s>3</s>4</table>"
    found = content(".html", f"{page}{table}<p>{LAST}")
    assert said(found)[-2:] == ["Branch: East; Loans: 4", LAST]
    assert found.text.count("came back") == count


def test_text_under_a_hidden_element_stays_out_at_any_depth():
    page = f"<p>{LAST}</p>{'<div>' * 100}<div hidden>{'<div>It stayed open all week.' * 300}"
    assert said(content(".html", page)) == [LAST]


def test_text_after_the_end_of_the_page_is_read():
    assert (
        said(content(".html", f"<html><body><p>It opened.</p></body></html><p>{LAST}"))[-1] == LAST
    )


def test_dates_formulas_and_signs_stay_in_their_sentence():
    formula = "<math><msup><mi>R</mi><mn>2</mn></msup><annotation>R^2</annotation></math>"
    page = (
        f"<p>On <time>3 May</time> the <my-term>{formula}</my-term> was <img alt='≥'>0.4 at "
        "5 <font face='Symbol, serif'>m</font>m.</p>"
    )
    assert said(content(".html", page)) == ["On 3 May the R² was ≥0.4 at 5 μm."]


def test_what_stands_around_an_article_is_named_and_its_figures_are_read():
    body = "".join(
        f"<p>Branch {n} lent more books than it had in any year before.</p>" for n in range(9)
    )
    table = "<figure class='t'><table><tr><th>Branch<th>Loans<tr><td>East<td>4</table></figure>"
    side = "<aside><p>Ten novels that you must read this summer.</p></aside>"
    comments = "<div id='comments'><p>I have never once found it open.</p></div>"
    found = content(".html", f"<article>{body}{table}</article>{side}{comments}")
    assert said(found)[9:] == ["Branch: East; Loans: 4"]
    assert "2 side paragraphs (the first is “Ten novels" in found.note


@pytest.mark.parametrize(
    "marker",
    [
        '<span epub:type="pagebreak">57</span>',
        '<span epub:type="z3998:x pagebreak" title="57"/>',
        '<span role="doc-pagebreak" aria-label="57">57</span>',
        '<span ops:type="pagebreak">Page 57 of 90</span>',
        '<span id="page_57">57</span>',
        '<a class="pagenum">[Pg 57]</a>',
        '<span class="page-number">lvii</span>',
    ],
)
@pytest.mark.parametrize("suffix", [".epub", ".html"])
def test_a_page_number_is_not_part_of_the_text(marker, suffix):
    page = f"<p>Loans rose by {marker}18 per cent.</p>"
    found = content(suffix, epub([page]) if suffix == ".epub" else page)
    assert said(found) == ["Loans rose by 18 per cent."]


def test_a_figure_that_links_to_a_note_stays():
    page = "<p>It lent <a href='#note1'>12</a> books.<p id='note1'>Maps count too."
    assert said(content(".html", page), "paragraph") == ["It lent 12 books.", "Maps count too."]


def test_a_books_note_is_found_in_another_chapter_and_a_sidebar_is_read():
    mark = '<a epub:type="noteref" href="c%201.xhtml#n1">1</a>'
    note = '<aside epub:type="footnote" id="n1"><p>1. Renewals count twice.</p></aside>'
    found = content(".epub", epub([f"<p>Loans rose.{mark}</p><aside>{LAST}</aside>", note]))
    assert said(found) == ["Loans rose.", LAST, "Renewals count twice."]
    assert found.blocks[-1].anchor == len("Loans rose.")


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("---\ntitle: Loans: a review\ndate: 2025-03\n---", "Loans: a review"),
        ("---\n\n# about\ntitle: [Draft] Loans\ndate: 2025-03\n...", "[Draft] Loans"),
        ('---\ntitle: "Free" loans\ndate: 2025-03 # or so\n---  ', '"Free" loans'),
        ("---\ntitle: Report #3\ndate: '2025-03'\n---", "Report #3"),
        ("---\ntitle: >\n  Loans: a\n  review\ntags:\n- a\ndate:\t2025-03\n---", "Loans: a review"),
        (
            '+++\ntitle = "Loans: a review"\ndate = "2025-03"\n[extra]\ntitle = "No"\n+++',
            "Loans: a review",
        ),
    ],
)
def test_front_matter_is_taken_as_it_was_typed(head, title):
    found = content(".md", f"{head}\n\n{LAST}\n")
    assert (found.fields["title"], found.fields["date"]) == (title, "2025-03")
    assert said(found) == [LAST]


def test_markdown_has_levels_and_footnotes():
    found = content(
        ".md", f"Loans\n=====\n\n### East\n\n{LAST}[^a]\n---\n\n[^a]: From May.\n[^b]: Unused.\n"
    )
    assert [(b.shape, b.level) for b in found.blocks[:3]] == [
        ("heading", 1),
        ("heading", 3),
        ("paragraph", 0),
    ]
    assert said(found, "footnote") == ["From May.", "Unused."]
    assert [b.anchor for b in found.blocks[-2:]] == [found.text.index("[^a]"), None]
