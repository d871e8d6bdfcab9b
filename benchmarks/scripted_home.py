"""A fresh home with the tests' scripted model and their three fictional documents."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import moot

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from dossier import DOSSIER, QUESTION, write_documents
from scripted import ScriptedServer

__all__ = ["COLLECTION", "QUESTION", "scripted_home"]
COLLECTION = "dossier"


@contextmanager
def scripted_home() -> Iterator[moot.Settings]:
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as model:
        settings = moot.Settings(home=folder, model_url=model.url, model="scripted")
        try:
            moot.ingest(
                write_documents(Path(folder, "docs"), DOSSIER), COLLECTION, settings=settings
            )
            yield settings
        finally:
            moot.down(settings)
