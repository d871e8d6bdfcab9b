"""Limits of cost, and the token budgets that only moot's own model has by default."""

from dataclasses import replace

import pytest

import moot
from dossier import AS_OF, QUESTION
from moot import servers
from moot.requests.remote import DebateRequest
from moot.requests.validation import check_request, check_search
from moot_graph.moves.rules import Rules

PRICES = {"prompt": 10_000, "currency": "EUR"}  # one euro a call


@pytest.fixture
def priced(settings):
    return moot.Settings(**settings.model_dump(exclude_unset=True), prices=PRICES)


@pytest.mark.parametrize(
    ("limit", "verdict", "ended_by"),
    [(6, "undecided", "the cost budget"), (13, "contested", "the last ruling")],
)
async def test_a_limit_of_cost_is_kept(priced, docs, limit, verdict, ended_by):
    async with moot.connect(priced) as session:
        brief = await session.debate(QUESTION, docs=docs, as_of=AS_OF, max_cost=limit, priors=False)
    assert (brief.verdict, brief.ended_by) == (verdict, ended_by)
    assert brief.cost.amount == brief.usage.calls <= limit


async def test_a_remote_caller_can_lower_the_limit_and_not_raise_it(priced, docs, name):
    async with moot.connect(priced.model_copy(update={"rules": Rules(max_cost=5)})) as session:
        await session.ingest(docs, name)
        for asked, held in ((2, 2), (9, 5), (None, 5)):
            request = DebateRequest(question=QUESTION, collection=name, max_cost=asked)
            assert (await request.open(session)).open.rules.max_cost == held


async def test_a_panel_that_is_out_of_money_ends_with_its_round(priced, docs):
    async with moot.connect(priced) as session:
        brief = await session.debate(QUESTION, docs=docs, protocol="panel", max_cost=25)
    assert (brief.status, brief.rounds, brief.ended_by) == ("complete", 1, "the cost budget")


def test_a_limit_of_cost_is_refused_where_no_price_is_known():
    def request(**settings):
        return check_request(moot.Settings(**settings), QUESTION, None, "triad", {"max_cost": 1})

    unknown = {"model_url": "http://127.0.0.1:1/v1", "model": "homemade"}
    with pytest.raises(moot.BadInput, match="No price is known for homemade"):
        request(**unknown)
    with pytest.raises(moot.BadInput, match="No price is known for of-tomorrow"):
        request(model="openai:gpt-4.1", referee_model="anthropic:of-tomorrow")
    for allowed in (unknown | {"prices": PRICES}, {"model": "openai:gpt-4.1"}, {}):
        assert request(**allowed)[1].max_cost == 1
    limited = moot.Settings(**unknown, rules={"max_cost": 1})
    assert check_search(limited, QUESTION, None, "support", 5, None, {})[0] == QUESTION


@pytest.mark.parametrize("own", [True, False])
async def test_the_default_budget_is_for_moots_own_model_alone(own, argue, model, monkeypatch):
    located = servers.model
    monkeypatch.setattr(servers, "model", lambda *given: replace(located(*given), own=own))
    monkeypatch.setattr("moot_graph.moves.rules.PROMPT_TOKENS", 100)
    model.cached_tokens = 10
    brief = await argue(depth="quick")
    assert (brief.ended_by == "the prompt token budget") == own
    assert brief.cost is None
