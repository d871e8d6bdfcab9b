"""A debate has no verdict until it closes, and a claim under examination is open."""

import csv
import io

import pytest

import test_council
from dossier import QUESTION
from moot import exports
from moot.protocol_list import PROTOCOLS
from moot_graph import state
from moot_graph.standing import standings
from moot_orchestrator.history import whatif
from moot_orchestrator.report import markdown


@pytest.mark.parametrize("protocol", ["triad", "check", "council", "panel"])
async def test_at_every_turn_before_the_close(session, docs, model, protocol):
    asked = "The bag levy cut plastic litter." if protocol == "check" else QUESTION
    if protocol == "council":
        model.script["*"], docs = test_council.careful, test_council.EXAMPLE / "veto"
        asked = test_council.QUESTION
    final = await session.debate(asked, docs=docs, protocol=protocol, rounds=2, priors=False)
    first, *turns = await session.transcript(final.id)
    debate, seen = state.fold([first]), 0
    for turn in turns[:-1]:
        debate = state.step(debate, turn)
        brief = PROTOCOLS[protocol].brief(debate)
        text = markdown.render(brief)
        assert (brief.verdict, brief.linchpins, brief.unknown) == (None, [], [])
        assert brief.outcome in (None, "ESCALATED_TO_HITL")
        assert "Verdict:" not in text
        assert brief.outcome or "No verdict yet." in text
        unheard = [key for key, one in standings(debate).items() if one.status == "proposed"]
        assert [claim.id for claim in brief.open] == [f"{final.id}-{key}" for key in unheard]
        assert "proposed" not in {claim.status for claim in brief.rejected}
        if unheard and not seen:
            seen += 1
            assert "Still open" in text
            assert whatif.suppose(debate, unheard).verdict is None
            case = exports.Case(debate, brief, text)
            rows = list(csv.DictReader(io.StringIO(exports.write(case, "csv").decode())))
            assert {(row["verdict"], row["status"]) for row in rows} >= {("", "proposed")}
            assert b"#unfinished" in exports.write(case, "argdown")
    assert seen
    assert (final.verdict is None, final.open) == (final.status == "suspended", [])


async def test_a_claim_that_a_failed_role_left_half_examined_stays_open(argue, model, session):
    model.script["rule"] = lambda request: "Perhaps" if "shops" in request.prompt else None
    brief = await argue(priors=False)
    assert (brief.status, brief.verdict, brief.rejected) == ("incomplete", "undecided", [])
    assert [claim.evidence[0].document for claim in brief.open] == ["shops.md"]
    page = await session.markdown(brief.id)
    assert page.index(brief.notices[0]) < page.index(brief.lead)
    assert b'class="brief supported"' not in await session.export(brief.id, "html")
