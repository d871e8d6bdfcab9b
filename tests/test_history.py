"""Priors, what a verdict rests on, and briefs that go stale."""

import json
from datetime import date

import pytest

import scripted_thorough as says
from dossier import DOSSIER, QUESTION, write_documents
from logs import anchored, opened, then
from moot_graph import fragility
from moot_graph import moves as m
from moot_graph.errors import BadInput
from test_objections import TUTORING, together

RELATED = "Should the county adopt a bag levy?"
AUDIT = {"audit.md": DOSSIER["audit.md"]}
OLD = {"old.md": ("Board", "2012", "The bag levy failed: plastic litter rose by 15%.")}
CONTRADICTED = {
    "examine": says.objecting("rose", "contradiction", "Why did a later count differ?", "40%"),
    "rule": says.ruling("upheld", "A later count shows the contrary."),
}


def sources(claims):
    return {claim.evidence[0].document for claim in claims}


@pytest.fixture(autouse=True)
def _alone(wipe):
    """`stale` reads every folder that has been argued over."""


async def causes(session, brief):
    found = [stale for stale in await session.stale() if stale.id == brief.id]
    return {cause.document: cause.cause for stale in found for cause in stale.causes}


async def test_a_related_question_takes_in_anchors_and_examines_them_under_its_own_motion(
    argue, model, session
):
    first = await argue()
    model.script["rule"] = says.ruling(against="litter|revenue")
    second = await argue(question="Should the city repeal its bag levy?")
    earlier = {anchor.id: anchor for anchor in first.anchors}
    assert len(second.anchors) == 3
    for anchor in second.anchors:
        origin = earlier[anchor.prior.claim]
        assert (anchor.evidence, anchor.side != origin.side) == (origin.evidence, True)
    assert f"First argued in debate {first.id}" in await session.markdown(second.id)

    del model.script["rule"]
    third = await argue(question=RELATED)
    assert {anchor.prior.debate for anchor in third.anchors} == {first.id}
    assert "from 3 independent sources" in third.evidence_base
    assert (await session.verify(third.id)).problems == []


async def test_priors_keep_to_the_subject_the_scope_and_the_switch(argue, model, session):
    cameras = {"cars.md": ("Police", "2026", "Speed cameras cut crashes in the city by 30%.")}
    await argue(DOSSIER | cameras)
    assert not any(anchor.prior for anchor in (await argue(priors=False)).anchors)
    assert sources((await argue(sources=["harbour"])).anchors) == {"bank.md"}
    unrelated = await argue(question="Should the city install speed cameras?")
    [found] = [t.move for t in await session.transcript(unrelated.id) if t.key == "priors"]
    assert (sources(unrelated.anchors), found.priors) == ({"cars.md"}, ())


async def test_what_was_settled_in_general_joins_a_narrower_debate(argue, model):
    documents = {
        "all.md": ("Institute", "2026", "Subsidies cut the cost of clean energy by 20%."),
        "gas.md": ("Port", "2026", "Hydrogen subsidies created 300 jobs at the port."),
    }
    model.script["read"] = says.reader({"clean energy": {}})
    first = await argue(documents, "Should the state pay subsidies for clean energy?")
    del model.script["read"]
    second = await argue(question="Should the state pay hydrogen subsidies?", documents=documents)
    origins = {a.evidence[0].document: a.prior and a.prior.debate for a in second.anchors}
    assert origins == {"all.md": first.id, "gas.md": None}


async def test_another_collections_anchors_come_in_only_when_asked_for(session, docs, tmp_path):
    first = await session.debate(QUESTION, docs=docs)
    other = write_documents(tmp_path / "other", {"b.md": ("B", "2026", "The bag levy helps.")})
    assert not sources((await session.debate(RELATED, docs=other)).anchors) & set(DOSSIER)
    brief = await session.debate(RELATED, docs=other, priors_from=[str(docs)])
    carried = [
        anchor for anchor in brief.anchors if anchor.prior and anchor.prior.debate == first.id
    ]
    assert {anchor.prior.collection for anchor in carried} == {str(docs)}
    assert not any(anchor.evidence[0].superseded for anchor in carried)
    assert brief.id in [one.id for one in await session.dependents(collection=str(docs))]
    with pytest.raises(BadInput, match="no collection named absent"):
        await session.debate(RELATED, docs=other, priors_from=["absent"])


async def test_a_prior_ages_falls_to_new_evidence_and_makes_its_brief_stale(argue, model, session):
    first = await argue(OLD, as_of=date(2013, 1, 1))
    old = "one step down for old evidence"
    assert (first.verdict, old in first.issues[1].reasons) == ("refuted", False)
    later = await argue(OLD, as_of=date(2030, 1, 1))
    assert (later.anchors[0].prior.debate, old in later.issues[1].reasons) == (first.id, True)

    model.script |= CONTRADICTED
    [fallen] = (await argue(OLD | AUDIT)).rejected
    assert (fallen.prior.debate, fallen.reason) == (first.id, "A later count shows the contrary.")
    [stale] = [one for one in await session.stale() if one.id == first.id]
    assert [(cause.cause, cause.by) for cause in stale.causes] == [("overturned", fallen.id)]
    near = await session.anchors("plastic litter", collection=fallen.prior.collection)
    assert sources(near) == {"audit.md"}
    assert (await session.refresh(later.id)).verdict == "supported"


