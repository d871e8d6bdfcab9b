"""Writes a backup for every later release to open, from fictional documents and a scripted model.

python tools/keep_backup.py tests/backups/NAME.zip FOLDER

FOLDER is created, for the documents and a home. Its path is stored in the backup.
"""

import io
import json
import os
import shutil
import sys
from datetime import date
from pathlib import Path

import moot
from moot.blocking import run
from moot.session.objections import open_challenge
from moot.settings_file import SettingsFile

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import scripted_thorough as says
import test_council as council
import test_objections as objections
import test_outside_debate as outside
import test_review as review
from dossier import DOSSIER, QUESTION, document, write_documents
from outside_servers import Clock, OpenAlex, Paper
from scripted import Raw, ScriptedServer

KEPT = {"question", "status", "verdict", "recommendation", "evidence_base", "unknown"}
KEPT |= {"answer", "certainty", "choice", "issues", "coverage"}
OLD = {"old.md": ("Board", "2012", "The bag levy failed: plastic litter rose by 15%.")}
EDITED = {"shops.md": ("Retail Federation", "2026", "The bag levy is a burden of 3% on shops.")}
PAPERS = [Paper(outside.DOI), Paper("10.5555/recount", abstract=outside.DENIAL, cites=outside.DOI)]


async def triads(session: moot.Session, model: ScriptedServer, docs: Path) -> list[moot.Brief]:
    await session.ingest(write_documents(docs, DOSSIER | OLD), "dossier")
    model.script = {
        "examine": says.objecting("rose", "contradiction", "Why did a later count differ?", "40%"),
        "respond": says.responding("narrow", "Plastic litter once rose by 15%."),
        "rule": says.ruling("caveat"),
    }
    briefs = [await session.debate(QUESTION, collection="dossier")]
    model.script = {}
    briefs.append(await session.check("The bag levy cut plastic litter.", collection="dossier"))
    for given in ({"depth": "quick"}, {"options": ["A bag levy", "A deposit"]}):
        briefs.append(await session.debate(QUESTION, collection="dossier", **given))
    await session.ingest(write_documents(docs, EDITED), "dossier")
    await session.retract("old.md", reason="Withdrawn by its authors.")
    return [*briefs, await session.refresh(briefs[0].id)]


async def corrected(session: moot.Session, model: ScriptedServer, docs: Path) -> list[moot.Brief]:
    model.script = dict(objections.RECOUNT)
    await session.ingest(write_documents(docs, {"audit.md": DOSSIER["audit.md"]}), "audit")
    old = await session.debate(QUESTION, collection="audit", rounds=2)
    await session.label(old.id, ["usable"], "first")
    await session.answer(old.id, [old.anchors[0].id], "Adopt it.")
    attached = "recount.md", io.BytesIO(document("Audit Office", "2026-05", objections.CORRECTION))
    opened = await open_challenge(session, old.id, "a1", "Withdrawn.", attached=attached, by=None)
    return [old, await session.resume(opened.id)]


async def traced(session: moot.Session, model: ScriptedServer, docs: Path) -> list[moot.Brief]:
    model.script = dict(outside.DISPUTED)
    await session.ingest(write_documents(docs, outside.AUDIT), "traced")
    return [await session.debate(QUESTION, collection="traced", rounds=2)]


async def protocols(session: moot.Session, model: ScriptedServer, docs: Path) -> list[moot.Brief]:
    model.script = {}
    panel = await session.debate(QUESTION, collection="dossier", protocol="panel", rounds=1)
    model.script = {"*": review.careful}
    reviewed = await session.debate(review.WHY, protocol="review")
    model.script = {"*": council.careful}
    await session.ingest(shutil.copytree(council.EXAMPLE / "escalated", docs), "motor")
    given = {"collection": "motor", "protocol": "council", "as_of": date(2026, 12, 1)}
    waiting = await session.debate(council.QUESTION, **given)
    ruled = await session.rule(waiting.id, approve=False, by="Duty engineer", reason="Retest it.")
    return [panel, reviewed, ruled]


async def fill(session: moot.Session, model: ScriptedServer, backup: Path, docs: Path) -> None:
    briefs = []
    for part in (triads, corrected, traced, protocols):
        briefs += await part(session, model, docs / part.__name__)
    model.script = {"rule": Raw(status=401)}
    halted = await session.debate("Should the city repeal its bag levy?", collection="dossier")
    await session.backup(backup)
    kept = {brief.id: brief.model_dump(mode="json", include=KEPT) for brief in briefs}
    backup.with_suffix(".json").write_text(json.dumps(kept | {halted.id: None}, indent=2) + "\n")


if __name__ == "__main__":
    target, folder = (Path(given).resolve() for given in sys.argv[1:])
    os.chdir(review.EXAMPLE)  # for the review's servers
    with ScriptedServer() as server, OpenAlex(Clock(), PAPERS).running() as index:
        settings = moot.Settings(
            **SettingsFile.of(review.EXAMPLE).table(),
            home=folder / "home",
            model_url=server.url,
            model="scripted",
            outside={"openalex": True, "openalex_url": index.url},
        )
        try:
            run(lambda session: fill(session, server, target, folder), settings)
        finally:
            moot.down(settings)
