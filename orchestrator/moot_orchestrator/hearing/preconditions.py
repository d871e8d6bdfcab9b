"""The rest of a claim that passed the first layer: rationale, case and preconditions."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any

from moot_graph.moves import Detail, Precondition, Similarity
from moot_graph.state import Debate, Docket
from moot_knowledge.language import kinds
from moot_knowledge.language.words import stems
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import views
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.steps import Look, Step, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

DETAIL_TOKENS = 160
PRECONDITIONS = 2
SAME_POINT = 0.75
# A condition may open with one of these, though the documents never use it.
PARTIES = "people businesses companies firms households industries staff users"
ENACTED = "imposed implemented introduced enacted applied place exists"
LEAD_IN = re.compile(r"^(?:if |.*\bassumes? that )", re.IGNORECASE)
CITED_CONDITION = re.compile(
    r"\b(?:only if|if|unless|as long as|so long as|provided that)\b [^,;.:—]{10,120}(?=[,;.:—])",
    re.IGNORECASE,
)


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    # Having said why, a small model names what that reason needs. Asked cold, it names the economy.
    shape = schema(why=str, assumes_that=str, vital=bool, and_that=str, also_vital=bool)
    view = views.about(debate, docket, "hearing/detail")
    read = partial(_detail, debate, docket)
    yield Write(f"{docket.id}/detail", docket.author, view, shape, DETAIL_TOKENS, read)
    yield Look(f"{docket.id}/similarity", "referee", partial(_similarity, debate))


def _detail(debate: Debate, docket: Docket, reply: Any) -> Detail:
    quote = docket.quote
    around = f"{quote.context} {wording.metadata(quote)} {debate.open.question}"
    say, vocabulary = Motion.of(debate).say, f"{views.vocabulary(debate)} {PARTIES}"
    # German capitalises every noun, so one that the documents use is not taken for a new name.
    around += f" {vocabulary}" * (say.language == "de")

    def usable(text: str) -> str | None:
        """What adds a figure or a name, or says nothing, is left out and shown as missing."""
        text = LEAD_IN.sub("", " ".join(text.split())).rstrip(".,; ")
        invented = any(wording.inventions(text, quote.text, around, vocabulary))
        empty = len(stems(text)) < 2 or len(text.split()) == 2 or "..." in text
        return None if empty or invented else text

    found = [
        Precondition(text=clause, essential=True, quote=quote)
        for clause in CITED_CONDITION.findall(quote.text)
        # "If the city imposes the levy" only supposes the policy.
        if not (stems(clause) & stems(ENACTED) and stems(clause) & stems(debate.open.question))
    ]
    if docket.kind == "result" and wording.only_sequence(quote.text):
        found.append(Precondition(text=say("this was cause, not coincidence"), essential=True))
    assumed = ((reply.assumes_that, reply.vital), (reply.and_that, reply.also_vital))
    for written, essential in assumed:
        said = " ".join((docket.claim.statement, ENACTED, *(p.text for p in found)))
        # One that only repeats the claim, or supposes the policy, is no condition on it.
        if (text := usable(written)) and len(stems(text) - stems(said)) >= len(stems(text)) / 2:
            text = _as_clause(text, vocabulary) if say.language == "en" else text
            found.append(Precondition(text=text, essential=essential))
    # Only a result has a case.
    place = kinds.place(quote.text) if docket.kind == "result" else None
    years = kinds.years(quote.text) if docket.kind == "result" else []
    limits = (d.challenge.quote for d in docket.caveats if d.challenge.ground == "limit")
    return Detail(
        claim=docket.id,
        rationale=usable(reply.why),
        place=place,
        year=max(years, default=None),
        limitation=next(limits, None),
        preconditions=tuple(found[:PRECONDITIONS]),
    )


def _as_clause(text: str, vocabulary: str) -> str:
    first = re.match(r"[A-Z][a-z]*\b(?!\.)", text)
    common = first and wording.is_common(first[0].lower(), vocabulary)
    return text[0].lower() + text[1:] if common else text


async def _similarity(debate: Debate, library: "Library") -> Similarity:
    """Which claims make one point, and which assume one another."""
    dockets = [docket for docket in debate.claims.values() if docket.detail]
    statements = {docket.id: docket.claim.statement for docket in dockets}
    assumed = [(docket.id, p.text) for docket in dockets for p in docket.preconditions]
    texts = [*statements.values(), *(text for _, text in assumed)]
    vector = dict(zip(texts, await library.embed(texts), strict=True))

    def alike(text: str, claim: str) -> bool:
        return bool(vector[text] @ vector[statements[claim]] >= SAME_POINT)

    newest = dockets[-1].id
    same = [(a, b) for a, b in combinations(statements, 2) if alike(statements[a], b)]
    depends = [(a, b) for a, text in assumed for b in statements if a != b and alike(text, b)]
    return Similarity(
        same=tuple(pair for pair in same if newest in pair),
        depends=tuple(pair for pair in depends if newest in pair),
    )
