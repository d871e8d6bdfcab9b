"""Builds debates move by move, with no database or model."""

from datetime import UTC, date, datetime

from moot_graph import moves as m
from moot_graph import state
from moot_graph.moves import CHECKS
from moot_graph.quote import Quote

OPENING = m.Open(
    question="Q?", as_of=date(2026, 1, 1), corpus=m.Corpus(collection="c", documents=1)
)


def quote(text="The levy cut litter by 40%.", **fields):
    place = {"start": 0, "end": len(text), "document": "d.md", "version": "v", "title": "T"}
    return Quote(**{"id": f"d:{text}", "text": text, **place, **fields})


def opened(name="debate"):
    return state.fold([turn(name, 0, "", "user", OPENING, "open")])


def turn(name, seq, previous, role, move, key):
    time = datetime(2026, 1, 1, tzinfo=UTC)
    fields = {"debate": name, "seq": seq, "key": key, "previous": previous, "time": time}
    return m.Turn(**fields, actor="code", role=role, move=move).sealed()


def then(debate, role, move, key=None):
    seq = debate.last.seq + 1
    return state.step(debate, turn(debate.id, seq, debate.last.hash, role, move, key or str(seq)))


def claimed(debate, revises=None, **source):
    n = debate.rounds + 1
    evidence = (quote(**{"text": f"Sentence {n}.", **source}),)
    claim = m.Claim(id=f"C{n}", round=n, statement=f"Claim {n}", evidence=evidence, revises=revises)
    return then(debate, "proponent", claim)


def anchored(debate, side="for", kind="result", revises=None, **source):
    """Adds a claim that passes everything."""
    debate = claimed(debate, revises, **source)
    claim = f"C{debate.rounds}"
    for aspect, answer in {"support": "yes", "bearing": side, "kind": kind}.items():
        debate = then(debate, "referee", m.Judgment(claim=claim, aspect=aspect, answer=answer))
    for check in CHECKS:
        debate = then(debate, "skeptic", m.Cleared(claim=claim, check=check))
    return debate


def challenged(debate, claim, upheld=None, check="case", rejects=(), role="skeptic"):
    """`upheld=None` leaves the challenge open."""
    name = f"X{debate.last.seq}"
    debate = then(
        debate, role, m.Challenge(id=name, target=claim, check=check, ground="g", text="t")
    )
    if upheld is None:
        return debate
    return then(
        debate, "referee", m.Ruling(challenge=name, upheld=upheld, reason="r", rejects=rejects)
    )
