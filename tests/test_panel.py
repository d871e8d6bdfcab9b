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
from scripted_protocols import reflecting
from scripted_thorough import framed, reader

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
    notes = iter(f"its wording is the {word} here" for word in ("plainest", "boldest"))
    model.script["advise"] = lambda _: {"id": 2, "why": next(notes)}
    options = {"personas": ["Economist", own], "colleagues": ["lawyer"], "taxonomy": ["fiscal"]}
    brief = await panel(**options)

    assert (brief.details["mode"], brief.verdict, brief.warnings) == (
        "adversarial",
        "contested",
        [],
    )
    assert [finding.status for finding in brief.findings] == ["stands"] * len(DOSSIER | TOWNS)
    assert "On balance it seems to help" in model.asked("write")[0].prompt
    assert brief.sentences("answer")
    turns = await session.transcript(brief.id)
    outlooks = {"persona:economist": "An economist", "persona:shop-keeper": "A shopkeeper"}
    for role, other in zip(outlooks, reversed(outlooks.values()), strict=True):
        research = [t.move for t in turns if role in t.audience]
        hand = {hit.quote.text for m in research if m.type == "retrieval" for hit in m.hits}
        [note] = [move.note for move in research if move.type == "advice"]
        assert any(note in request.prompt for request in of(model, outlooks[role]))
        assert not any(note in request.prompt for request in of(model, other))
        [argued] = [request for request in of(model, other) if request.step == "argue"]
        assert hand
        assert not [text for text in hand if text in argued.prompt]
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
    assert [(r["confidence"], r["evidence"], r["concession"]) for r in scored] == [
        ("0.7", "1.0", "1.0")
    ] * 2

    again = await panel(personas=["historian", "economist"], stance="against")
    memories = {
        t.role: t.move.hits for t in await session.transcript(again.id) if "memory" in t.key
    }
    assert [bool(memories[f"persona:{n}"]) for n in ("historian", "economist")] == [False, True]
    later = await argue(DOSSIER | TOWNS)
    assert {anchor.prior.debate for anchor in later.anchors} <= {brief.id, again.id}


async def test_a_small_models_personas_differ_as_they_weigh_the_claims(argue, model):
    """None is asked for a figure, to which such a model gives all of them the same."""
    documents = {
        "yield.md": ("Farm Board", "2026", "Drip irrigation raised tomato yields by 18%."),
        "pipes.md": ("Growers", "2026", "Drip irrigation pipes clogged on 30% of farms."),
    }
    sketch = {"claim": "Drip irrigation raises yields.", "if_so": "yes"}
    model.script["proposal"] = {"thing": "drip irrigation", **sketch}
    model.script["check"] = lambda request: (
        ("False" if "clog" in request.quote else "True")
        if "Statement: Drip irrigation raises" in request.prompt
        else "Unknown"
    )
    model.script["appraise"] = lambda request: (
        "Some"
        if "A lawyer" in request.prompt
        else ("Little", "Much")[("An engineer" in request.prompt) == ("clog" in request.prompt)]
    )
    options = {"personas": ["economist", "engineer", "lawyer"], "depth": "quick", "rounds": 1}
    brief = await argue(documents, "Should we adopt drip irrigation?", protocol="panel", **options)

    assert not model.asked("reflect")
    assert brief.details["confidence"] == {"economist": [0.74], "engineer": [0.26], "lawyer": [0.5]}
    [split] = [part for part in brief.sections if part.heading == "Disagreements"]
    assert split.entries[0].text == "For: economist. Against: engineer. Undecided: lawyer."
    assert "counts with the engineer and the lawyer, and little with the economist" in str(split)
    assert brief.sentences("answer")


@pytest.mark.parametrize(("sure", "end"), [(80, "agreement"), (20, "a stalemate")])
async def test_it_stops_when_nobody_moves_and_says_which_it_is(argue, model, sure, end):
    def reflect(request):
        own = sure if "You are this person: A lawyer" in request.prompt else 80
        invented = {"view": "It worked in 1987.", "would_change_my_mind": "a trial in 1987"}
        return reflecting(confidence=own, **invented)(request)

    model.script["reflect"] = reflect
    brief = await argue(protocol="panel", personas=["citizen", "lawyer"], rounds=6)
    assert (brief.ended_by, brief.rounds, brief.warnings) == (end, 3, [])
    assert brief.details["confidence"]["lawyer"] == [sure / 100] * 3
    assert "1987" not in str(brief.sections)


async def test_a_socratic_questioner_only_asks_and_an_advocate_opposes(panel, model):
    brief = await panel(questioner="lawyer")
    [argued] = model.asked("argue")
    assert "You are asked: Who bears the cost?" in argued.prompt
    assert [persona["name"] for persona in brief.details["personas"]][1] == "lawyer"
    assert "The case against was not heard" in brief.warnings[0]

    model.script["reflect"] = reflecting(confidence=10)
    await panel(advocate="engineer", personas=["citizen"], rounds=2, priors=False)
    own = [request for request in of(model, "An engineer") if request.step == "argue"]
    assert [re.search(r"honest case (\w+)", r.prompt)[1] for r in own] == ["against", "for"]


async def test_a_socratic_defender_meets_the_other_side_in_round_two(panel):
    brief = await panel(questioner="lawyer", rounds=2, priors=False)
    assert (brief.verdict, brief.warnings) == ("contested", [])


async def test_among_options_confidence_is_in_the_one_that_leads(argue, session, model):
    documents = {
        "slate.md": ("Guild", "2026", "Slate roofs leaked least."),
        "thatch.md": ("Insurer", "2026", "Thatch roofs failed in storms."),
    }
    options = {"genre": "choice", "options": ["Thatch", "Slate"]}
    model.script["frame"] = framed("The best roof leaks least.", "Which leaks least?", **options)
    against = {"option": "X1", "side": "against"}
    model.script["read"] = reader({"Slate": {"option": "X2"}, "Thatch": against})
    brief = await argue(documents, "Thatch or slate?", protocol="panel", rounds=1)
    assert brief.choice == "Slate"
    assert "70% confident in “Slate”" in await session.markdown(brief.id)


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
    new = await session.challenge(old.id, "C1", "The moon was full.")
    assert str(new.sections[1:]).replace(new.id, old.id) == str(old.sections)
    assert new.recommendation == old.recommendation
