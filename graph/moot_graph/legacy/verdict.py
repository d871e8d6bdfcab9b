"""The verdict and the anchors' order under version 1 of the rules, which had no findings."""

from collections.abc import Sequence

from moot_graph.moves.payload import Side
from moot_graph.standing import Standing
from moot_graph.state import opposite
from moot_graph.weighing.decision import Verdict

KIND_WEIGHT = {"result": 3, "theory": 2, "forecast": 1}
# A side with no reported result stops contesting at this many times its weight.
OUTWEIGHED_AT = 3


def verdict(anchors: Sequence[Standing]) -> Verdict:
    sides: tuple[Side, ...] = ("for", "against")
    weights = {side: _weights(anchors, side) for side in sides}

    def holds(side: Side) -> bool:
        own, other = weights[side], weights[opposite(side)]
        result = KIND_WEIGHT["result"]
        outweighed = result in other and len(other) > 1 and sum(other) >= OUTWEIGHED_AT * sum(own)
        return bool(own) and (result in own or not outweighed)

    if holds("for") and holds("against"):
        return "contested"
    return "supported" if holds("for") else "refuted" if holds("against") else "undecided"


def _weights(anchors: Sequence[Standing], side: Side) -> list[int]:
    """One weight for each independent source: that of its strongest anchor."""
    by_source: dict[str, int] = {}
    for docket in (anchor.docket for anchor in anchors if anchor.docket.side == side):
        source = docket.quote.source
        by_source[source] = max(by_source.get(source, 0), KIND_WEIGHT[docket.kind or ""])
    return list(by_source.values())
