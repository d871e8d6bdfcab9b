"""Each provider's strict mock, reached by its name and at a URL."""

import asyncio

import pytest

import moot
import provider_mocks as mocks
from dossier import AS_OF, DOSSIER, QUESTION, write_documents
from moot import servers
from moot_graph.moves import Usage
from moot_orchestrator.llm import price_list
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.dialect import portable
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.exchange import Fault
from moot_orchestrator.llm.probe import probe
from moot_orchestrator.llm.providers import PROVIDERS
from moot_orchestrator.llm.replies import parse, schema
from moot_orchestrator.llm.throttle import Throttle
from provider_mocks import KEY, Mock
from scripted import Raw

CLAUDE, HAIKU = "anthropic:claude-haiku-4-5", "us.anthropic.claude-haiku-4-5-20251001-v1:0"
# The mock, and whether its model's rulings have probabilities.
NAMED = {
    CLAUDE: (mocks.anthropic, False),
    "openai:gpt-4.1": (mocks.openai, True),
    "openai:gpt-5": (mocks.openai, False),
    "openai:gpt-5.2": (mocks.openai, True),
    "google:gemini-2.5-pro": (mocks.google, False),
    "google:gemini-3-flash-preview": (mocks.google, False),
    "mistral:mistral-small-latest": (mocks.mistral, False),
    "openrouter:anthropic/claude-haiku-4.5": (mocks.openrouter, False),
    "azure:ours": (mocks.azure, False),
    f"bedrock:{HAIKU}": (mocks.bedrock, False),
    "bedrock:amazon.nova-pro-v1:0": (mocks.bedrock, False),
    "ollama:gpt-oss:20b": (mocks.ollama, False),
}
DEPLOYMENT = "/openai/deployments/ours/chat/completions?api-version=2024-10-21"
BY_URL = {
    "GPT-5": (mocks.openai, "/v1", "gpt-5", False),
    "GPT-5.2": (mocks.openai, "/v1", "gpt-5.2", True),
    "Gemini": (mocks.gemini_by_url, "/v1beta/openai/", "gemini-2.5-pro", False),
    "Mistral": (mocks.mistral, "/v1", "mistral-large-2411", False),
    "OpenRouter": (mocks.openrouter, "/api/v1", "anthropic/claude-haiku-4.5", False),
    "Azure": (mocks.azure_without_reasoning, DEPLOYMENT, None, True),
    "LM Studio": (mocks.lm_studio, "/v1", "qwen3-8b", False),
    "vLLM": (mocks.vllm_with_mistral, "/v1", "mistral:7b", True),
}
AMBIENT = {
    "OPENAI_ORG_ID": "foreign-organisation",
    "OPENAI_PROJECT_ID": "foreign-project",
    "OPENAI_ADMIN_KEY": "foreign-admin",
    "OPENAI_CUSTOM_HEADERS": "X-Team: foreign-team\nAuthorization: Bearer foreign",
    **{key: f"foreign-{name}" for name, one in PROVIDERS.items() for key in one.keys},
}


@pytest.fixture
def reach(monkeypatch):
    """Sets a provider's variables to those of its mock, among every other provider's."""
    for name, value in AMBIENT.items():
        monkeypatch.setenv(name, value)

    def point(model, mock):
        name = model.partition(":")[0]
        provider = PROVIDERS[name]
        monkeypatch.setenv(provider.keys[0], KEY)
        path = "/v1" if name in ("openai", "openrouter") else ""
        monkeypatch.setenv(provider.addresses[0], mock.root + path)
        if name == "openai":
            for own in list(AMBIENT)[:4]:
                monkeypatch.delenv(own)
        if name == "bedrock":  # a bearer token is sent only over HTTPS
            monkeypatch.delenv(provider.keys[0])
            monkeypatch.setenv("AWS_ACCESS_KEY_ID", KEY)
            monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "fictional")
            monkeypatch.setenv("AWS_REGION", "us-east-1")

    return point


