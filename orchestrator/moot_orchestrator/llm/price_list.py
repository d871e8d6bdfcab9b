"""Published prices and context sizes: those that genai-prices ships with. None is downloaded."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from moot_graph.moves import Prices, Usage
from moot_orchestrator.llm.endpoint import Endpoint

if TYPE_CHECKING:
    from genai_prices.types import PriceCalculation

SAMPLE = 10_000  # tokens: some models charge more for a very long prompt


def dollars(endpoint: Endpoint, usage: Usage, answered: str | None = None) -> float | None:
    """`answered` is the model that the reply names, which a deployment's name does not tell."""
    if endpoint.is_free:
        return 0
    found = _look_up(endpoint, answered, usage) or _look_up(endpoint, endpoint.model, usage)
    return float(found.total_price) if found else None


def dearest(endpoints: Iterable[Endpoint]) -> Prices | None:
    """The highest price of each kind of token, if every model's are known."""
    samples = {
        "prompt": Usage(prompt_tokens=SAMPLE),
        "cached": Usage(prompt_tokens=SAMPLE, cached_tokens=SAMPLE),
        "completion": Usage(completion_tokens=SAMPLE),
    }
    prices = dict.fromkeys(samples, 0.0)
    for endpoint in endpoints:
        for kind, usage in samples.items():
            if (amount := dollars(endpoint, usage)) is None:
                return None
            prices[kind] = max(prices[kind], round(amount * 1e6 / SAMPLE, 6))
    return Prices.model_validate(prices)


def context_tokens(endpoint: Endpoint) -> int | None:
    found = _look_up(endpoint, endpoint.model, Usage())
    return found.model.context_window if found else None


def _look_up(endpoint: Endpoint, model: str | None, usage: Usage) -> "PriceCalculation | None":
    if not model or not (endpoint.is_hosted or endpoint.url.startswith("https:")):
        return None
    import genai_prices  # its table takes half a second to load

    counts = genai_prices.Usage(
        input_tokens=usage.prompt_tokens,
        cache_read_tokens=usage.cached_tokens,
        output_tokens=usage.completion_tokens,
    )
    with suppress(LookupError, ValueError):
        if endpoint.provider:
            return genai_prices.calc_price(counts, model, provider_id=endpoint.provider)
        return genai_prices.calc_price(counts, model, provider_api_url=endpoint.url)
    return None
