"""What an objection brings is read into findings, which both sides argue and examine."""

import re
from collections.abc import Sequence

from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, findings, stages
from moot_orchestrator.hearing.thorough import collation
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.protocols.reopening import case


def read(debate: Debate, earlier: Debate, quotes: Sequence[Quote]) -> Agenda:
    """The reader is not shown the objection, so its words can sway no finding."""
    key, prefix = case.key(debate, "read/"), f"R{len(debate.objections)}."
    yield from stages.read_more(debate, key, prefix, [quote.id for quote in quotes])
    if depth.name(debate) == "thorough":
        new = findings.read_under(debate, key)
        yield from collation.joined(debate, earlier.found, new, case.key(debate, "collate"))


def argue(debate: Debate, earlier: Debate) -> Agenda:
    found, key = findings.read_under(debate, case.key(debate, "read/")), case.key(debate, "argue/")
    numbers = (re.match(r"C(\d+)", claim) for claim in earlier.claims)
    last = max((int(number[1]) for number in numbers if number), default=0)
    yield from stages.argue(debate, found, key, (last + 1) // 2)
    yield from stages.examine(debate, stages.argued(debate, key), case.key(debate, "hear/"))
