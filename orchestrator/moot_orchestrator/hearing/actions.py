"""Joins the Synthesizer's phrases into actions. None can turn the verdict round."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from moot_graph.moves import Action, Conclusion
from moot_graph.state import Debate, Docket
from moot_knowledge.language.tone import tone
from moot_knowledge.language.words import cue, names, stems
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import opening
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Refused

MEASURE = "measure"
MODAL = cue(
    r"should|must|shall|ought|may|might|could|would|can|will"
    r"|soll\w*|muss|müssen|kann|können|könnte\w*",
    unspaced="应该|应当|必须|可能",
)
UNCOUNTED = re.compile(r"(?:s|ing|ism|trade|power|energy)$")
# A field's name starts the sentence that its phrase ends, which keeps a small model grammatical.
LEAD_INS = {"Benefit": "helps", "Harm": "threatens", "Finding": "tends"}
POINTERS = {
    "Benefit": "bring the stated benefit",
    "Harm": "bring the stated harm",
    "Finding": "have the stated effect",
}
# A recommendation is not for the place, the year or the margin of the case that it learns from.
PARTICULARS = re.compile(
    r" (?:in (?:\w+ )?[A-Z]|(?:by|in) [$\d]|(?:only )?if |because |\w+ times ).*"
)
# It stays where no noun follows: "raise 9 million a year".
AMOUNT = re.compile(
    r"(?<!\S)[$€£]?\d[\d.,]*(?:%| per ?cent| [mb]illion)?+ (?!(?:an?|per|each|for|to|on) )(of )?"
)
LONGEST_EFFECT = 7  # words
NEEDS = re.compile(r"(?:only if|(?:as|so) long as|provided that) (.+)", re.IGNORECASE)
# A source on jobs saved says nothing of jobs created.
MILDER = dict.fromkeys(("create", "ensure", "guarantee"), "support")
MILDER |= dict.fromkeys(("eliminate", "prevent", "end", "stop"), "reduce")
# These take the subject to exist today, which an old source cannot show.
PRESENT_STATE = ("retain", "repeal")


def label(docket: Docket, favours: int) -> str:
    if not favours:
        return "Finding"
    return "Benefit" if (docket.side == "for") == (favours > 0) else "Harm"


def field(n: int, docket: Docket, favours: int) -> str:
    return f"{LEAD_INS[label(docket, favours)]}_{n}"


def conclude(debate: Debate, news: str, top: Sequence[Docket], reply: Any) -> Conclusion:
    motion, verb = Motion.of(debate), reply.verb
    say = motion.say
    policy = _policy(debate, top, reply.policy)
    effect: dict[str, str] = {}
    labelled: dict[str, list[str]] = defaultdict(list)
    for n, docket in enumerate(top, 1):
        sort, text = label(docket, motion.favours), getattr(reply, field(n, docket, motion.favours))
        said = _effect(docket, sort, text, say) or say(POINTERS[sort])
        # "Cut traffic" and "reduce traffic" are one effect.
        alike = (e for e in labelled[sort] if " " in e and e.split()[1:] == said.split()[1:])
        effect[docket.id] = next(alike, said) if say.language == "en" else said
        labelled[sort].append(effect[docket.id])
    exists = verb in PRESENT_STATE or motion.favours < 0
    if news == "fact":
        template = "{verb} any plan for {policy} to allow for its potential to {facts}"
    elif news == "bad" and exists:
        template = "{verb} {policy}, so as not to {harms}"
    elif news == "bad":
        template = "{verb} any plan for {policy}, so as not to {harms}"
    elif labelled["Harm"]:
        template = "{verb} {policy} to {gains}, with safeguards so as not to {harms}"
    else:
        template = "{verb} {policy} to {gains}"
    text = say(
        template,
        verb=say.logged(verb).capitalize(),
        policy=_with_article(policy, exists, say),
        gains=_joined(labelled["Benefit"], say(" and "), say),
        harms=_joined(labelled["Harm"], say(" or "), say),
        facts=_joined(labelled["Finding"], say(" and "), say),
    )
    if news in ("good", "mixed") and (condition := _needed(top, motion.favours)):
        text += say(", provided that {condition}", condition=condition)
    actions = [Action(verb=verb, text=text, anchors=tuple(effect))]
    if MEASURE in debate.open.rules.verbs and verb != MEASURE:
        actions.append(_measure(top, effect, _with_article(policy, True, say), say))
    return Conclusion(actions=tuple(actions))


def _policy(debate: Debate, top: Sequence[Docket], written: str) -> str:
    """One anchor's name for it may be narrower than what was argued: a tax is not every price."""
    motion = Motion.of(debate)
    subject = opening.leads_of(debate).subject or motion.agent
    said, asked = " ".join(map(_said, top)), stems(motion.text)
    try:
        # The Synthesizer may arrive at the question's own words without having seen them.
        policy = _phrase(written, said, debate.open.question, motion.say)
    except Refused:
        if not subject:
            raise
        policy = _phrase(subject, said, debate.open.question, motion.say)
    if stems(policy) <= asked:
        return policy
    if subject and stems(subject) <= asked:
        return subject
    pairs: Counter[str] = Counter(re.findall(r"(?=\b([a-z]+ [a-z]+)\b)", said))
    shared = (p for p, _ in pairs.most_common() if len(stems(p) & asked) == 2)
    if named := next((pair for pair in shared if stems(pair) & stems(subject or policy)), None):
        return named
    return policy if 2 * len(stems(policy) & asked) >= len(stems(policy)) else subject or policy


