"""Which Neo4j and which model the settings mean: the user's own, or those that moot runs."""

from moot.settings import Settings
from moot_graph.errors import BadInput
from moot_graph.managed import server as neo4j_server
from moot_graph.managed.server import Address
from moot_orchestrator.endpoint import Endpoint
from moot_orchestrator.local import server as model_server
from moot_orchestrator.local import weights

SLOTS = 4


def neo4j(settings: Settings) -> Address:
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value()
        return Address(settings.neo4j_uri, settings.neo4j_user, password)
    return neo4j_server.start(settings.home, settings.cache, settings.maven_url)


def model(settings: Settings, role: str) -> Endpoint:
    url, name, key = settings.server_for(role)
    adapters = dict(sorted(settings.adapters.items()))
    scales = () if url else tuple(int(own == role) for own in adapters)
    if url and role in adapters:
        raise BadInput(
            f"Your own server must load the adapter. Name it in MOOT_{role.upper()}_MODEL."
        )
    base = settings.model if url == settings.server_for("")[0] else None
    if url is None:
        if name:
            raise BadInput(f"Model {name} has no server. Set MOOT_MODEL_URL too, or unset it.")
        file = settings.model_file or weights.obtain(weights.SMOLLM3, settings.cache)
        if not file.is_file():
            raise BadInput(f"{file} is not a file. Set MOOT_MODEL_FILE to a GGUF model.")
        for folder in adapters.values():
            if not (folder / model_server.ADAPTER).is_file():
                raise BadInput(f"{folder} holds no adapter. Name one that `moot tune train` wrote.")
        url, key = model_server.start(
            settings.home, file, settings.context_tokens, list(adapters.values())
        )
        name = file.name
    return Endpoint(url, name, key, settings.context_tokens, slots(settings, role), scales, base)


def slots(settings: Settings, role: str) -> int:
    # On the local CPU, a second call at once is no faster, and reads the shared prefix again.
    return settings.model_slots or (SLOTS if settings.server_for(role)[0] else 1)


def down(settings: Settings | None = None) -> list[str]:
    """Stop the servers that moot runs for this home, and name those that were up."""
    home = (settings or Settings.load()).home
    daemons = (model_server.daemon(home), neo4j_server.daemon(home))
    return [daemon.name for daemon in daemons if daemon.stop()]
