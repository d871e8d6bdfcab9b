"""Settings: arguments first, then `MOOT_*` variables, then `moot.toml`, then defaults."""

import re
import shlex
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    SettingsConfigDict,
    SettingsError,
)

from moot.settings_file import FILE, tables
from moot_graph.errors import BadInput, one_line
from moot_graph.moves import Prices
from moot_graph.moves.rules import Depth, Rules
from moot_graph.moves.setup import Name, Specialist
from moot_graph.quote import Value
from moot_knowledge.mcp_tools.options import Server
from moot_knowledge.outside.options import Outside
from moot_orchestrator.llm.endpoint import REPLY_SECONDS
from moot_orchestrator.webhook import Webhook

Role = Literal["proponent", "skeptic", "referee", "synthesizer", "auditor", "moderator"]
ROLES: tuple[Role, ...] = get_args(Role)
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


def _listed(value: Any) -> Any:
    """A variable's list, as JSON or with commas or spaces."""
    return re.findall(r"[^\s,\"']+", value.strip("[] ")) if isinstance(value, str) else value


def _words(value: Any) -> Any:
    return shlex.split(value) if isinstance(value, str) else value


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


class Serving(Value, frozen=True):
    workers: int | None = Field(None, ge=1, le=1024)  # None: as many as the model has slots
    queue: int = Field(200, ge=1, le=100_000)
    streams: int = Field(1000, ge=1)
    requests_per_minute: int = Field(6000, ge=1)
    max_upload_mb: int = Field(200, ge=1)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MOOT_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        protected_namespaces=(),
    )

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("moot", False))
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("moot", False))

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr = SecretStr("")
    maven_url: str | None = None
    merge_seconds: float = Field(5, gt=0, le=300)

    temporal_address: str | None = Field(None, pattern=r"^[^/\s]+:\d+$")
    temporal_namespace: str = "default"
    temporal_queue: str = "moot"
    temporal_key: SecretStr | None = None
    temporal_tls: bool | None = None  # None: on with a key

    model_url: HttpUrl | None = None
    model: str | None = None
    model_key: SecretStr | None = None
    model_pool: Annotated[tuple[HttpUrl, ...], NoDecode, BeforeValidator(_listed)] = ()
    model_engine: Annotated[Literal["llama.cpp", "vllm"], BeforeValidator(_lower)] = "llama.cpp"
    vllm_arguments: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_words)] = ()
    model_file: Folder | None = None
    gpu: Annotated[Literal["auto", "off", "cuda", "vulkan"], BeforeValidator(_lower)] = "auto"
    context_tokens: int | None = Field(None, ge=512)  # None: each model's own
    model_slots: int | None = Field(None, ge=1, le=1024)
    model_timeout: float = Field(REPLY_SECONDS, gt=0, le=86_400)
    prompts: Folder | None = None
    adapters: dict[Role, Folder] = Field(default_factory=dict)

    proponent_model_url: HttpUrl | None = None
    proponent_model: str | None = None
    proponent_model_key: SecretStr | None = None
    skeptic_model_url: HttpUrl | None = None
    skeptic_model: str | None = None
    skeptic_model_key: SecretStr | None = None
    referee_model_url: HttpUrl | None = None
    referee_model: str | None = None
    referee_model_key: SecretStr | None = None
    synthesizer_model_url: HttpUrl | None = None
    synthesizer_model: str | None = None
    synthesizer_model_key: SecretStr | None = None
    auditor_model_url: HttpUrl | None = None
    auditor_model: str | None = None
    auditor_model_key: SecretStr | None = None
    moderator_model_url: HttpUrl | None = None
    moderator_model: str | None = None
    moderator_model_key: SecretStr | None = None

    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    embedding_library: bool = False
    focus: float | None = Field(None, ge=-1, le=1)
    encoding: str | None = None

    depth: Annotated[Depth | None, BeforeValidator(_lower)] = None  # None: by the models
    rules: Rules = Rules()
    outside: Outside = Outside()
    prices: Prices = Prices()
    serve: Serving = Serving()

    webhook: Webhook | None = None
    personas: Folder | None = None
    taxonomy: tuple[str, ...] = ()
    mcp: dict[Name, Server] = Field(default_factory=dict)
    specialists: dict[Name, Specialist] = Field(default_factory=dict, max_length=12)

    @property
    def persona_folder(self) -> Path:
        return self.personas or self.home / "personas"

    @property
    def pool(self) -> tuple[str, ...]:
        """The servers of every role that has none of its own."""
        return tuple(dict.fromkeys(str(url) for url in (self.model_url, *self.model_pool) if url))

    @property
    def searches(self) -> tuple[str, ...]:
        return tuple(name for name, server in self.mcp.items() if server.search)

    @classmethod
    def load(cls, **given: Any) -> Self:
        """Also reads `moot.toml`: the home's, and the working directory's as far as trusted."""
        try:
            # Unchecked at first, since a table may be partly in the file and partly in variables.
            chosen = _merged(EnvSettingsSource(cls)(), given)
            home = cls.model_fields["home"].get_default(call_default_factory=True)
            home = Path(chosen.get("home") or home).expanduser()
            return cls(**reduce(_merged, [*tables(home, cls.model_fields), chosen]))
        except ValidationError as error:
            raise invalid(error) from error
        except (SettingsError, TypeError) as error:
            raise BadInput(f"A setting cannot be read: {one_line(error)}. Correct it.") from error

    def server_for(self, role: str) -> tuple[str | None, str | None, str | None]:
        """A role's URL, model and key. A role with its own URL never gets another server's key."""
        url, model, key = (getattr(self, f"{role}_model{s}", None) for s in ("_url", "", "_key"))
        if url is None:
            url = next(iter(self.pool), None)
            model, key = model or self.model, key or self.model_key
        return str(url) if url else None, model, key and key.get_secret_value()


def invalid(error: ValidationError) -> BadInput:
    problem = error.errors()[0]
    name = ".".join(map(str, problem["loc"]))
    unknown = problem["type"] == "extra_forbidden"
    cause = "there is no such setting" if unknown else one_line(problem["msg"]).lower()
    if name == "temporal_address":
        cause = "it must be a host and a port, like localhost:7233"
    return BadInput(f"Setting {name}: {cause}. Correct the option, MOOT_ variable or {FILE}.")


def _merged(lower: dict[str, Any], upper: dict[str, Any]) -> dict[str, Any]:
    merged = dict(lower)
    for name, value in upper.items():
        value = value.model_dump(exclude_unset=True) if isinstance(value, BaseModel) else value
        nested = isinstance(value, dict) and isinstance(lower.get(name), dict)
        merged[name] = _merged(lower[name], value) if nested else value
    return merged
