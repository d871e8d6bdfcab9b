"""Writes a backup for every later release to open, from fictional documents and a scripted model.

python tools/keep_backup.py tests/backups/NAME.zip DOCS

DOCS is a folder to create. Its path is stored in the backup.
"""

import json
import sys
import tempfile
from pathlib import Path

import moot
from moot.blocking import run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from dossier import DOSSIER, QUESTION, write_documents
from scripted import Raw, ScriptedServer

KEPT = {"question", "status", "verdict", "recommendation", "evidence_base", "unknown"}
OLD = {"old.md": ("Board", "2012", "The bag levy failed: plastic litter rose by 15%.")}
EDITED = {"shops.md": ("Retail Federation", "2026", "The bag levy is a burden of 3% on shops.")}


async def fill(session: moot.Session, model: ScriptedServer, backup: Path, docs: Path) -> None:
    await session.ingest(write_documents(docs, DOSSIER | OLD), "dossier")
    model.script["case"] = lambda request: "Contradict" if "Contradict" in request.prompt else None
    briefs = [await session.debate(QUESTION, collection="dossier")]
    briefs.append(await session.check("The bag levy cut plastic litter.", collection="dossier"))
    await session.ingest(write_documents(docs, EDITED), "dossier")
    await session.retract("old.md", reason="Withdrawn by its authors.")
    briefs.append(await session.refresh(briefs[0].id))
    model.script["bearing"] = Raw(status=401)
    halted = await session.debate("Should the city repeal its bag levy?", collection="dossier")
    await session.backup(backup)
    kept = {brief.id: brief.model_dump(mode="json", include=KEPT) for brief in briefs}
    backup.with_suffix(".json").write_text(json.dumps(kept | {halted.id: None}, indent=2) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, ScriptedServer() as server:
        settings = moot.Settings(home=home, model_url=server.url, model="scripted")
        try:
            run(lambda session: fill(session, server, *map(Path, sys.argv[1:])), settings)
        finally:
            moot.down(settings)