async def test_each_finding_of_a_claim_is_carried_on_or_overturned_by_itself(argue, model, session):
    sites = ("Leeds", "Oslo", "Perth")
    trials = {f"{site}.md": (site, "2025", f"Tutoring raised reading in {site}.") for site in sites}
    model.script |= {"read": says.reader({"raised": {}}), "argue": together}
    first = await argue(trials, TUTORING)
    assert [one.id for one in await session.anchors("tutoring and reading")] == [
        first.anchors[0].id
    ]

    def felling_oslo(request):
        reply = says.ruling("upheld")(request)
        return reply | {"objections": [reply["objections"][0] | {"findings_that_fall": ["F1.2"]}]}

    script = {"examine": says.objecting("Tutoring", "confounder", "Why?"), "rule": felling_oslo}
    model.script |= script
    await argue(trials, TUTORING, priors=False)
    [stale] = await session.stale()
    assert (stale.id, [cause.document for cause in stale.causes]) == (first.id, ["Oslo.md"])
    later = await argue(trials, "Should the county pay for tutoring?")
    [found] = [turn.move for turn in await session.transcript(later.id) if turn.key == "priors"]
    assert {prior.hit.quote.document for prior in found.priors} == {"Leeds.md", "Perth.md"}


@pytest.mark.parametrize("fate", ["changed", "removed", "retracted"])
async def test_a_refresh_argues_only_what_has_changed(argue, model, session, tmp_path, fate):
    old, folder = await argue(), tmp_path / "docs"
    before = await session.transcript(old.id)
    assert await causes(session, old) == {}
    if fate == "changed":
        write_documents(folder, {"shops.md": ("R", "2026", "The bag levy is a burden of 3%.")})
    elif fate == "removed":
        (folder / "shops.md").unlink()
    else:
        await session.retract(str(folder / "shops.md"), reason="The survey was withdrawn.")
    assert await causes(session, old) == {"shops.md": fate}

    model.requests.clear()
    new = await session.refresh(old.id)
    assert model.asked("frame") == []
    for step in ("argue", "rule"):
        assert ["3%" in r.prompt for r in model.asked(step)] == [True] * (fate == "changed")
    assert (new.parent, new.as_of) == (old.id, old.as_of)
    assert new.verdict == ("contested" if fate == "changed" else "supported")
    assert await causes(session, old) == await causes(session, new) == {}
    assert await session.transcript(old.id) == before
    changes = await session.diff(old.id, new.id)
    [lost] = (shift.before.evidence[0] for shift in changes.lost)
    assert (lost.document, lost.superseded) == ("shops.md", True)
    assert (len(changes.kept), len(changes.gained)) == (2, fate == "changed")
    assert ("verdict" in changes.changed) == (fate != "changed")
    with pytest.raises(BadInput, match=f"Refresh {new.id}"):
        await session.refresh(old.id)


async def test_an_edit_that_leaves_the_quote_alone_does_not_reopen_it(session, model, docs):
    for brief in (
        await session.debate(QUESTION, docs=docs),
        await session.debate(QUESTION, docs=docs, depth="quick", priors=False),
        await session.check("The bag levy cut plastic litter.", docs=docs, depth="quick"),
    ):
        with (docs / "audit.md").open("a") as file:
            file.write("\nPrinted on recycled paper.\n")
        assert await causes(session, brief) == {"audit.md": "changed"}
        model.requests.clear()
        new = await session.refresh(brief.id)
        assert all("recycled" in request.prompt for request in model.requests)
        assert new.recommendation == brief.recommendation
        assert not any(anchor.evidence[0].superseded for anchor in new.anchors)


async def test_the_brief_names_what_its_verdict_rests_on_and_whatif_agrees(argue, model, session):
    brief = await argue()
    against = next(anchor for anchor in brief.anchors if anchor.side == "against")
    assert [(one.id, one.verdict) for one in brief.linchpins] == [
        ("Retail Federation", "supported"),
        (f"{against.id}-P1", "supported"),
    ]
    model.requests.clear()
    for name in (*(one.id for one in brief.linchpins), "SHOPS.md", "retail", against.id):
        result = await session.whatif(brief.id, name)
        assert (result.verdict, sources(result.fallen)) == ("supported", {"shops.md"})
    assert (await session.whatif(brief.id, "bank.md")).verdict == "contested"
    assert (await session.whatif(brief.id, ["audit.md", "bank.md"])).verdict == "refuted"
    with pytest.raises(BadInput, match=r"names nothing.*Audit Office"):
        await session.whatif(brief.id, "nobody")
    assert (model.requests, await session.brief(brief.id)) == ([], brief)


async def test_without_the_source_that_felled_it_a_claim_stands_again(argue, model, session):
    model.script |= CONTRADICTED
    result = await session.whatif((await argue(OLD | AUDIT)).id, "audit.md")
    assert (result.verdict_before, result.verdict) == ("supported", "refuted")
    assert sources(result.anchors) == {"old.md"}


def test_a_claim_falls_with_the_claim_that_it_assumes():
    debate = anchored(anchored(opened(), document="One"), document="Two")
    assert list(fragility.linchpins(debate)) == []
    debate = then(debate, "referee", m.Similarity(depends=(("C2", "C1"),)))
    assert [(one.name, one.verdict) for one in fragility.linchpins(debate)] == [
        ("One", "undecided")
    ]


async def test_the_commands_from_a_retraction_to_the_difference(argue, cli):
    old = await argue()
    assert "Retail Federation" in cli("anchors", "costs for shops", "--top", 1).stdout
    assert "contested to supported" in cli("whatif", old.id, "--without", "shops.md").stdout
    assert cli("retract", "shops.md", "--reason", "Withdrawn").returncode == 0
    assert "shops.md, which was retracted (Withdrawn)" in cli("stale").stdout
    new = json.loads(cli("refresh", old.id, "--json").stdout)
    assert "verdict: contested → supported" in cli("diff", old.id, new["id"]).stdout