def _needed(top: Sequence[Docket], favours: int) -> str | None:
    """A condition that a source itself puts on a benefit."""
    gains = (docket for docket in top if label(docket, favours) == "Benefit")
    cited = (p.text for docket in gains for p in docket.preconditions if p.quote)
    needs = (NEEDS.match(text) for text in cited if not MODAL.search(text))
    return next((found[1] for found in needs if found), None)


def _measure(top: Sequence[Docket], effect: Mapping[str, str], policy: str, say: Wording) -> Action:
    """What the anchors leave most in doubt: a result's cause, or else what nobody measured."""
    uncaused = [d for d in top if d.kind == "result" and wording.only_sequence(d.quote.text)]
    measured = {effect[docket.id] for docket in top if docket.kind == "result"}
    unmeasured = [docket for docket in top if effect[docket.id] not in measured]
    doubted = uncaused or unmeasured or top
    effects = _joined([effect[docket.id] for docket in doubted], say(" and "), say)
    text = say("Measure the power of {policy} to {effects}", policy=policy, effects=effects)
    if uncaused:
        text += say(", apart from other causes")
    elif unmeasured:
        text += say(", for which no anchor reports a result")
    return Action(verb=MEASURE, text=text, anchors=tuple(docket.id for docket in doubted))


def _joined(phrases: Sequence[str], conjunction: str, say: Wording) -> str:
    named = [phrase for phrase in phrases if phrase not in map(say, POINTERS.values())]
    *first, last = dict.fromkeys(named or phrases) or [""]
    return ", ".join(first) + conjunction + last if first else last


def _said(docket: Docket) -> str:
    return f"{docket.claim.statement} {docket.quote.text}"


def _effect(docket: Docket, sort: str, text: str, say: Wording) -> str | None:
    """None for a phrase that strays from its own anchor."""
    try:
        text = _phrase(PARTICULARS.sub("", text), _said(docket), "", say)
    except Refused:
        return None
    words = stems(text)
    if say.language == "en":
        if not text.startswith("to "):
            return None
        verb, _, rest = text.removeprefix("to ").partition(" ")
        verb = verb if stems(verb) <= stems(_said(docket)) else MILDER.get(verb, verb)
        rest = AMOUNT.sub(lambda found: "part of " * bool(found[1]), rest)
        rest = rest.partition(" and ")[0] if len(rest.split()) > LONGEST_EFFECT else rest
        text, words = f"{verb} {rest}", stems(rest)  # the verb is the Synthesizer's own
    close = 2 * len(words & stems(_said(docket))) >= len(words) > 0
    turned = tone(text) == {"Benefit": -1, "Harm": 1}.get(sort)
    return text if close and not turned else None


def _phrase(text: str, said: str, question: str, say: Wording) -> str:
    """`text` if it adds nothing to what the anchors `said`."""
    text = " ".join(text.strip(" .。").split())
    if say.language == "en":
        text = _sentence_case(text, said, question)
    if modal := MODAL.search(text):
        raise Refused(f'the policy uses the modal verb "{modal[0]}"')
    for flaw in wording.inventions(text, said, question):
        raise Refused(str(flaw))
    if not stems(text) & stems(f"{said} {question}"):
        raise Refused("the policy is not named in the findings' words")
    return text


def _sentence_case(text: str, said: str, question: str) -> str:
    """Capitals stay only on what could be a name."""
    common = stems(" ".join(re.findall(r"\b[a-z]+", f"{said} {question}")))
    named = {word.strip(".") for name in names(said) for word in name.split()}
    return " ".join(
        word.lower()
        if (word.istitle() and word.isalpha() and stems(word) <= common)
        or (n == 0 and word.strip(".") not in named and not word.isupper())
        else word
        for n, word in enumerate(text.split())
    )


def _with_article(policy: str, definite: bool, say: Wording) -> str:
    if say.language != "en":
        return policy
    bare = re.sub(r"^(?:an?|the) ", "", policy)
    if UNCOUNTED.search(bare):
        return bare
    return f"{'the' if definite else 'an' if bare[0] in 'aeiou' else 'a'} {bare}"
