"""Source tracing in a whole debate, with a scripted model and loopback services."""

import pytest

import marker
import moot
import scripted_thorough as says
from dossier import AS_OF, QUESTION
from moot_graph import moves as m
from moot_graph.state import fold
from moot_orchestrator.protocols import triad
from moot_orchestrator.report.transcript import describe
from outside_servers import Answer, Paper, world_fixture  # noqa: F401
from scripted import Raw

DOI = "10.5555/levy"
DENIAL = "A recount found that the bag levy did not cut plastic litter in Orsund."
AUDIT = {
    "audit.md": (
        "Audit Office",
        f"2026-01-10\nurl: https://doi.org/{DOI}",
        "The bag levy cut plastic litter in Orsund by 40%.",
    )
}


def disputing(request):
    if any("recount" in text for text in says.sentences(request).values()):
        return says.objecting("40%", "contradiction", "What of the recount?", "recount")(request)
    return None


DISPUTED = {"examine": disputing, "rule": says.ruling("caveat", "The counts differ.")}


@pytest.fixture
def settings(settings, world):
    return settings.model_copy(update={"outside": world.options()})


async def traces(session, brief):
    return [turn for turn in await session.transcript(brief.id) if isinstance(turn.move, m.Trace)]


async def test_a_retracted_source_is_rejected_by_code_and_replays_offline(argue, world, session):
    world.papers.append(Paper(DOI, updates=[("retraction", 2026)]))
    brief = await argue(AUDIT)

    assert (brief.verdict, brief.rejected[0].reason) == (
        "undecided",
        "it rests on a retracted work",
    )
    assert brief.warnings == [
        f"A quote from audit.md rests on “{DOI}”, which is retracted, according to Crossref."
    ]
    turns, sent = await session.transcript(brief.id), world.sent()
    [ruled] = [turn for turn in turns if isinstance(turn.move, m.Ruling)]
    assert (ruled.actor, ruled.move.upheld, len(ruled.move.rejects)) == ("code", True, 1)
    assert triad.report(fold(turns)) == brief
    assert world.sent() == sent


async def test_a_citing_work_disputes_a_claim_for_one_more_call(
    wipe, argue, world, session, model, cypher
):
    model.script |= DISPUTED
    world.papers.append(Paper(DOI))
    before = await argue(AUDIT)
    world.papers += [
        Paper(f"10.48550/arxiv.2501.0000{n}", abstract=f"{DENIAL[:-1]} in week {n}.", cites=DOI)
        for n in range(4)
    ]
    world.clock.now += 25 * 3600
    brief = await argue(AUDIT, priors=False)

    assert (before.warnings, before.anchors[0].objections) == ([], [])
    assert brief.usage.calls == before.usage.calls + 1
    [objection] = brief.anchors[0].objections
    assert objection.evidence.quote.startswith(DENIAL[:-1])
    assert "with a caveat: The counts differ." in await session.markdown(brief.id)
    assert await session.query(
        "MATCH (:Claim {debate: $id})<-[:TARGETS]-()-[:SUPPORTED_BY]->(e)-[:FROM]->(:Snapshot) "
        "RETURN e.fingerprint AS fingerprint",
        {"id": brief.id},
    ) == [{"fingerprint": objection.evidence.fingerprint}]

    await session.delete(brief.id)
    assert await marker.found(cypher, "in week") == set()
    assert (await session.verify(before.id)).unverifiable == 0


async def test_snapshots_stay_out_of_later_debates(argue, world, session):
    world.papers += [Paper(DOI), Paper("10.5555/recount", abstract=DENIAL, cites=DOI)]
    [traced] = await traces(session, await argue(AUDIT))
    turns = await session.transcript((await argue(AUDIT)).id)

    assert [hit.quote.text for hit in traced.move.hits] == [DENIAL]
    hits = [hit for turn in turns if isinstance(turn.move, m.Retrieval) for hit in turn.move.hits]
    assert {hit.quote.document for hit in hits} == {"audit.md"}


async def test_an_outage_is_a_warning_and_no_passed_check(argue, world, session):
    world.papers.append(Paper(DOI))
    world.crossref.fault, world.arxiv.fault = Answer(status=503), Answer("?", type="text/html")
    brief = await argue(AUDIT)

    [traced] = await traces(session, brief)
    assert [work.status for work in traced.move.works] == ["unchecked"]
    assert "could not be checked" in describe(traced)
    assert "Crossref answered with status 503; arXiv sent" in brief.warnings[-1]
    assert "not a passed check" in await session.markdown(brief.id)


async def test_an_unknown_doi_is_a_warning_and_not_a_defeat(argue):
    brief = await argue(AUDIT)
    assert brief.verdict == "supported"
    assert brief.warnings[0].endswith("which was not found in Crossref or OpenAlex.")


async def test_nothing_is_sent_unless_it_is_on(argue, world, settings, model, tmp_path):
    model.script["argue"] = Raw("no", status=401)  # pauses the debate before its tracing
    paused = await argue(AUDIT)
    model.script.clear()
    off = moot.Settings(**settings.model_dump() | {"outside": world.urls})
    async with moot.connect(off) as session:
        resumed = await session.resume(paused.id)
        fresh = await session.debate(QUESTION, docs=tmp_path / "docs", as_of=AS_OF)
        assert (await traces(session, fresh), fresh.warnings) == ([], [])
    assert "the settings no longer allow Crossref" in resumed.warnings[0]
    assert world.sent() == []


async def test_snapshots_survive_a_backup_and_a_later_retraction_makes_a_brief_stale(
    wipe, argue, world, session, model, tmp_path
):
    model.script |= DISPUTED
    world.papers += [Paper(DOI), Paper("10.48550/arxiv.2501.00001", abstract=DENIAL, cites=DOI)]
    first = await argue(AUDIT)
    await session.backup(tmp_path / "b.zip")
    await wipe()
    await session.restore(tmp_path / "b.zip")
    assert not (await session.brief(first.id)).anchors[0].objections[0].evidence.superseded
    assert ((await session.verify()).problems, await session.stale()) == ([], [])

    world.papers[0] = Paper(DOI, updates=[("retraction", 2026)])
    world.clock.now += 400 * 24 * 3600
    [fallen] = (await argue(AUDIT)).rejected
    [stale] = await session.stale()
    assert (stale.id, stale.causes[0].by) == (first.id, fallen.id)
