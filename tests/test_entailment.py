"""The real entailment model, through moot's own forward pass."""

import numpy as np
import pytest

import moot
from moot_knowledge.models.entailment import ENGLISH, Reader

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


def test_the_forward_pass_agrees_with_transformers():
    transformers = pytest.importorskip("transformers")
    folder = moot.Settings().cache
    pairs = [(sentence, STATEMENT) for sentence in (*SENTENCES, "Litter fell a little. " * 60)]
    ours = Reader(folder).read(pairs)

    [local] = (folder / "hub").glob(f"*{ENGLISH.split('/')[1]}/snapshots/*")
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(local / "tokenizer.json"), pad_token="[PAD]"
    )
    model = transformers.AutoModelForSequenceClassification.from_pretrained(local, dtype="float32")
    inputs = tokenizer(pairs, padding=True, truncation=True, max_length=128, return_tensors="pt")
    theirs = model(**inputs).logits.softmax(-1).detach().numpy()[:, [0, 2]]
    assert np.abs(ours - theirs).max() < 0.01
