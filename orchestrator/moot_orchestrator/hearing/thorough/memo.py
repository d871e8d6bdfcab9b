"""The Synthesizer writes. Code and the referee check each sentence, which may be rewritten once."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain

from moot_graph.moves.findings import Finding
from moot_graph.moves.memo import Acceptance, Manuscript, Proofreading, Section, Sentence
from moot_graph.moves.rules import VERBS
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.weighing import frame_of, weigh
from moot_orchestrator.hearing import findings, memo
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.memo import KEY, SYNTHESIZER
from moot_orchestrator.hearing.thorough import record, room, views
from moot_orchestrator.hearing.thorough.views import Reply, Slots
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Decide, Refused, Write

REFEREE = "referee"
A_CALL = 15  # sentences that the referee reads at once
MOST = 80
UNREAD = "the referee did not read it"


class Written(Reply):
    section: Section
    issue: str | None
    cites: list[str]
    text: str
    verb: str | None
    inference: bool


class Draft(Reply):
    sentences: list[Written]


class Rewritten(Reply):
    id: str
    cites: list[str]
    text: str
    verb: str | None
    inference: bool


class Redraft(Reply):
    sentences: list[Rewritten]


class Checked(Reply):
    id: str
    reason: str
    supported: bool


class Checks(Reply):
    sentences: list[Checked]


class Accepted(Reply):
    reason: str
    answers: bool


def steps(debate: Debate, charge: str = "") -> Agenda:
    if f"{KEY}draft" not in debate.turns:
        if not memo.citable(debate, weigh(debate)):
            yield from memo.close(debate, [], 0)
            return
        yield _write(debate, "draft", charge, Draft, partial(_draft, debate))
    if not (draft := debate.move(f"{KEY}draft", Manuscript)):
        return
    yield from _check(debate, "1", draft.sentences, count=True)
    faults = _faults(debate, "1", draft.sentences)
    now = {one.id: one for one in draft.sentences}
    if faults and f"{KEY}redraft" not in debate.turns:
        shown = [{"sentence": one, "fault": faults.get(one.id)} for one in draft.sentences]
        read = partial(_redraft, debate, {key: now[key] for key in faults})
        yield _write(debate, "redraft", charge, Redraft, read, draft=shown)
    if redraft := debate.move(f"{KEY}redraft", Manuscript):
        yield from _check(debate, "2", redraft.sentences, count=False)
        again = _faults(debate, "2", redraft.sentences)
        mended = {one.id: one for one in redraft.sentences if one.id not in again}
        now, faults = now | mended, {k: fault for k, fault in faults.items() if k not in mended}
    yield from memo.close(
        debate, [one for key, one in now.items() if key not in faults], len(faults)
    )
    if f"{KEY}accept" not in debate.turns and debate.memo and debate.memo.sentences:
        yield _accept(debate, debate.memo.sentences, charge)


def _write(
    debate: Debate,
    step: str,
    charge: str,
    shape: type[Reply],
    read: "partial[Manuscript]",
    **more: object,
) -> Write:
    verbs = debate.open.rules.verbs
    slots = record.slots(debate, weigh(debate)) | {"verbs": verbs if verbs != VERBS else ()}
    view = views.view(debate, "write", charge=charge, **slots, **more)
    return Write(KEY + step, SYNTHESIZER, view, shape, room.for_reply(debate), read)


def _draft(debate: Debate, reply: Draft) -> Manuscript:
    given = [one for one in reply.sentences if flat(one.text)]
    if not 0 < len(given) <= MOST:
        raise Refused(f"a memo has 1 to {MOST} sentences")
    issues = [issue.id for issue in frame_of(debate).issues]
    sentences = []
    for n, one in enumerate(given, 1):
        [issue] = (
            views.among([one.issue or "?"], issues, "issue") if one.section == "issue" else [""]
        )
        blank = Sentence(id=f"S{n}", section=one.section, text="", issue=issue or None)
        sentences.append(_worded(debate, blank, one))
    return Manuscript(sentences=tuple(sentences))


def _redraft(debate: Debate, failed: Mapping[str, Sentence], reply: Redraft) -> Manuscript:
    given = {one.id.strip().upper(): one for one in reply.sentences if flat(one.text)}
    return Manuscript(
        sentences=tuple(
            _worded(debate, one, given[key]) for key, one in failed.items() if key in given
        )
    )


def _worded(debate: Debate, sentence: Sentence, given: Written | Rewritten) -> Sentence:
    text, verb, is_gap = flat(given.text), flat(given.verb or ""), sentence.section == "gap"
    starts = verb and text.casefold().startswith(verb.casefold())
    lead = text[: len(verb)] if starts else text.split()[0]
    spelt = {key.casefold(): key for key in (*debate.findings, *debate.claims)}
    cites = dict.fromkeys(spelt.get(key.strip().casefold(), flat(key)) for key in given.cites)
    return sentence.model_copy(
        update={
            "text": text,
            "cites": () if is_gap else tuple(cites),
            "inference": given.inference and not is_gap,
            "lead": lead if sentence.section == "action" else None,
        }
    )


def _check(debate: Debate, n: str, sentences: Sequence[Sentence], count: bool) -> Agenda:
    """Code first. The referee reads all the same, so that one rewriting can mend every fault."""
    if f"{KEY}proof/{n}" not in debate.turns:
        faults = memo.proof(debate, sentences)
        faults |= {k: faults[k] or memo.TOO_MANY for k in memo.excess(sentences) if count}
        yield Decide(f"{KEY}proof/{n}", REFEREE, Proofreading(faults=faults))
    if debate.memo:
        return
    known = memo.citable(debate, weigh(debate))
    cited = [one for one in sentences if memo.behind(one, known)]

    def size(sentence: Sentence) -> int:
        return room.weight(list(map(views.finding, memo.behind(sentence, known))))

    runs = room.packed(cited, size, room.for_view(debate), A_CALL)
    runs += [gaps] if (gaps := [one for one in sentences if one.section == "gap"]) else []
    yield Together(
        [_read(debate, f"{KEY}read/{n}/{k}", run, known)] for k, run in enumerate(runs, 1)
    )


def _read(
    debate: Debate, key: str, sentences: Sequence[Sentence], known: Mapping[str, list[Finding]]
) -> Write:
    def read(reply: Checks) -> Proofreading:
        given = {one.id.strip().upper(): one for one in reply.sentences}
        if missing := [one.id for one in sentences if one.id not in given]:
            raise Refused(f"it says nothing of {missing[0]}")
        checks = (given[one.id] for one in sentences)
        faults = (None if one.supported else flat(one.reason) or "unsupported" for one in checks)
        return Proofreading(faults=dict(zip((one.id for one in sentences), faults, strict=True)))

    if sentences[0].section == "gap":
        view = views.view(debate, "gaps", sentences=sentences, findings=_lines(known.values()))
    else:
        view = views.view(debate, "proofread", **_beside_quotes(sentences, known))
    return Write(key, REFEREE, view, Checks, room.for_reply(debate), read)


def _lines(cited: Iterable[list[Finding]]) -> list[str]:
    return list(dict.fromkeys(one.text for own in cited for one in own))


def _beside_quotes(sentences: Sequence[Sentence], known: Mapping[str, list[Finding]]) -> Slots:
    """Each quote is shown once, however many sentences cite it."""
    cited = {one.id: findings.quotes(memo.behind(one, known)) for one in sentences}
    by_source: dict[str, dict[Quote, None]] = {}
    for quote in chain.from_iterable(cited.values()):
        by_source.setdefault(views.source(quote), {})[quote] = None
    number = {quote: f"Q{n}" for n, quote in enumerate(chain(*by_source.values()), 1)}
    return {
        "sentences": [
            {"sentence": one, "quotes": [number[quote] for quote in cited[one.id]]}
            for one in sentences
        ],
        "documents": {
            source: {number[quote]: views.quoted(quote) for quote in own}
            for source, own in by_source.items()
        },
    }


def _faults(debate: Debate, n: str, sentences: Sequence[Sentence]) -> dict[str, str]:
    """Of those that failed. A role that failed to answer has approved nothing."""
    proof = debate.move(f"{KEY}proof/{n}", Proofreading)
    assert proof
    read: dict[str, str | None] = {}
    for key, turn in debate.turns.items():
        if key.startswith(f"{KEY}read/{n}/") and isinstance(turn.move, Proofreading):
            read |= turn.move.faults
    found = {}
    for key in (one.id for one in sentences):
        own = proof.faults[key]
        found[key] = "; ".join(filter(None, (own, read.get(key, None if own else UNREAD))))
    return {key: fault for key, fault in found.items() if fault}


def _accept(debate: Debate, sentences: Sequence[Sentence], charge: str) -> Write:
    def read(reply: Accepted) -> Acceptance:
        return Acceptance(answers=reply.answers, reason=flat(reply.reason))

    weighing = weigh(debate)
    view = views.view(
        debate,
        "accept",
        question=debate.open.question,
        charge=charge,
        verdict=weighing.verdict,
        choice=weighing.choice and weighing.choice.text,
        sentences=sentences,
    )
    return Write(f"{KEY}accept", REFEREE, view, Accepted, 400, read)