async def at_both_depths(settings, mock, tmp_path, has_probabilities):
    docs = write_documents(tmp_path, {"audit.md": DOSSIER["audit.md"]})
    calls, given = {}, {"docs": docs, "as_of": AS_OF, "priors": False}
    roomy = settings.model_copy(update={"context_tokens": mocks.CONTEXT})
    async with moot.connect(roomy) as session:
        for depth in ("quick", "thorough"):
            brief = await session.debate(QUESTION, depth=depth, **given)
            assert (brief.status, brief.verdict) == ("complete", "supported"), brief.warnings
            assert brief.recommendation
            calls |= {
                f"{depth}/{t.key}": t.call for t in await session.transcript(brief.id) if t.call
            }
    assert [call.refused for call in calls.values() if call.refused] == []
    assert bool(calls["quick/read/1/side"].shares) == has_probabilities
    assert "foreign" not in str([asked.headers for asked in mock.seen])
    return brief, calls


@pytest.mark.parametrize("name", NAMED)
async def test_a_named_provider_carries_a_debate(name, reach, home, tmp_path):
    provider, has_probabilities = NAMED[name]
    with Mock(provider) as mock:
        reach(name, mock)
        mock.limited = 1
        settings = moot.Settings(home=home, model=name)
        brief, calls = await at_both_depths(settings, mock, tmp_path, has_probabilities)
    assert {call.model for call in calls.values()} == {name}
    assert brief.usage.cached_tokens == mocks.CACHED * brief.usage.calls
    assert (brief.cost is None) == name.startswith("ollama")
    assert len(mock.refused) <= 3  # the rate limit, and what only a refusal tells


@pytest.mark.parametrize("name", BY_URL)
async def test_a_providers_own_openai_address_carries_a_debate(name, reach, home, tmp_path):
    provider, path, model, has_probabilities = BY_URL[name]
    with Mock(provider) as mock:
        settings = moot.Settings(home=home, model_url=mock.root + path, model=model, model_key=KEY)
        await at_both_depths(settings, mock, tmp_path, has_probabilities)
    assert len(mock.refused) <= 7  # each is met once, not at each call


@pytest.fixture
async def client_of(reach):
    made = []

    def connect(name, mock, **settings):
        reach(name, mock)
        made.append(Client(servers.model(moot.Settings(model=name, **settings), "referee")))
        return made[-1]

    yield connect
    for client in made:
        await client.close()


FILTERS = [CLAUDE, "google:gemini-2.5-pro", "azure:ours", f"bedrock:{HAIKU}"]


@pytest.mark.parametrize("name", [*FILTERS, "openrouter:anthropic/claude-haiku-4.5"])
async def test_each_providers_filter_is_told_from_an_outage(name, client_of):
    with Mock(NAMED[name][0]) as mock:
        mock.banned = "massacre"
        reply = await client_of(name, mock).complete("Judge.", "The massacre ended.", 1)
    assert reply.finish_reason == "content_filter"


@pytest.mark.parametrize("name", [*FILTERS[:3], "openai:gpt-4.1", "mistral:mistral-small-latest"])
async def test_a_wrong_key_is_blamed_on_its_variable(name, client_of):
    with Mock(NAMED[name][0]) as mock:
        client = client_of(name, mock, referee_model_key="mistyped")
        variable = PROVIDERS[client.endpoint.provider].keys[0]
        with pytest.raises(Outage, match=f"refused the key. Check {variable}"):
            await client.complete("Judge.", "Is tin a metal?", 1)


@pytest.mark.parametrize(
    ("name", "provider", "tokens"),
    [
        (CLAUDE, mocks.anthropic, 200_000),
        ("google:gemini-of-tomorrow", mocks.google, mocks.CONTEXT),
        ("mistral:of-tomorrow", mocks.mistral, mocks.CONTEXT),
        ("ollama:llama3:8b", mocks.ollama, mocks.CONTEXT),
        ("azure:ours", mocks.azure, 32_000),
    ],
)
async def test_the_context_is_the_models_own_unless_set(name, provider, tokens, client_of):
    with Mock(provider) as mock:
        assert await client_of(name, mock).context_tokens() == tokens
        assert await client_of(name, mock, context_tokens=9000).context_tokens() == 9000


async def test_an_azure_version_selects_the_deployments_api(client_of, monkeypatch):
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    with Mock(mocks.azure) as mock:
        assert (await client_of("azure:ours", mock).complete("Judge.", "Is tin hard?", 1)).text
    assert mock.seen[-1].query == {"api-version": ["2024-10-21"]}


