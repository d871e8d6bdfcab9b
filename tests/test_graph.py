"""Issues, options, findings and the memo in the analysts' graph."""

import uuid

import pytest

import hearings as h
from logs import then
from moot_cypher import load
from moot_graph.keeping import shape
from moot_graph.moves.findings import Amendment
from test_log import stored


@pytest.fixture
def merged(session):
    """Stores a debate, and checks that the graph is what its log gives."""

    async def run(debate):
        await session.engine.merger.merge(await stored(session, debate))
        found = await shape.stored(session.engine.store, debate.id)
        assert await shape.differences(session.engine.store, shape.expected(debate), found) == []
        return debate

    return run


def name():
    return uuid.uuid4().hex


def saved(session, query, **parameters):
    return session.query(load(f"saved/{query}"), parameters)


async def test_from_an_issue_and_from_a_sentence_to_the_quotes(wipe, session, merged):
    debate = await merged(h.closed(h.reminders(name())))
    [known] = await saved(session, "known_on_issue", text="Missed CLINIC")
    assert (known["issue"], known["direction"], known["certainty"]) == (h.ISSUES[0], "for", "high")
    assert known["answer"] == "Counts in favour. Missed visits fell from 12% to 8%."
    assert known["sources"] == ["Leeds", "leeds.md", "perth.md"]
    rows = await saved(session, "memo_sources", id=debate.id[:8])
    assert [row["source"] for row in rows if row["sentence"].endswith("S1")] == [
        *("leeds.md", "perth.md")
    ]
    fell = "MATCH (f:Finding {status: 'rejected'})<-[:RESTS_ON]-(c:Claim) RETURN c.text, f.reason"
    assert [[*row.values()] for row in await session.query(fell)] == [
        ["Reminders raised complaints.", "They began in June."]
    ]


async def test_a_sentence_opens_its_own_findings_and_their_claims(session, merged):
    debate = await merged(h.closed(h.reminders(name())))
    for node, findings, claims in [
        ("S4", ["F1.1"], ["C1"]),
        ("S5", ["F1.3"], ["C2.2"]),
        ("I2", ["F1.3", "F1.5"], ["C2.2", "C4"]),
        ("C1", ["F1.1", "F1.2", "F1.6"], ["C1"]),
    ]:
        found = await session.provenance(debate.id, node)
        assert [one.finding.id.partition("-")[2] for one in found.findings] == findings
        assert [one.claim.id.partition("-")[2] for one in found.claims] == claims
    assert "claims C1" in found.claims[0].turns[0].text


async def test_a_later_frame_and_an_amendment_leave_nothing_stale(session, merged):
    first = h.framed("Which roof?", "choice", ("Slate", "Steel", "Turf"), name=name())
    debate = await merged(h.read(first, h.finding(1, "leeds", "It leaked.", option="X3")))
    moved = debate.found[0].model_copy(update={"issue": "I2", "option": "X1"})
    debate = await merged(then(debate, "referee", Amendment(finding=moved, reason="Misfiled.")))
    frame = debate.frame.model_copy(update={"options": debate.frame.options[:2]})
    await merged(then(debate, "referee", frame))
    options = (
        "MATCH (o:Option {debate: $id}) RETURN o.text AS text, COUNT { (o)<-[:ABOUT]-() } AS n"
    )
    assert await session.query(f"{options} ORDER BY text", {"id": debate.id}) == [
        *({"text": "Slate", "n": 1}, {"text": "Steel", "n": 0})
    ]


async def test_a_rebuild_restores_them_and_deleting_leaves_shared_quotes(
    wipe, session, merged, cypher
):
    one, other = [await merged(h.closed(h.roofs(name()))) for _ in range(2)]
    unclaimed = h.read(h.framed(name=name()), h.finding(7, "menu", "Soup is on.", side=None))
    await merged(h.closed(unclaimed))
    await cypher("MATCH (o:MootOption {rank: 1}) SET o.rank = 9")
    await session.engine.merger.rebuild()
    rated = (
        "MATCH (o:Option {rank: 1})-[r:RATED_ON {direction: 'for'}]->(:Issue) RETURN o.text AS o"
    )
    assert await session.query(rated) == [{"o": "Steel"}] * 2
    assert await session.engine.store.read("keeping/strays", limit=9) == []
    for gone, quotes in ((one, 3), (unclaimed, 2), (other, 0)):
        await session.delete(gone.id)
        assert len(await cypher("MATCH (e:MootEvidence) RETURN e.id")) == quotes
    assert (
        await cypher("MATCH (n:MootIssue|MootOption|MootFinding|MootMemoSentence) RETURN n") == []
    )


async def test_where_two_briefs_disagree(wipe, session, merged):
    first, again = [await merged(h.closed(h.reminders(name()))) for _ in range(2)]
    assert await saved(session, "disagreeing_briefs") == []
    doubled = h.finding(5, "survey", "Complaints doubled in May.", "against", design="randomised")
    other = h.argued(h.read(h.framed(name=name()), doubled), "C1", "Complaints doubled.", 5)
    await merged(h.closed(other))
    rows = await saved(session, "disagreeing_briefs")
    assert [(row["kind"], row["subject"], row["says"], row["other_says"]) for row in rows] == [
        ("issue", h.ISSUES[0], "against", "for"),
        ("question", h.QUESTION, "refuted", "supported"),
        ("quote", doubled.text, "rejected", "stands"),
    ]
    assert (rows[0]["debate"], rows[0]["other_debate"]) == (other.id, min(first.id, again.id))
