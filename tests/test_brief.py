"""The brief as a reader gets it, from states that are built move by move."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import hearings as h
from logs import then
from moot_graph.moves.findings import Selection
from moot_graph.storage.hash_chain import unseal
from moot_orchestrator.report import builder, markdown
from moot_orchestrator.report.brief import Brief, Entry
from moot_orchestrator.report.layout import laid_out

TRIAL = {"design": "randomised"}


def brief_of(debate):
    return builder.write(debate, "the last ruling").model_copy(update={"status": "complete"})


def page_of(debate):
    return markdown.render(brief_of(debate))


def headings(page):
    return re.findall(r"^## (.*)", page, re.M)


def table(brief):
    [found] = (block for block in laid_out(brief) if block.rows and block.rows[0].number)
    return {row.number: "".join(span.text for span in row.cells[1]) for row in found.rows}


def test_the_json_has_the_answer_issues_findings_memo_and_coverage():
    data = json.loads(brief_of(h.reminders()).model_dump_json())
    assert [data[name] for name in ("genre", "depth", "lean", "certainty", "choice")] == [
        *("proposal", "thorough", "for", "high", None)
    ]
    assert data["answer"] == "Yes (high certainty). In two trials, reminders cut missed visits."
    assert [(one["direction"], one["certainty"], one["claims"]) for one in data["issues"]] == [
        ("for", "high", ["debate-C1"]),
        ("against", "very low", ["debate-C2.2"]),
        ("for", "very low", ["debate-C3"]),
    ]
    first = data["findings"][0]
    assert (first["study"], first["design"], first["size"]) == (
        "Leeds",
        "randomised",
        "4,100 patients",
    )
    known = {one["id"] for part in ("findings", "anchors") for one in data[part]}
    assert {key for part in data["memo"] for s in part["sentences"] for key in s["cites"]} <= known
    counts = ("documents", "documents_read", "passages", "passages_read", "sentences_dropped")
    assert [data["coverage"][name] for name in counts] == [6, 6, 6, 6, 1]


def test_the_memo_comes_first_and_the_record_after_it():
    page = page_of(h.reminders())
    assert page.startswith(
        f"# {h.QUESTION}\n\n**Yes (high certainty).** "
        "In two trials, reminders cut missed visits [1][2].\n"
    )
    assert headings(page) == [
        *("What to do", "Why", "The best case against this answer", "What would change it"),
        *("What the documents don't cover", "Evidence", "Anchors", "How the claims were tested"),
        *("Rejected, and why", "How this brief was made"),
    ]
    for line in (
        "2. **Offer** a way out. *Our inference from* [4].",
        "(very low certainty: 1 survey; one step down for a single source).",
        "The Proponent asked: “Is one in ten all?” The Skeptic narrowed it to these words.",
        "The Skeptic conceded. Rejected: They began in June.",
        "All 6 documents were read in full. Nothing was found in menu.md and rota.md. 1 sentence",
        "Depth: thorough. Model: judge-9.",
    ):
        assert line in page


def test_numbers_go_by_first_appearance_and_each_has_its_exact_quotes():
    brief = brief_of(h.reminders())
    cites = [span for block in laid_out(brief) for span in block.spans if span.style == "cite"]
    rows, found = table(brief), {finding.id: finding for finding in brief.findings}
    assert list(dict.fromkeys(span.number for span in cites)) == list(rows) == [1, 2, 3, 4, 5]
    for span in cites:
        assert all(f"“{one.quote}”" in rows[span.number] for one in found[span.node].evidence)
    assert rows[1].startswith("Table 2. Missed visits by arm")
    assert "perth.md, p. 4, row 3 |" in markdown.render(brief)


def test_of_many_findings_the_table_holds_those_cited_and_counts_the_rest():
    found = [h.finding(n, "leeds", f"Pump {n} ran cooler.", study=f"S{n}") for n in range(1, 81)]
    debate = h.read(h.framed(), *found)
    for n in range(1, 81, 2):
        debate = h.argued(debate, f"C{n}", f"Pumps {n} and {n + 1} ran cooler.", n, n + 1)
        debate = h.questioned(debate, f"C{n}", "Was F1.80 in winter?", {"position": "hold"}, "No.")
    page = page_of(h.written(debate, ("answer", "Pumps ran cooler.", "F1.7")))
    assert len(re.findall(r"^\| \d", page, re.M)) == 7  # with the anchors' six
    assert page.count("asked: “Was S80 in winter?”") == 5
    assert "Findings not cited above: 73 (73 weighed, 0 rejected)." in page


def test_a_side_that_was_not_heard_is_said_first():
    one = h.finding(1, "leeds", "The dam held in the flood.", **TRIAL)
    other = h.finding(2, "perth", "The dam cracked.", "against", **TRIAL)
    debate = h.argued(h.read(h.framed(), one, other), "C1", "It held.", 1)
    page = page_of(h.ended(h.argued(debate, "C2", "It cracked.", 2, heard=False)))
    assert page.split("\n\n")[1:3] == [
        "**The case against was not heard to the end, so this brief is one-sided.**",
        "**Not decided.**",
    ]
    assert "Still open" in headings(page)
    assert "Warnings" not in headings(page)


def test_a_choice_ranks_its_options_and_sets_them_against_the_issues():
    brief = brief_of(h.roofs())
    page = markdown.render(brief)
    assert (brief.choice, brief.lead) == ("Steel", "Steel (moderate certainty).")
    assert "1. **Steel** (recommended)\n2. Slate\n3. Thatch\n" in page
    cells = "Counts in favour (moderate certainty) | – | Counts against (moderate certainty)"
    assert f"| {h.ISSUES[0]} | {cells} |" in page


@pytest.mark.parametrize(("key", "noticed"), [("select/2", True), ("hear/for/1/context", False)])
def test_only_a_passage_that_was_chosen_for_reading_can_go_unread(key, noticed):
    debate = then(h.read(h.framed()), "skeptic", Selection(batches=[["leeds:90"]]), key)
    assert ("1 passage that was chosen went unread" in page_of(h.written(debate))) == noticed


def test_documents_that_say_nothing_give_no_reasons_and_no_table():
    page = page_of(h.written(h.read(h.framed())))
    assert "**The documents don't say.**" in page
    assert not {"Evidence", "Anchors", "What would change it"} & set(headings(page))


def test_a_protocols_own_part_cites_in_the_same_numbers():
    entry = Entry(lead="Plan 1:", text="It costs little.", cites=["debate-C3"])
    page = markdown.render(builder.with_sections(brief_of(h.reminders()), {"Plans": [entry]}))
    assert "## Plans\n- **Plan 1:** It costs little [5]." in page
    assert "| 5 | “They will save £9,000 by 2031.” | forecast |" in page


@pytest.mark.parametrize(
    "text", ["# 1 rose", "- 4 fell", "2019. It rose", "> 5 did", "a | b <img src=x> *c* [d](e) `f`"]
)
def test_markup_in_a_sentence_or_a_quote_stays_text(text):
    debate = h.argued(h.read(h.framed(), h.finding(1, "leeds", text)), "C1", text, 1)
    page = page_of(h.written(debate, ("against", text, "C1"), ("against", "(So it is.)", "C1")))
    inline = [one for one in MarkdownIt("js-default").parse(page) if one.type == "inline"]
    shown = ["".join(part.content for part in one.children) for one in inline]
    assert f"{text} [1]. (So it is.) [1]" in shown
    assert f"“{text}”" in shown
    kinds = {part.type.partition("_")[0] for one in inline for part in one.children}
    assert kinds == {"text", "strong"}


def test_a_brief_of_format_1_is_laid_out_as_it_was_stored():
    with zipfile.ZipFile(Path(__file__).with_name("backups") / "format-1-protocols.zip") as file:
        debates = [unseal(json.loads(line)["turns"]) for line in file.open("debates.jsonl")]
    closed = [debate for debate in debates if debate.close]
    assert len(closed) > 6
    for debate in closed:
        brief = Brief.model_validate({**debate.close.brief, "checks": debate.open.checks})
        assert markdown.render(brief) == debate.close.markdown