async def test_the_doctor_says_what_a_hosted_model_does(client_of):
    with Mock(mocks.openai) as mock:
        replies = {"word": {"word": "moot"}, "colours": {"colours": ["red", "tan", "teal"]}}
        mock.script["*"] = lambda r: replies.get(next(iter(r.fields), None))
        said = await probe(client_of("openai:gpt-5", mock), has_prices=False)
    assert said.split("; ")[1:] == [
        "enforces schemas",
        "always reasons, which takes time and tokens",
        "gives no log-probabilities, so rulings are coarser",
        "caches prefixes",
        "takes 400,000 tokens",
        "has a published price",
    ]


def test_a_key_goes_only_to_the_provider_that_it_was_set_for(monkeypatch):
    def keys(**given):
        settings = moot.Settings(skeptic_model="mistral:large", model_key="shared", **given)
        return [servers.given(settings, role).key for role in ("referee", "skeptic")]

    assert keys(model=CLAUDE) == ["shared", None]
    assert keys(model=CLAUDE, skeptic_model_key="own") == ["shared", "own"]
    monkeypatch.setenv("ANTHROPIC_API_KEY", "anthropic's")
    monkeypatch.setenv("MISTRAL_API_KEY", "mistral's")
    assert keys(model=CLAUDE) == ["anthropic's", "mistral's"]
    assert keys(model=CLAUDE, model_url="http://127.0.0.1:1/v1") == ["shared", "shared"]
    assert servers.given(moot.Settings(), "referee") is None


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("openai:gpt-4.1", "Set OPENAI_API_KEY"),
        ("azure:ours", "Set AZURE_OPENAI_ENDPOINT"),
        ("antropic:claude-haiku-4-5", "one of anthropic, openai"),
    ],
)
def test_a_name_that_cannot_be_reached_says_what_is_missing(name, message):
    with pytest.raises(moot.BadInput, match=message):
        servers.model(moot.Settings(model=name), "referee")


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":8080", "http://127.0.0.1:8080/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://box.example/v1/", "https://box.example/v1"),
    ],
)
def test_ollamas_host_is_read_as_ollama_reads_it(host, url, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert servers.given(moot.Settings(model="Ollama:llama3:8b"), "referee").url == url


async def test_moots_own_server_is_asked_for_one_token_and_nothing_else(model):
    client = Client(Endpoint(model.url, "SmolLM3.gguf", context_tokens=4096, own=True))
    shape = schema(id=[1]).model_json_schema()
    model.script["*"] = Raw("", "length")
    await client.complete("Judge.", "Is tin hard?", 1)
    await client.complete("Judge.", "Pick one.", 20, shape)
    await client.close()
    word, written = (request.body for request in model.requests)
    assert word == {
        "model": "SmolLM3.gguf",
        "messages": [
            {"role": "system", "content": "Judge. /system_override /no_think"},
            {"role": "user", "content": "Is tin hard?"},
        ],
        "max_tokens": 1,
        "temperature": 0,
        "reasoning_effort": "none",
        "chat_template_kwargs": {"enable_thinking": False},
        "logprobs": True,
        "top_logprobs": 20,
    }
    assert (written["max_tokens"], model.requests[1].schema) == (20, shape)


async def test_a_server_without_schemas_is_shown_them_in_the_prompt(model):
    refusal = Raw("This response_format type is unavailable now", status=400)
    model.script["*"] = lambda r: refusal if r.schema else Raw('```json\n{"metal": "TIN"}\n```')
    client, shape = Client(Endpoint(model.url, "any")), schema(metal=["Tin", "Lead"])
    reply = await client.complete("Judge.", "Pick one.", 20, shape.model_json_schema())
    await client.close()
    assert parse(shape, reply).metal == "Tin"
    assert '["Tin", "Lead"]' in model.requests[-1].prompt


async def test_a_refusal_that_nothing_mends_is_quoted_and_changes_no_later_request(model):
    model.script["*"] = Raw(f"The key {KEY} is over its allowance.", status=400)
    client = Client(Endpoint(model.url, "any", KEY))
    before = client.dialect
    with pytest.raises(Outage, match="status 400: The key … is over its allowance"):
        await client.complete("Judge.", "Is tin hard?", 1)
    await client.close()
    assert (len(model.requests), client.dialect) == (2, before)


def test_a_field_that_is_named_like_a_keyword_is_kept():
    shape = {"properties": {"maximum": {"const": 3, "maximum": 3}}}
    assert portable(shape, bounded=False)["properties"] == {
        "maximum": {"enum": [3], "description": '{"maximum": 3}'}
    }


async def test_a_rate_limit_slows_calls_that_run_side_by_side_and_fails_none():
    throttle, under_way, refusals = Throttle(16), 0, 0

    async def two_at_once():
        nonlocal under_way, refusals
        if under_way == 2:
            refusals += 1
            raise Fault(429, wait=0.001)
        under_way += 1
        await asyncio.sleep(0.003)
        under_way -= 1
        return "answered"

    assert set(await asyncio.gather(*(throttle.run(two_at_once) for _ in range(60)))) == {
        "answered"
    }
    assert refusals < 60


@pytest.mark.parametrize(("text", "tries"), [("slow down", 9), ("insufficient_quota", 1)])
async def test_a_limit_that_never_lifts_is_given_up(text, tries):
    sent = []

    async def refused():
        sent.append(text)
        raise Fault(429, text, wait=0.001)

    with pytest.raises(Fault):
        await Throttle(1).run(refused)
    assert len(sent) == tries


def test_a_providers_address_has_its_prices_and_another_server_has_none():
    usage = Usage(prompt_tokens=1_000_000)
    assert price_list.dollars(Endpoint("https://api.openai.com/v1", "gpt-4.1"), usage) == 2
    assert price_list.dollars(Endpoint("https://box.example/v1", "gpt-4.1"), usage) is None


@pytest.mark.parametrize("depth", ["quick", "thorough"])
@pytest.mark.parametrize("protocol", ["triad", "check"])
async def test_a_filter_costs_its_passage_and_not_the_debate(protocol, depth, reach, home, docs):
    with Mock(mocks.azure_without_reasoning) as mock:
        mock.banned = "revenue for parks"
        settings = moot.Settings(home=home, model_url=mock.root + DEPLOYMENT, model_key=KEY)
        settings.context_tokens = mocks.CONTEXT
        async with moot.connect(settings) as session:
            asked = "The bag levy cut litter." if protocol == "check" else QUESTION
            brief = await session.debate(asked, docs=docs, protocol=protocol, depth=depth)
    cited = {anchor.evidence[0].document for anchor in brief.anchors}
    assert brief.status == "complete"
    brief_look = (protocol, depth) == ("check", "quick")
    assert cited == ({"audit.md"} if brief_look else {"audit.md", "shops.md"})
    *notices, warning = brief.warnings
    # A thorough reading is repeated without the passage, so it is not cut short.
    assert ["1 passage" in notice for notice in notices] == [True] * (depth == "quick")
    assert all(words in warning for words in ("content filter", "bank.md", "revenue for parks"))


async def test_each_role_is_priced_by_its_own_model(reach, home, docs):
    with Mock(mocks.anthropic) as claude, Mock(mocks.openai) as gpt:
        reach(CLAUDE, claude)
        reach("openai:gpt-4.1", gpt)
        settings = moot.Settings(home=home, model=CLAUDE, skeptic_model="openai:gpt-4.1")
        async with moot.connect(settings) as session:
            cut = await session.debate(QUESTION, docs=docs, max_cost=0.0001)
            claude.requests.clear()
            brief = await session.debate(QUESTION, docs=docs)
    # Dollars for a million tokens read, read from the cache, and written.
    each = [400 * 1 + 600 * 0.1 + 10 * 5, 400 * 2 + 600 * 0.5 + 10 * 8]
    spent = (len(claude.requests) * each[0] + len(gpt.requests) * each[1]) / 1e6
    assert (brief.cost.amount, brief.cost.currency) == (pytest.approx(spent), "USD")
    assert (brief.verdict, bool(gpt.requests)) == ("contested", True)
    assert (cut.verdict, cut.ended_by) == ("undecided", "the cost budget")
    assert "more than the limit of 0.0001 USD" in cut.warnings[-1]
