"""A few of the kills that `benchmarks/durability.py` does by the dozen."""

import pytest

import moot
from dossier import QUESTION
from kills import ordeal

pytestmark = pytest.mark.usefixtures("managed")


def test_no_acknowledged_turn_is_lost_or_doubled(settings, docs, tmp_path):
    moot.ingest(docs, str(docs), settings=settings)
    done = ordeal(settings, QUESTION, str(docs), ["moot", "rival", "neo4j", "moot"], 0, tmp_path)
    assert done["acknowledged"] > 20
