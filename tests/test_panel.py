"""The panel."""

import csv
import io
import re
import time
import zipfile

import pytest

import moot
from dossier import DOSSIER, QUESTION
from kills import ordeal
from scripted import Raw

TOWNS = {
    f"{town}.md": (f"{town} Council", "2026-01-10", text.format(town=town, n=n))
    for n, (town, text) in enumerate(
        [
            ("Ashby", "The bag levy cut river litter in {town} by {n}%."),
            ("Corve", "The bag levy improved recycling in {town} by {n}%."),
            ("Dunmow", "The bag levy saved households in {town} {n}% of their waste bills."),
            ("Elsted", "The bag levy raised costs for market traders in {town} by {n}%, a burden."),
            ("Frome", "Sales fell by {n}% in {town} because of the bag levy."),
        ],
        21,
    )
}


@pytest.fixture
def panel(argue):
    return lambda **options: argue(DOSSIER | TOWNS, **{"protocol": "panel", "rounds": 1} | options)


def of(model, outlook):
    return [request for request in model.requests if outlook in request.prompt]


async def test_research_is_private_and_a_later_triad_takes_the_anchors(
    panel, argue, session, model, tmp_path
):
    (own := tmp_path / "Shop keeper.md").write_text("---\nResilience: 1\n---\nA shopkeeper.")
    notes = iter(f"its wording is the {word} here" for word in ("plainest", "boldest", "newest"))
    model.script["advise"] = lambda _: {"id": 2, "why": next(notes)}
    options = {"personas": ["Economist", own], "colleagues": ["lawyer"], "taxonomy": ["fiscal"]}
    brief = await panel(**options)

    turns = await session.transcript(brief.id)
    claimed = {turn.move.evidence[0].text for turn in turns if turn.move.type == "claim"}
    assert (brief.details["mode"], brief.verdict, len(claimed)) == ("adversarial", "contested", 2)
    outlooks = {"persona:economist": "An economist", "persona:shop-keeper": "A shopkeeper"}
    for role, other in zip(outlooks, reversed(outlooks.values()), strict=True):
        research = [t.move for t in turns if role in t.audience]
        secrets = {hit.quote.text for move in research for hit in getattr(move, "hits", ())}
        [note] = [move.note for move in research if move.type == "advice"]
        assert secrets - claimed
        assert any(note in request.prompt for request in of(model, outlooks[role]))
        for request in of(model, other):
            assert not [text for text in {note, *secrets} - claimed if text in request.prompt]
    assert (await session.verify(brief.id)).problems == []
    tags = await session.query(
        "MATCH (:Persona)-[:ASSERTED]->(c {debate: $id}) RETURN DISTINCT c.tag AS tag",
        {"id": brief.id},
    )
    assert tags == [{"tag": "fiscal"}]

    files = zipfile.ZipFile(io.BytesIO(await session.export(brief.id, "folder")))
    read = {name.split("/", 2)[2]: files.read(name).decode() for name in files.namelist()}
    assert {"config.json", "transcript.md", "synthesis.md"} <= set(read)
    assert "the figure was measured" in read["economist/concessions.md"]
    assert "lawyer" in read["shop-keeper/colleague-consults.md"]
    scored = list(csv.DictReader(io.StringIO(read["scoring/rounds.csv"])))
    # Full marks but for calibration, where 0.7 is 0.2 from the even anchors.
    assert [(row["confidence"], row["total"]) for row in scored] == [("0.7", "0.99")] * 2

    again = await panel(personas=["historian", "economist"], stance="against")
    memories = {
        t.role: t.move.hits for t in await session.transcript(again.id) if "memory" in t.key
    }
    assert [len(memories[f"persona:{name}"]) for name in ("historian", "economist")] == [0, 1]
    later = await argue(DOSSIER | TOWNS, rounds=2)
    assert {anchor.prior.debate for anchor in later.anchors} <= {brief.id, again.id}


