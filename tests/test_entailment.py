"""The real small models, through the ONNX graphs that moot writes of them."""

import numpy as np
import pytest

import moot
from moot_knowledge.models import entailment, relevance
from moot_knowledge.models.entailment import Reader

STATEMENT = "The bag levy reduced litter."
SENTENCES = [
    "Litter on beaches, in parks and along the river fell by a third because of the bag levy.",
    "The bag levy made no difference to litter.",
    "The museum opens at nine.",
]


def test_a_sentence_leans_for_a_statement_against_it_or_neither_way():
    reader = Reader(moot.Settings().cache)
    for_it, against_it, neither = reader.leans(SENTENCES, STATEMENT)
    assert for_it > 0.8
    assert against_it < -0.8
    assert abs(neither) < 0.3
    assert reader.leans([], STATEMENT) == []


def test_the_end_of_a_long_sentence_is_read():
    towns = ", ".join(f"ward {n}" for n in range(70))
    endings = ("the vaccine prevented measles.", "the vaccine did not prevent measles.")
    sentences = [f"In the trial, held in {towns}, {ending}" for ending in endings]
    yes, no = Reader(moot.Settings().cache).leans(sentences, "The vaccine prevented measles.")
    assert yes > 0.5
    assert no < -0.5


def test_a_sentence_is_read_alike_whatever_is_read_with_it():
    reader, pairs = Reader(moot.Settings().cache), [(text, STATEMENT) for text in SENTENCES]
    assert (reader.read(pairs)[1] == reader.read(pairs[1:2])[0]).all()


def by_transformers(repository, pairs):
    transformers = pytest.importorskip("transformers")
    [local] = (moot.Settings().cache / "hub").glob(f"*{repository.split('/')[1]}/snapshots/*")
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(local / "tokenizer.json"))
    model = transformers.AutoModelForSequenceClassification.from_pretrained(local, dtype="float32")
    rows = (tokenizer([pair], return_token_type_ids=True, return_tensors="pt") for pair in pairs)
    return np.concatenate([model(**row).logits.detach().numpy() for row in rows])


def test_the_entailment_graph_agrees_with_transformers():
    far = "Litter fell a little. " + "The council met again in the spring. " * 30
    pairs = [(sentence, STATEMENT) for sentence in (*SENTENCES, far)]
    ours = Reader(moot.Settings().cache).read(pairs)
    powers = np.exp(by_transformers(entailment.ENGLISH, pairs))
    assert np.abs(ours - (powers / powers.sum(1, keepdims=True))[:, [0, 2]]).max() < 0.05


def test_the_relevance_graph_agrees_with_transformers():
    ours = relevance.logits(STATEMENT, SENTENCES, moot.Settings().cache)
    theirs = by_transformers(relevance.MODEL, [(STATEMENT, text) for text in SENTENCES])
    assert ours == pytest.approx(theirs[:, 0], abs=0.001)
