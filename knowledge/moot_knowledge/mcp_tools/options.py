"""An MCP server as `moot.toml` gives it."""

from pathlib import Path
from typing import Self

from pydantic import Field, HttpUrl, SecretStr, model_validator

from moot_graph.quote import Value

COLLECTION = "mcp"  # holds the tools' results, each in reach of its own debate alone


class Server(Value, frozen=True):
    command: tuple[str, ...] = ()
    env: dict[str, SecretStr] = Field(default_factory=dict)
    cwd: Path | None = None
    url: HttpUrl | None = None
    token: SecretStr | None = None
    search: str | None = None  # the tool that other protocols call with their question
    search_argument: str = "query"
    read_only: tuple[str, ...] = ()  # tools that only read, though the server does not say so
    tier: int | None = Field(None, ge=1)
    timeout_seconds: float = Field(60, gt=0, le=1200)
    max_bytes: int = Field(1_000_000, ge=100, le=4_000_000)

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        return self
