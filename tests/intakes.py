"""Ingestion up to the database's door: what would be stored, and what would be reported."""

import json

from moot_knowledge.ingestion import folders
from moot_knowledge.ingestion.changes import Changes, Ingested
from moot_knowledge.ingestion.refusals import Refusals


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def taken_in(intake, progress=lambda share: None, refusals=None):
    """Each document's node by its path, with its sentences, and the report."""
    report, nodes = Ingested("c"), {}
    changes = Changes(intake, [], lambda _: [], refusals or Refusals(), report, None)
    for version in changes.versions(progress):
        taken = json.loads(version.node["taken"] or "{}")
        nodes[version.node["path"]] = version.node | {"said": [*version.sentences], "taken": taken}
    return nodes, report


def from_folder(folder, files, named="."):
    return taken_in(folders.intake(written(folder / "given", files) / named))


def about(node):
    return node["title"], node["publisher"], node["date"]
