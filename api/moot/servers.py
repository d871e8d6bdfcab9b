"""Which Neo4j and which model the settings mean: the user's own, or those that moot runs."""

from dataclasses import replace

from moot.settings import ROLES, Settings
from moot_graph.errors import BadInput
from moot_graph.managed import neo4j_server as neo4j_server
from moot_graph.managed.neo4j_server import Address
from moot_graph.moves import Usage
from moot_orchestrator.llm import price_list, providers
from moot_orchestrator.llm.endpoint import LOCAL_CONTEXT, Endpoint
from moot_orchestrator.llm.local import server as model_server
from moot_orchestrator.llm.local import vllm_server, weights

SLOTS, OLLAMA_SLOTS = 12, 4  # Ollama answers one or a few at a time, while the others wait


def neo4j(settings: Settings) -> Address:
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value()
        return Address(settings.neo4j_uri, settings.neo4j_user, password)
    return neo4j_server.start(settings.home, settings.cache, settings.maven_url)


def model(settings: Settings, role: str) -> Endpoint:
    """Starts moot's own server, if that is the role's."""
    if endpoint := given(settings, role):
        provider = providers.PROVIDERS.get(endpoint.provider or "")
        if provider and provider.needs_key and not endpoint.key:
            raise BadInput(f"{provider.title} has no key. Set {provider.keys[0]}.")
        return endpoint
    adapters = dict(sorted(settings.adapters.items()))
    for folder in adapters.values():
        if not (folder / model_server.ADAPTER).is_file():
            raise BadInput(f"{folder} holds no adapter. Name one that `moot tune train` wrote.")
    if settings.model_engine == "vllm":
        return _vllm(settings, role)
    name = settings.server_for(role)[1]
    if not (release := weights.named(name)):
        raise BadInput(
            f"Model {name} has no server. Set MOOT_MODEL_URL too, or write PROVIDER:MODEL with "
            f"one of {', '.join(providers.PROVIDERS)}. "
            f"moot itself runs {weights.SMOLLM3.name} and {weights.LARGER.name}."
        )
    if name != settings.model or (name and settings.model_file):
        raise BadInput(
            "moot itself runs one model. Name it in MOOT_MODEL or MOOT_MODEL_FILE alone."
        )
    file = settings.model_file or weights.obtain(release, settings.cache)
    if not file.is_file():
        raise BadInput(f"{file} is not a file. Set MOOT_MODEL_FILE to a GGUF model.")
    context, folders = _context(settings), list(adapters.values())
    url, key = model_server.llama(
        settings.home, settings.cache, file, context, folders, settings.gpu
    )
    scales = tuple(int(own == role) for own in adapters)
    return replace(
        _endpoint(settings, role, url, file.name, key),
        context_tokens=context,
        scales=scales,
        own=True,
    )


def planned(settings: Settings, role: str) -> Endpoint | None:
    """What moot would run for a role, found without a download or a start. It has no URL."""
    if not is_own(settings, role):
        return None
    name = settings.model_file.name if settings.model_file else settings.model
    return Endpoint("", name or weights.SMOLLM3.name, context_tokens=_context(settings), own=True)


def _context(settings: Settings) -> int:
    release = weights.named(settings.model)
    return settings.context_tokens or (release.context_tokens if release else LOCAL_CONTEXT)


def given(settings: Settings, role: str) -> Endpoint | None:
    """The server or provider that the user names. With a URL, no model's name is a provider's."""
    if is_own(settings, role):
        return None
    if role in settings.adapters:
        raise BadInput(
            f"Your own server must load the adapter. Name it in MOOT_{role.upper()}_MODEL."
        )
    url, name, key = settings.server_for(role)
    if not url and (named := providers.named(name)):
        provider, name = named
        key = _key(settings, role, provider)
        return replace(
            _endpoint(settings, role, providers.address(provider), name, key), provider=provider
        )
    endpoint = _endpoint(settings, role, str(url), name, key)
    if url not in settings.pool[:1]:
        return endpoint
    return replace(endpoint, base=settings.model, others=settings.pool[1:])


def _endpoint(
    settings: Settings, role: str, url: str, name: str | None, key: str | None
) -> Endpoint:
    context, at_once = settings.context_tokens, slots(settings, role)
    return Endpoint(url, name, key, context, at_once, timeout=settings.model_timeout)


def is_own(settings: Settings, role: str) -> bool:
    url, name, _ = settings.server_for(role)
    return not (url or providers.named(name))


def _key(settings: Settings, role: str, provider: str) -> str | None:
    """MOOT_MODEL_KEY is only for the provider in MOOT_MODEL, and may be left from another."""
    if own := getattr(settings, f"{role}_model_key", None):
        return str(own.get_secret_value())
    is_shared = (providers.named(settings.model) or ("",))[0] == provider
    shared = settings.model_key.get_secret_value() if is_shared and settings.model_key else None
    return providers.PROVIDERS[provider].key or shared


def check_prices(settings: Settings) -> None:
    """Refuses a limit of cost that could not be kept."""
    for role in () if settings.prices.model_fields_set else (*ROLES, "persona"):
        endpoint = given(settings, role)
        if endpoint and price_list.dollars(endpoint, Usage()) is None:
            raise BadInput(
                f"No price is known for {endpoint.model or endpoint.shown}, so --max-cost cannot "
                "be kept. Set MOOT_PRICES__PROMPT and MOOT_PRICES__COMPLETION, for a million "
                "tokens, or use --max-prompt-tokens."
            )


def _vllm(settings: Settings, role: str) -> Endpoint:
    if settings.model_file or settings.server_for(role)[1] != settings.model:
        raise BadInput("moot's own vLLM serves one model. Name it in MOOT_MODEL alone.")
    name = settings.model or weights.SMOLLM3.repository
    adapters = {str(own): folder for own, folder in sorted(settings.adapters.items())}
    context = _context(settings)
    arguments = vllm_server.arguments(name, context, adapters)
    url, key = model_server.vllm(
        settings.home, settings.cache, [*arguments, *settings.vllm_arguments]
    )
    served = role if role in adapters else name
    return replace(
        _endpoint(settings, role, url, served, key), context_tokens=context, base=name, own=True
    )


def slots(settings: Settings, role: str) -> int:
    """Calls that one server is sent at once."""
    # On the local CPU, a second call at once is no faster, and reads the shared prefix again.
    own = vllm_server.SEQUENCES if settings.model_engine == "vllm" else 1
    url, name, _ = settings.server_for(role)
    is_ollama = not url and (providers.named(name) or ("",))[0] == "ollama"
    outside = OLLAMA_SLOTS if is_ollama else SLOTS
    return settings.model_slots or (own if is_own(settings, role) else outside)


def capacity(settings: Settings) -> int:
    """Debates that keep every server busy."""
    pooled = settings.server_for("referee")[0] in settings.pool
    return slots(settings, "referee") * (len(settings.pool) if pooled else 1)


def down(settings: Settings | None = None) -> list[str]:
    """Stop the servers that moot runs for this home, and name those that were up."""
    home = (settings or Settings.load()).home
    daemons = (model_server.daemon(home), neo4j_server.daemon(home))
    return [daemon.name for daemon in daemons if daemon.stop()]
