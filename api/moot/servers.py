"""Which Neo4j and which model the settings mean: the user's own, or those that moot runs."""

from moot.settings import Settings
from moot_graph.errors import BadInput
from moot_graph.managed import neo4j_server as neo4j_server
from moot_graph.managed.neo4j_server import Address
from moot_orchestrator.llm.endpoint import Endpoint
from moot_orchestrator.llm.local import server as model_server
from moot_orchestrator.llm.local import vllm_server, weights

SLOTS = 4


def neo4j(settings: Settings) -> Address:
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value()
        return Address(settings.neo4j_uri, settings.neo4j_user, password)
    return neo4j_server.start(settings.home, settings.cache, settings.maven_url)


def model(settings: Settings, role: str) -> Endpoint:
    url, name, key = settings.server_for(role)
    sizes = (settings.context_tokens, slots(settings, role))
    adapters = dict(sorted(settings.adapters.items()))
    if url:
        if role in adapters:
            raise BadInput(
                f"Your own server must load the adapter. Name it in MOOT_{role.upper()}_MODEL."
            )
        if url not in settings.pool[:1]:
            return Endpoint(url, name, key, *sizes)
        return Endpoint(url, name, key, *sizes, base=settings.model, others=settings.pool[1:])
    for folder in adapters.values():
        if not (folder / model_server.ADAPTER).is_file():
            raise BadInput(f"{folder} holds no adapter. Name one that `moot tune train` wrote.")
    if settings.model_engine == "vllm":
        return _vllm(settings, role)
    if name:
        raise BadInput(f"Model {name} has no server. Set MOOT_MODEL_URL too, or unset it.")
    file = settings.model_file or weights.obtain(weights.SMOLLM3, settings.cache)
    if not file.is_file():
        raise BadInput(f"{file} is not a file. Set MOOT_MODEL_FILE to a GGUF model.")
    url, key = model_server.llama(settings.home, file, sizes[0], list(adapters.values()))
    return Endpoint(url, file.name, key, *sizes, tuple(int(own == role) for own in adapters))


def _vllm(settings: Settings, role: str) -> Endpoint:
    if settings.model_file or settings.server_for(role)[1] != settings.model:
        raise BadInput("moot's own vLLM serves one model. Name it in MOOT_MODEL alone.")
    name = settings.model or weights.SMOLLM3.repository
    adapters = {str(own): folder for own, folder in sorted(settings.adapters.items())}
    arguments = vllm_server.arguments(name, settings.context_tokens, adapters)
    url, key = model_server.vllm(
        settings.home, settings.cache, [*arguments, *settings.vllm_arguments]
    )
    served = role if role in adapters else name
    return Endpoint(url, served, key, settings.context_tokens, slots(settings, role), base=name)


def slots(settings: Settings, role: str) -> int:
    """Calls that one server is sent at once."""
    # On the local CPU, a second call at once is no faster, and reads the shared prefix again.
    own = vllm_server.SEQUENCES if settings.model_engine == "vllm" else 1
    return settings.model_slots or (SLOTS if settings.server_for(role)[0] else own)


def capacity(settings: Settings) -> int:
    """Debates that keep every server busy."""
    pooled = settings.server_for("referee")[0] in settings.pool
    return slots(settings, "referee") * (len(settings.pool) if pooled else 1)


def down(settings: Settings | None = None) -> list[str]:
    """Stop the servers that moot runs for this home, and name those that were up."""
    home = (settings or Settings.load()).home
    daemons = (model_server.daemon(home), neo4j_server.daemon(home))
    return [daemon.name for daemon in daemons if daemon.stop()]
