"""The figures of `quality.py`: a table of questions for each system, then all side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import mean

import judges
from answers import Answer, Case, Json, Sentence, digest, load
from dossiers import OPPOSITES, KeyPoint, words

from moot_graph.quote import Quote
from moot_knowledge.proof.sentence import faults

RIVAL = "rival"
NONE = "–"


def report(systems: Mapping[str, Sequence[Case]], misses: bool) -> Iterator[str]:
    rival = {one.case.key.id: one for one in answered(systems.get(RIVAL, ()))}
    for name, cases in systems.items():
        yield f"\n## {name}\n"
        yield from _table([_line(case) for case in cases])
        if misses and (listed := [miss for one in answered(cases) for miss in _misses(one)]):
            yield from ("", *listed)
    totals = {name: _totals(cases, rival) for name, cases in systems.items()}
    yield "\n## In all\n"
    measures = dict.fromkeys(measure for own in totals.values() for measure in own)
    yield from _table(
        [{"": m} | {name: own.get(m, NONE) for name, own in totals.items()} for m in measures]
    )


def answered(cases: Iterable[Case]) -> list[Answer]:
    return [answer for case in cases if (answer := case.answer())]


def _line(case: Case) -> dict[str, object]:
    key = case.key
    line: dict[str, object] = {"Question": key.id, "Key": " or ".join(key.accept) or "an answer"}
    if not (answer := case.answer()):
        skipped = load(case.file(".json"))
        return line | {"Outcome": f"skipped: {skipped['skipped']}" if skipped else "not asked"}
    said = answer.outcome or f"no one option ({answer.brief.get('choice')})"
    line["Outcome"] = said + f", leaning {answer.lean}" * bool(said == "mixed" and answer.lean)
    line["Right"] = "yes" if answer.right else "leans" if answer.leans_right else "no"
    for title, other in (("Opposite", _opposite(answer)), ("Stance against", _against(answer))):
        line |= {title: other.outcome} if other else {}
    if "findings" in answer.brief:
        line["Key quotes"] = f"{sum(_found(answer))}/{len(key.key_points)}"
    if mark := answer.mark:
        line["Key points"] = f"{len(mark['held'])}/{len(key.key_points)}"
        line["Traps"] = f"{len(mark['fallen'])}/{len(key.traps)}"
    usage = answer.brief["usage"]
    return line | {
        "Calls": usage["calls"],
        "In a row": answer.record["calls_in_a_row"],
        "Prompt tokens": f"{usage['prompt_tokens']:,}",
        "Seconds": round(answer.record["seconds"]),
    }


def _totals(cases: Sequence[Case], rival: Mapping[str, Answer]) -> dict[str, str]:
    answers = answered(cases)
    if not answers:
        return {"Answered": _share(False for _ in cases)}
    return {
        "Model": ", ".join(sorted({one.record["model"] for one in answers})),
        "Answered": _share(bool(case.answer()) for case in cases),
        **_outcomes(answers),
        **_marks(answers),
        **_sentences([one for one in answers if one.brief.get("coverage")]),
        **_costs(answers, rival),
    }


def _outcomes(answers: Sequence[Answer]) -> dict[str, str]:
    opposed = [(one, other) for one in answers if (other := _opposite(one))]
    return {
        "Outcome agrees with the key": _share(one.right for one in answers),
        "Wrongly contested, but leaning the right way": _share(
            one.leans_right for one in answers if one.outcome == "mixed" and not one.right
        ),
        "Not covered, and undecided": _share(
            one.right for one in answers if one.case.key.accept == ["undecided"]
        ),
        "Opposite question agrees with the key": _share(other.right for _, other in opposed),
        "Opposite question gets the opposite outcome": _share(
            {one.outcome, other.outcome} == set(OPPOSITES) for one, other in opposed
        ),
        "Other stance gets the same outcome": _share(
            other.outcome == one.outcome for one in answers if (other := _against(one))
        ),
    }


def _marks(answers: Sequence[Answer]) -> dict[str, str]:
    marks = [(one.case.key, mark) for one in answers if (mark := one.mark)]
    return {
        "Bottom line agrees (model-labelled)": _share(mark["agrees"] for _, mark in marks),
        "Key points held (model-labelled)": _share(
            n in mark["held"] for key, mark in marks for n, _ in enumerate(key.key_points, 1)
        ),
        "Traps fallen into (model-labelled)": _share(
            n in mark["fallen"] for key, mark in marks for n, _ in enumerate(key.traps, 1)
        ),
    }


def _sentences(answers: Sequence[Answer]) -> dict[str, str]:
    if not answers:
        return {}
    every = [(one, sentence) for one in answers for sentence in one.sentences()]
    dropped = sum(one.brief["coverage"]["sentences_dropped"] for one in answers)
    read = judges.readings(answers[0].case.folder)
    drawn = [read[name] for name in map(digest, judges.drawn(answers)) if name in read]
    return {
        "Key quotes among the findings": _share(hit for one in answers for hit in _found(one)),
        "Key quotes that the memo cites": _share(
            any(_holds(sentence.evidence, point) for sentence in one.sentences())
            for one in answers
            for point in one.case.key.key_points
        ),
        "Sentences that cite nothing": _share(not sentence.cites for _, sentence in every),
        "Sentences that fail the proof": _share(bool(_faults(*pair)) for pair in every),
        "Sentences dropped": _share([True] * dropped + [False] * len(every)),
        "Drawn sentences supported (model-labelled)": _share(not one["fault"] for one in drawn),
    }


def _costs(answers: Sequence[Answer], rival: Mapping[str, Answer]) -> dict[str, str]:
    def tokens(answer: Answer) -> int:
        return answer.brief["usage"]["prompt_tokens"]

    against = [(one, rival.get(one.case.key.id)) for one in answers]
    figures = {
        "Calls": [one.brief["usage"]["calls"] for one in answers],
        "Calls in a row": [one.record["calls_in_a_row"] for one in answers],
        "Prompt tokens": [tokens(one) for one in answers],
        "Prompt tokens ÷ the rival's": [
            tokens(a) / tokens(b) for a, b in against if b and tokens(b)
        ],
        "Seconds": [one.record["seconds"] for one in answers],
    }
    return {
        f"{name}: mean (most)": f"{mean(own):,.1f} ({max(own):,.1f})".replace(".0", "")
        for name, own in figures.items()
        if own
    }


def _misses(answer: Answer) -> Iterator[str]:
    key, mark = answer.case.key, answer.mark
    for n, (point, found) in enumerate(zip(key.key_points, _found(answer), strict=True), 1):
        if "findings" in answer.brief and not found:
            yield f"- {key.id}: no finding quotes {point.document}: {point.quote}"
        if mark and n not in mark["held"]:
            yield f"- {key.id}: the memo lacks: {point.text}"
    yield from (f"- {key.id}: trap: {key.traps[n - 1]}" for n in (mark["fallen"] if mark else ()))
    for sentence in answer.sentences():
        if found := _faults(answer, sentence):
            yield f"- {key.id}: fails the proof ({'; '.join(found)}): {sentence.text}"


def _faults(answer: Answer, sentence: Sentence) -> list[str]:
    """A sentence may count what it cites, the documents or the options."""
    if sentence.cites and not sentence.evidence:
        return ["it cites nothing that the brief holds"]
    coverage = answer.brief["coverage"]
    counts = {*range(len(sentence.evidence) + 1), coverage["documents"], coverage["documents_read"]}
    if options := len(answer.brief.get("options", ())):
        counts |= {options, options - 1}
    quotes = [_quote(source) for source in sentence.evidence]
    return faults(sentence.text, quotes, known=answer.brief["question"], counts=counts)


def _quote(source: Json) -> Quote:
    shared = {name: source[name] for name in source.keys() & Quote.model_fields.keys()}
    return Quote(**shared, id=source["fingerprint"], text=source["quote"], version="")


def _found(answer: Answer) -> list[bool]:
    findings = answer.brief.get("findings", ())
    return [
        any(_holds(finding["evidence"], point) for finding in findings)
        for point in answer.case.key.key_points
    ]


def _holds(evidence: Sequence[Json], point: KeyPoint) -> bool:
    """Whether the quotes hold the key's, or one of them is the greater part of it."""
    wanted = " ".join(words(point.quote))
    quotes = [" ".join(words(source["quote"])) for source in evidence]
    return wanted in " ".join(quotes) or any(
        quote in wanted and 2 * len(quote) >= len(wanted) for quote in quotes
    )


def _opposite(answer: Answer) -> Answer | None:
    return replace(answer.case, opposite=True).answer()


def _against(answer: Answer) -> Answer | None:
    return replace(answer.case, stance="against").answer()


def _share(hits: Iterable[bool]) -> str:
    own = list(hits)
    return f"{sum(own)}/{len(own)} ({mean(own):.0%})" if own else NONE


def _table(rows: Sequence[Mapping[str, object]]) -> Iterator[str]:
    names = list(dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row))
    for cells in (names, ["---"] * len(names), *([row.get(n, "") for n in names] for row in rows)):
        yield f"| {' | '.join(map(str, cells))} |"
