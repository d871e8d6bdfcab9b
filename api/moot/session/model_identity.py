"""What tells a role's model from every other, so that no stored reply is taken for another's."""

import json
from contextlib import suppress
from pathlib import Path

from moot import servers
from moot.settings import Settings
from moot_orchestrator.llm.endpoint import Outage
from moot_orchestrator.llm.local.server import ADAPTER
from moot_orchestrator.llm.pool import Models


async def identify(settings: Settings, models: Models, role: str) -> str:
    """It starts no server. One whose model is not named is asked which it serves."""
    name = settings.server_for(role)[1]
    if endpoint := servers.given(settings, role):
        return json.dumps([endpoint.url, name or await _served(models, role)])
    adapters = [folder / ADAPTER for own, folder in settings.adapters.items() if own == role]
    files = [_stamp(file) for file in (settings.model_file, *adapters) if file]
    return json.dumps([settings.model_engine, name, files])


async def _served(models: Models, role: str) -> str:
    *others, last = await models.clients(role)
    for client in others:
        with suppress(Outage):
            return await client.model()
    return await last.model()


def _stamp(file: Path) -> list[object]:
    """Weights are too large to hash at each step."""
    found = file.stat() if file.exists() else None
    return [str(file), found and (found.st_size, found.st_mtime_ns)]
