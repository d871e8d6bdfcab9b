"""Every protocol by its name: the built-in ones, and those of installed packages."""

from importlib.metadata import entry_points

from moot_orchestrator.history import old_debates
from moot_orchestrator.protocol import Protocol
from moot_orchestrator.protocols import check, council, panel, reopening, review, triad

_GIVEN: dict[str, Protocol] = {
    module.__name__.rpartition(".")[2]: module.PROTOCOL
    for module in (triad, check, council, panel, review)
} | {entry.name: entry.load() for entry in entry_points(group="moot.protocols")}
PROTOCOLS = {name: old_debates.guarded(reopening.reopenable(one)) for name, one in _GIVEN.items()}
