"""The real entailment model reads the same sentences once in a run, in whichever process.

Most tests put the same few to it, and each command would first have to load it.
"""

import hashlib
import json
import os
import uuid
from pathlib import Path

import numpy as np

from moot_knowledge.models.entailment import Reader

FOLDER = "TEST_READINGS"  # the variable that names this run's
_read = Reader.read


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