@pytest.mark.parametrize(("answer", "end"), [("Yes", "agreement"), ("No", "a stalemate")])
async def test_it_stops_when_nobody_moves_and_says_which_it_is(panel, model, answer, end):
    def reflect(request):
        said = answer if "A lawyer" in request.prompt else "Yes"
        return {"answer": said, "sure": 80, "would_change_my_mind": "a trial in 1987"}

    model.script["reflect"] = reflect
    brief = await panel(personas=["citizen", "lawyer"], rounds=6)
    assert (brief.ended_by, brief.rounds) == (end, 3)
    assert brief.details["confidence"]["lawyer"] == [0.8 if answer == "Yes" else 0.2] * 3
    assert "1987" not in str(brief.sections)


async def test_a_socratic_questioner_only_asks_and_an_advocate_opposes(panel, session, model):
    brief = await panel(questioner="lawyer")
    [argued] = model.asked("argue")
    assert "You are asked: Who bears the cost?" in argued.prompt
    assert [persona["name"] for persona in brief.details["personas"]][1] == "lawyer"
    assert brief.verdict == "supported"
    assert "“against” side had 0 of 1 turn" in brief.warnings[0]

    model.script["reflect"] = {"answer": "No", "sure": 90, "would_change_my_mind": "a fair trial"}
    await panel(advocate="engineer", personas=["citizen"], rounds=2, priors=False)
    own = [request for request in of(model, "An engineer") if request.step == "argue"]
    assert [re.search(r"Make the case (\w+)", r.prompt)[1] for r in own] == ["against", "for"]


async def test_a_socratic_defender_meets_the_other_side_in_round_two(panel):
    brief = await panel(questioner="lawyer", rounds=2, priors=False)
    assert (brief.verdict, brief.warnings) == ("contested", [])


async def test_no_persona_waits_for_another_and_an_outage_loses_no_reply(panel, session, model):
    def slow_advice(request):
        """Held until the other persona is two calls further on."""
        deadline = time.monotonic() + 30
        while "strongest for" in request.prompt and not model.asked("argue"):
            if time.monotonic() > deadline:
                return Raw("")
            time.sleep(0.01)
        return None

    def out(request):
        return Raw("no", status=401) if "An economist" in request.prompt else None

    model.script |= {"advise": slow_advice, "reflect": out}
    halted = await panel(personas=["economist", "citizen"], colleagues=["lawyer"])
    assert (halted.status, len(halted.warnings)) == ("incomplete", 1)
    del model.script["reflect"]
    assert (await session.resume(halted.id)).status == "complete"
    assert [len(model.asked(step)) for step in ("argue", "reflect")] == [2, 3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"personas": ["nobody"]}, "no persona nobody"),
        ({"personas": ["/etc/hostname"]}, "no persona /etc/hostname"),
        ({"personas": ["lawyer", "lawyer"]}, "named twice"),
        ({"mode": "adversarial", "advocate": "lawyer"}, "has no advocate"),
        ({"plans": ["Wait"]}, "Use the protocol council"),
    ],
)
async def test_a_bad_seating_is_refused(panel, options, cause):
    with pytest.raises(moot.BadInput, match=cause):
        await panel(**options)


def test_it_resumes_after_kills(settings, docs, name, tmp_path):
    moot.ingest(docs, name, settings=settings)
    options = {"protocol": "panel", "rounds": 2}
    assert ordeal(settings, QUESTION, name, ["moot"] * 2, 2, tmp_path, **options)["acknowledged"]


async def test_a_failed_objection_leaves_its_synthesis_as_it_was(panel, session, model):
    old = await panel()
    model.script["check"] = "Unknown"
    new = await session.challenge(old.id, "C1", "The moon was full.")
    assert str(new.sections[1:]).replace(new.id, old.id) == str(old.sections)
    assert new.recommendation == old.recommendation
