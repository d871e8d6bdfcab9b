"""Marks the quotes of a stored brief whose document has since changed or gone."""

from collections.abc import Iterator
from typing import Any

from moot_graph.storage.store import Store
from moot_orchestrator.report.brief import Brief


async def marked(store: Store, collections: list[str], brief: Brief) -> Brief:
    data = brief.model_dump()
    cited = [
        (
            evidence,
            {"document": evidence["document"], "version": evidence["fingerprint"].split("@")[1]},
        )
        for evidence in _evidence(data)
    ]
    versions = [version for _, version in cited]
    gone = await store.read("documents/superseded", collections=collections, cited=versions)
    for evidence, version in cited:
        evidence["superseded"] = version in gone
    return Brief.model_validate(data) if gone else brief


def _evidence(part: Any) -> Iterator[dict[str, Any]]:
    """Wherever it is in the brief: under an anchor, a rejected claim or an objection."""
    if isinstance(part, dict) and "fingerprint" in part:
        yield part
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _evidence(inner)
