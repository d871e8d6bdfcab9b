"""Small classifiers on claims' embeddings, trained on reviewers' labels."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from moot_graph.storage import feedback
from moot_graph.storage.feedback import WEAK, Head, Item, Label
from moot_graph.storage.store import Store
from moot_knowledge.language.detection import language_of
from moot_knowledge.models.embeddings import Embedder, Vectors

# The defects that each head looks for. One named after a check expects that check to tell.
DEFECTS = {
    WEAK: set(feedback.DEFECTS),
    "case": {"outdated", "distorted case"},
    "preconditions": {"missing premise"},
    "logic": set(),
}
FEWEST = 10  # labels of each answer
FOLDS = 5
MARGIN = 0.9  # of the default's loss, so that luck alone seldom wins
STRENGTH = 10  # unit vectors differ little, and the library's default would flatten them


def train(labels: Sequence[Label], embedder: Embedder) -> list[Head]:
    """For debates in the language of most labels, since a head suits only its own embedder."""
    languages = Counter(language_of(label.item.text) for label in labels)
    embedder = embedder.for_languages(dict(languages.most_common(1)))
    return [_fit(name, list(_examples(name, labels)), embedder) for name in DEFECTS]


async def in_use(store: Store, embedder: Embedder) -> list[Head]:
    stored = await feedback.read(store, Head)
    return [head for head in stored if head.used and head.embedding_model == embedder.model]


def chance(head: Head, vector: Vectors) -> float:
    return round(float(1 / (1 + np.exp(-vector @ head.weights - head.bias))), 3)


def _examples(name: str, labels: Sequence[Label]) -> Iterator[tuple[Item, str, bool]]:
    for label in labels:
        item = label.item
        if item.kind == "claim" and DEFECTS[name]:
            yield item, item.text, bool(DEFECTS[name] & set(label.marks))
        elif item.kind == "challenge" and item.check == name:
            yield item, item.claim, "precise" in label.marks


def _fit(name: str, examples: Sequence[tuple[Item, str, bool]], embedder: Embedder) -> Head:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss
    from sklearn.model_selection import GroupKFold

    head = Head(id=f"head/{name}", name=name, embedding_model=embedder.model, labels=len(examples))
    texts, y = [text for _, text, _ in examples], np.array([told for *_, told in examples], bool)
    if min(y.sum(), (~y).sum()) < FEWEST or len(set(texts)) < FOLDS:
        return head
    x, model = embedder.embed(texts), LogisticRegression(C=STRENGTH, max_iter=1000)
    held, default = np.empty(len(y)), np.empty(len(y))
    # By wording: debates repeat claims, and several reviewers see each.
    for known, new in GroupKFold(FOLDS).split(x, y, texts):
        held[new] = default[new] = (y[known].sum() + 1) / (len(known) + 2)
        if 0 < y[known].sum() < len(known):
            held[new] = model.fit(x[known], y[known]).predict_proba(x[new])[:, 1]
    loss, default_loss = (round(float(log_loss(y, each)), 3) for each in (held, default))
    model.fit(x, y)
    fitted = {"weights": tuple(model.coef_[0].tolist()), "bias": float(model.intercept_[0])}
    measured = {"loss": loss, "default_loss": default_loss, "used": loss < MARGIN * default_loss}
    return head.model_copy(update=fitted | measured)
