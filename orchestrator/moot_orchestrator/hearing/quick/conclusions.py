"""The answer and the action of a quick memo. They say what the weighing found, and no more."""

from collections.abc import Iterator

from moot_graph.moves.memo import Sentence
from moot_graph.moves.rules import VERBS
from moot_graph.state import Debate
from moot_graph.weighing import Weighing, frame_of
from moot_graph.weighing.issues import Answer
from moot_orchestrator.hearing.quick import framing, hypotheses
from moot_orchestrator.report.translations import Wording

CITED = 3  # findings for each issue, the heaviest
ANSWERS = {
    "true": "The evidence bears out that {claim}.",
    "false": "The evidence tells against the claim that {claim}.",
    "mixed": "The evidence is divided on the claim that {claim}.",
}
EFFECTS = {
    "true": "Its other effects are on balance for the better.",
    "false": "Its other effects are on balance for the worse.",
    "mixed": "Its other effects go both ways.",
}
# For each verdict, the verbs that fit it, of which the first that the rules allow is used.
# The proposal is not put into other words, since a small model may turn it round.
ACTIONS = {
    "supported": (("adopt", "deploy", "fund"), "{verb} the proposal."),
    "refuted": (("decline", "suspend", "revise"), "{verb} the proposal."),
    "contested": (("pilot", "measure"), "{verb} the proposal before deciding."),
}


def drawn(debate: Debate, weighing: Weighing) -> Iterator[Sentence]:
    if weighing.verdict == "undecided":
        return
    say = Wording.in_debate(debate)
    decisive = [one for one in weighing.answers if one.issue.decisive and one.findings]
    cites = tuple(key for one in decisive for key in one.findings[:CITED])
    if frame_of(debate).genre == "open":
        text = say("The documents answer this in the passages below.")
        yield Sentence(id="", section="answer", text=text, cites=cites)
    elif weighing.choice:
        text = say("The evidence favours “{option}”.", option=weighing.choice.text)
        yield Sentence(id="", section="answer", text=text, cites=cites)
    for answer in decisive:
        yield from _answer(debate, say, answer)
    if action := _action(debate, weighing, say):
        yield Sentence(id="", section="action", text=action[1], cites=cites, lead=action[0])


def _answer(debate: Debate, say: Wording, answer: Answer) -> Iterator[Sentence]:
    hypothesis = hypotheses.of(debate, answer.issue)
    if hypothesis and (hypothesis.statement or hypothesis.effects):
        holds = "true" if answer.side == hypothesis.side else "false"
        template = (EFFECTS if hypothesis.effects else ANSWERS)[
            "mixed" if answer.direction == "mixed" else holds
        ]
        text = say(template, claim=framing.clause(say, hypothesis.statement, debate.open.question))
        yield Sentence(id="", section="answer", text=text, cites=answer.findings[:CITED])


def _action(debate: Debate, weighing: Weighing, say: Wording) -> tuple[str, str] | None:
    """Its verb and its text. Only a proposal calls for one."""
    if frame_of(debate).genre != "proposal":
        return None
    fitting, template = ACTIONS[weighing.verdict]
    verbs = debate.open.rules.verbs
    allowed = [verb for verb in fitting if verbs == VERBS or verb in map(str.casefold, verbs)]
    if not allowed:
        return None
    verb = say.logged(allowed[0]).capitalize()
    return verb, say(template, verb=verb)
