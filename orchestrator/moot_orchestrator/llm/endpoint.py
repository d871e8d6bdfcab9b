"""Where a role's model is."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from moot_graph.errors import MootError
from moot_orchestrator.llm.providers import PROVIDERS

# Tokens of context, where nothing states them.
LOCAL_CONTEXT, HOSTED_CONTEXT = 4096, 32_000
REPLY_SECONDS = 600


class Outage(MootError):
    """The server cannot be used now. The debate can be resumed once it can."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str | None = None  # None: the only one that the server has
    key: str | None = field(default=None, repr=False)
    context_tokens: int | None = None  # None: the model's own
    slots: int = 1  # calls that it is sent at once
    scales: tuple[int, ...] = ()  # for each adapter that llama.cpp has loaded, whether to apply it
    base: str | None = None  # the model under an adapter that is served by name
    others: tuple[str, ...] = ()  # the URLs of further servers with the same model and key
    provider: str | None = None  # None: a server that speaks the OpenAI protocol
    own: bool = False  # moot runs it
    timeout: float = REPLY_SECONDS  # for which a reply is awaited

    @property
    def pool(self) -> list["Endpoint"]:
        return [replace(self, url=url, others=()) for url in (self.url, *self.others)]

    @property
    def shown(self) -> str:
        """The URL without any password in it."""
        parts = urlsplit(self.url)
        return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()

    @property
    def title(self) -> str:
        who = PROVIDERS[self.provider].title if self.provider else "The model server"
        return f"{who} at {self.shown}" if self.url else who

    @property
    def is_hosted(self) -> bool:
        return self.provider not in (None, "ollama")

    @property
    def is_loopback(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def is_free(self) -> bool:
        cloud = urlsplit(self.url).hostname == "ollama.com" or (self.model or "").endswith("cloud")
        return self.own or (self.provider == "ollama" and not cloud)

    @property
    def assumed_context(self) -> int:
        return HOSTED_CONTEXT if self.is_hosted else LOCAL_CONTEXT
