"""Where a role's model is."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from moot_graph.errors import MootError


class Outage(MootError):
    """The server cannot be used now. The debate can be resumed once it can."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str | None = None  # None: the only one that the server has
    key: str | None = field(default=None, repr=False)
    context_tokens: int = 4096
    slots: int = 1  # calls that it is sent at once
    scales: tuple[int, ...] = ()  # for each adapter that llama.cpp has loaded, whether to apply it
    base: str | None = None  # the model under an adapter that is served by name
    others: tuple[str, ...] = ()  # the URLs of further servers with the same model and key

    @property
    def pool(self) -> list["Endpoint"]:
        return [replace(self, url=url, others=()) for url in (self.url, *self.others)]

    @property
    def shown(self) -> str:
        """The URL without any password in it."""
        parts = urlsplit(self.url)
        return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()
