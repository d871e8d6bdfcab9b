"""The providers that a model's name may start with, and the variables that each reads."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from moot_graph.errors import BadInput

OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Provider:
    title: str
    keys: tuple[str, ...]  # variables, of which the first that is set counts
    addresses: tuple[str, ...]
    url: str = ""  # where none of `addresses` is set
    needs_key: bool = True

    @property
    def key(self) -> str | None:
        return _variable(self.keys)

    @property
    def address(self) -> str:
        return _variable(self.addresses) or self.url


PROVIDERS = {
    "anthropic": Provider(
        "Anthropic", ("ANTHROPIC_API_KEY",), ("ANTHROPIC_BASE_URL",), "https://api.anthropic.com"
    ),
    "openai": Provider(
        "OpenAI", ("OPENAI_API_KEY",), ("OPENAI_BASE_URL",), "https://api.openai.com/v1"
    ),
    "google": Provider(
        "Google",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        ("GOOGLE_GEMINI_BASE_URL",),
        "https://generativelanguage.googleapis.com",
    ),
    "mistral": Provider(
        "Mistral", ("MISTRAL_API_KEY",), ("MISTRAL_BASE_URL",), "https://api.mistral.ai"
    ),
    "openrouter": Provider(
        "OpenRouter",
        ("OPENROUTER_API_KEY",),
        ("OPENROUTER_BASE_URL",),
        "https://openrouter.ai/api/v1",
    ),
    "azure": Provider("Azure", ("AZURE_OPENAI_API_KEY",), ("AZURE_OPENAI_ENDPOINT",)),
    # AWS's library finds the region's address, and credentials other than this key.
    "bedrock": Provider(
        "Bedrock",
        ("AWS_BEARER_TOKEN_BEDROCK",),
        ("AWS_ENDPOINT_URL_BEDROCK_RUNTIME",),
        needs_key=False,
    ),
    "ollama": Provider(
        "Ollama", ("OLLAMA_API_KEY",), ("OLLAMA_BASE_URL", "OLLAMA_HOST"), "127.0.0.1", False
    ),
}


def named(model: str | None) -> tuple[str, str] | None:
    """The provider and its model, for a name such as `anthropic:claude-haiku-4-5`."""
    provider, _, name = (part.strip() for part in (model or "").partition(":"))
    return (provider.lower(), name) if name and provider.lower() in PROVIDERS else None


def address(provider: str) -> str:
    known = PROVIDERS[provider]
    url = known.address
    if provider == "ollama":
        # OLLAMA_HOST may be a bare host, or the address on which the server listens.
        if "://" not in url:
            parts = urlsplit(f"http://{'127.0.0.1' * url.startswith(':')}{url}")
            has_port = ":" in parts.netloc.rpartition("]")[2]
            url = parts._replace(netloc=parts.netloc + f":{OLLAMA_PORT}" * (not has_port)).geturl()
        url = url.replace("//0.0.0.0", "//127.0.0.1").rstrip("/").removesuffix("/v1") + "/v1"
    if (url or provider != "bedrock") and not url.lower().startswith(("http://", "https://")):
        raise BadInput(f"{known.title} has no address. Set {known.addresses[0]} to its URL.")
    return url


def _variable(names: tuple[str, ...]) -> str | None:
    return next(filter(None, (os.environ.get(name, "").strip() for name in names)), None)
