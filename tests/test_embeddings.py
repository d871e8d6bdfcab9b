"""Real embeddings, through ONNX and through the library."""

import numpy as np
import pytest

import moot
from moot_knowledge.models.embeddings import MINILM, MULTILINGUAL, Embedder

TEXTS = [
    "A levy cut litter.",
    "Pluto is small. " * 150,
    "Charging for bags reduced rubbish.",
    "Größe",
]


def test_vectors_keep_their_order_and_do_not_depend_on_the_batch():
    embedder = Embedder(moot.Settings().cache)
    together = embedder.embed(TEXTS)
    assert np.allclose(together, [embedder.embed([text])[0] for text in TEXTS], atol=1e-5)
    assert together[0] @ together[2] > together[0] @ together[1] + 0.2


@pytest.mark.parametrize("model", [MINILM, MULTILINGUAL])
def test_built_in_models_and_sentence_transformers_agree(model):
    pytest.importorskip("sentence_transformers")
    texts = [*TEXTS, "收费减少了塑料垃圾。"]
    own, library = (Embedder(moot.Settings().cache, model, each) for each in (False, True))
    assert (own.embed(texts) * library.embed(texts)).sum(axis=1).min() > 0.9999
