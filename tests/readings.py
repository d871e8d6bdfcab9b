"""The real small models read the same sentences only once, since most tests use the same few.

The entailment model's readings are shared between processes, or each command would load it.
"""

import hashlib
import json
import os
import uuid
from functools import lru_cache
from pathlib import Path

import numpy as np

from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader

FOLDER = "TEST_READINGS"  # the variable that names this run's
_read, _embed = Reader.read, lru_cache(maxsize=2000)(Embedder.embed)


def _remembered(self, pairs):
    if not pairs or FOLDER not in os.environ:
        return _read(self, pairs)
    file = Path(os.environ[FOLDER], hashlib.sha256(json.dumps(pairs).encode()).hexdigest())
    if not file.exists():
        draft = file.with_name(uuid.uuid4().hex)
        draft.write_text(json.dumps(_read(self, pairs).tolist()))
        draft.replace(file)
    return np.array(json.loads(file.read_text()))


Reader.read = _remembered
Embedder.embed = lambda self, texts: _embed(self, tuple(texts)).copy()
