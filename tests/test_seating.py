"""The depth that the models allow, and their limits."""

import threading
from functools import partial

import pytest

import moot
from moot import servers
from moot_graph.moves import Prices
from moot_orchestrator.llm import price_list, seating, throttle
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.dialect import Dialect
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.model_size import parameters
from moot_orchestrator.llm.pool import Models
from moot_orchestrator.llm.templates import Prompts
from provider_mocks import Mock
from scripted import ScriptedServer


@pytest.fixture
async def seated(monkeypatch):
    """Gives the sitting for some settings. To start moot's own model is a failure."""
    monkeypatch.setattr(throttle, "FIRST_WAIT", 0)
    made = []

    async def sitting(asked=None, **given):
        settings = moot.Settings(**given)

        async def locate(role):
            return servers.given(settings, role) or pytest.fail("It started the local model.")

        made.append(Models(locate, Prompts(), partial(servers.planned, settings)))
        return await seating.sitting(made[-1], asked, None)

    yield sitting
    for models in made:
        await models.close()


@pytest.mark.parametrize(
    ("name", "billions"),
    [
        ("SmolLM3-3B-Q4_K_M.gguf", 3),
        ("ollama:llama3.1:8b", 8),
        ("Qwen/Qwen2.5-7B-Instruct-1M", 7),
        ("Qwen3-30B-A3B", 30),
        ("mixtral-8x7b-32768", 56),
        ("gemma-3n-E4B-it", 4),
        ("smollm2:135m", 0.135),
        ("meta.llama3-1-70b-instruct-v1:0", 70),
        ("claude-sonnet-4-5[1m]", 0),
        ("Phi-4-4bit", 0),
        ("ft:gpt-4.1:acme::a7b", 0),
    ],
)
def test_a_name_states_a_size_or_none(name, billions):
    assert (parameters(name) or 0) == pytest.approx(billions * 1e9)


@pytest.mark.parametrize(
    ("name", "context", "depth"),
    [
        ("house-model", 32_000, "thorough"),
        ("gemma-3-12b", 128_000, "thorough"),
        ("house-model", 31_999, "quick"),
        ("house-model", None, "quick"),
        ("llama-3.2-3b", 128_000, "quick"),
    ],
)
async def test_the_default_depth_needs_room_and_a_large_model(seated, model, name, context, depth):
    model.models, model.context = [name], context
    sitting = await seated(model_url=model.url)
    assert (sitting.depth, sitting.context_tokens) == (depth, context or 4096)
    assert (set(sitting.models.values()), sitting.prices, model.requests) == ({name}, None, [])


async def test_what_a_server_states_of_its_size_comes_before_the_name(seated):
    with Mock(None) as mock:
        mock.models = ["house-70b.gguf"]
        mock.stated = {"owned_by": "llamacpp", "meta": {"n_params": 3_075_098_624}}
        assert (await seated(model_url=mock.url, model="any")).depth == "quick"
        mock.stated["meta"]["n_params"] *= 10
        assert (await seated(model_url=mock.url, model="any")).depth == "thorough"


async def test_moots_own_model_is_small_and_is_not_started(seated, model):
    model.context = 128_000
    assert (await seated()).prices == Prices(cached=0)
    assert (await seated(context_tokens=65_536)).depth == "quick"
    assert (await seated(referee_model_url=model.url)).depth == "quick"
    assert (await seated("thorough", context_tokens=16_000)).depth == "thorough"
    large = await seated(model_engine="vllm", model="Qwen/Qwen3-32B", context_tokens=32_768)
    assert large.depth == (await seated(model="Qwen3-14B")).depth == "thorough"
    with pytest.raises(moot.BadInput, match=r"needs 12,000 tokens .* 4,096 of SmolLM3"):
        await seated("thorough")


async def test_a_server_that_is_down_is_not_taken_for_a_small_model(seated, model):
    with ScriptedServer() as gone:
        model.context = 128_000
    with pytest.raises(Outage, match="unreachable"):
        await seated(model_url=gone.url, model="scripted")
    pooled = await seated(model_url=gone.url, model_pool=[model.url], model="scripted")
    assert pooled.depth == "thorough"


def test_prices_are_the_dearest_models_or_none():
    claude = Endpoint("", "claude-haiku-4-5", provider="anthropic")
    gpt = Endpoint("https://api.openai.com/v1", "gpt-4.1")
    assert price_list.dearest([claude, gpt]) == Prices(prompt=2, cached=0.5, completion=8)
    assert price_list.dearest([claude, Endpoint("https://box.example/v1", "ours")]) is None


@pytest.mark.parametrize(
    ("refusal", "ceiling"),
    [
        ("max_tokens: 8256 > 8192, which is the maximum for claude-3-5-haiku-20241022", 8191),
        ("max_tokens is too large: 8256. gpt-4-1106-preview writes at most 4096.", 4095),
        ("The maximum tokens you requested exceeds the model limit of 5120.", 5119),
        ("maxOutputTokens is 8256, but the range is 1 (inclusive) to 8193 (exclusive).", 8192),
        ("max_tokens is too large: the context is 12000, and you sent 6000 tokens.", None),
    ],
)
def test_a_refusal_tells_how_much_a_model_writes(refusal, ceiling):
    assert Dialect().after(400, refusal, 8256).ceiling == ceiling


async def test_a_slow_reply_is_blamed_on_the_timeout(model, monkeypatch):
    monkeypatch.setattr(throttle, "RETRIES", 0)
    late = threading.Event()
    model.script["*"] = lambda _: late.wait() and "Yes"
    settings = moot.Settings(model_url=model.url, model="any", model_timeout=0.05)
    client = Client(servers.given(settings, "referee"))
    with pytest.raises(Outage, match=r"no reply within 0\.05 seconds\. Raise MOOT_MODEL_TIMEOUT"):
        await client.complete("Judge.", "Is tin hard?", 1)
    late.set()
    await client.close()
