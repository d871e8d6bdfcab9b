"""The ladder of certainty, in the manner of GRADE: where evidence starts, and why it falls."""

from typing import Literal

from moot_graph.moves.findings import Design, Finding

Certainty = Literal["very low", "low", "moderate", "high"]
Flaw = Literal["bias", "indirect", "imprecise", "old", "interested", "second-hand"]

LADDER: tuple[Certainty, ...] = ("very low", "low", "moderate", "high")
VERY_LOW, LOW, MODERATE, HIGH = range(4)
# One study weighs as much as three of the level below.
WEIGHTS = (1, 3, 9, 27)
# Where a result starts if the issue is what something does, and if it is how things stand.
STARTS: dict[Design | None, tuple[int, int]] = {
    "randomised": (HIGH, HIGH),
    "review": (MODERATE, MODERATE),
    "comparison group": (MODERATE, HIGH),
    "before and after": (LOW, HIGH),
    "measurement": (LOW, HIGH),
    "model": (LOW, MODERATE),
    "survey": (LOW, MODERATE),
    None: (LOW, MODERATE),
    "statement": (VERY_LOW, LOW),
}
STEPS_DOWN: dict[Flaw, str] = {
    "bias": "risk of bias",
    "indirect": "indirect evidence",
    "imprecise": "imprecise results",
    "old": "old evidence",
    "interested": "interested sources",
    "second-hand": "second-hand reports",
}
INCONSISTENT, SINGLE = "inconsistent results", "a single source"


def start(finding: Finding, causal: bool) -> int:
    if finding.kind == "provision":
        return HIGH
    if finding.kind == "result":
        return STARTS[finding.design][not causal]
    if finding.kind == "forecast" and finding.design == "model" and not causal:
        return MODERATE  # how things would stand can only be modelled
    # Nobody has observed what is only reasoned or forecast.
    reasoned = finding.kind == "theory" and finding.design != "statement"
    return LOW if reasoned or finding.design in ("model", "review") else VERY_LOW
