"""What kind of question is before the house."""

import re
from dataclasses import dataclass

from moot_graph.state import Debate
from moot_knowledge.language.tone import CHANGE, HARM, HELP, mentions, tone
from moot_knowledge.language.words import cue, stems
from moot_knowledge.proof.wording import CAUSAL
from moot_orchestrator.report.translations import Wording

OPEN_ENDED = {
    "en": r"(?:\w+ )?(?:what|which|who|whom|whose|why|how|where|when)\b",
    "de": r"(?:\w+ )?(?:was|welche\w?|wer|warum|weshalb|wieso|wie|wo|wann)\b",
    "zh": r".*(?:什么|哪|如何|怎么|怎样|谁)",
}
PROPOSAL = cue(
    r"should|shall|ought|must|worth|advisable|wise|good idea|soll\w*|muss|müssen|lohnt|sinnvoll",
    unspaced="应该|应当|是否应|应否|要不要|该不该|值得",
)
SEEKS = cue(r"best|most effective|how (?:can|could|to|do we)|besten?", unspaced="如何|怎样")
AUXILIARY = re.compile(r"^(?:do|does|did|is|are|was|were|has|have|can|will|would) ", re.IGNORECASE)
UNDOES = cue(
    r"repeal|abolish|ban|scrap|end|stop|remove|cancel|close|drop|withdraw|phase out"
    r"|abschaffen|abgeschafft|aufheben|verbieten|beenden",
    unspaced="废除|取消|禁止|停止",
)
ENACTS = cue(r"introduce|adopt|impose|implement|einführen|erheben", unspaced="采用|征收|实行")
# "Should we tax carbon to stop warming?" stops no tax.
PURPOSE = re.compile(r"(?<!wise)(?<!ought)(?<!idea)(?<!advisable) to .*|, um .*")
ACTS = re.compile(r"(?:do|does|did|will|would|can) (?:an? |the )?(.+)", re.IGNORECASE)
AGENT_WORDS = 4
# Words that end many a question, and that a sentence on its topic need not have.
GENERAL = cue(
    r"\w+ly|works?|matters?|succe\w+|worth\w*|wise|good|bad|best|true|fair|justified|necessary"
    r"|sense|ideas?|polic(?:y|ies)|plans?|ways?|options?|approach|measures?|programm?e?s?|schemes?"
    r"|today|soon|next|years?|future|term|run|overall|whole|place|practice|people|countr(?:y|ies)"
    r"|(?:adopt|introduc|implement|impos|keep|kept|us)(?:e|ed|ing)?"
)
MENTIONED = 0.5  # of the subject's words


@dataclass(frozen=True)
class Motion:
    text: str
    say: Wording

    @classmethod
    def of(cls, debate: Debate) -> "Motion":
        question = debate.open.question
        return cls(debate.proposition or question, Wording.of(question))

    @property
    def genre(self) -> str:
        return "policy" if PROPOSAL.search(self.text) else "fact"

    @property
    def proposal(self) -> str:
        return PURPOSE.sub("", self.text)

    @property
    def agent(self) -> str:
        """What a question of fact asks the effect of: "a levy" in "Does a levy cut litter?"."""
        asked = ACTS.match(self.text)
        if asked is None:
            return ""
        verbs = (found for cue in (CHANGE, HARM, HELP, CAUSAL) if (found := cue.search(asked[1])))
        words = asked[1][: min((verb.start() for verb in verbs), default=0)].split()
        return " ".join(words) if len(words) <= AGENT_WORDS else ""

    @property
    def favours(self) -> int:
        """1 if good news about the subject is for the motion, -1 if against it, else 0."""
        if self.genre == "fact":
            return 0
        return -1 if UNDOES.search(self.proposal) else 1

    @property
    def leaning(self) -> int:
        """As `favours`, but also for facts: bad news is for "Does it raise prices?"."""
        return self.favours or tone(self.text)

    def topic(self, subject: str) -> tuple[str, ...]:
        """The question's words for its subject, and its last noun: what is taxed, or affected."""
        if self.say.language != "en":
            return ()
        asked = self.proposal if self.genre == "policy" else self.text
        verbs = (CHANGE, HARM, HELP, CAUSAL, UNDOES, GENERAL)
        words = [w for w in re.findall(r"[^\W\d_]{3,}", asked) if stems(w)]
        words = [w for w in words if not any(cue.fullmatch(w) for cue in verbs)]
        # The model may shorten a word: "subs".
        starts = tuple(stems(subject or self.agent))
        own = [word for word in words if word.lower().startswith(starts)]
        last = [word for word in words if word.islower()][-1:]
        return tuple(dict.fromkeys(word.lower() for word in own + last))

    def sign(self, subject: str) -> int:
        """1 if what bears `statement` out is for the motion, -1 if it is against."""
        return -1 if subject and self.favours < 0 else 1

    def statement(self, subject: str) -> str:
        """What a sentence can bear out. No evidence entails a "should", but some shows help."""
        if self.genre == "policy" and subject:
            return self.say("The {subject} helps.", subject=subject)
        said = AUXILIARY.sub("", self.text).rstrip("?.？。吗 ")
        return f"{said[:1].upper()}{said[1:]}{self.say('.')}"

    def unmentioned(self, quote: str, subject: str) -> str:
        """What a quote must be about and does not name: the subject, or a fact's other terms."""
        if subject or self.say.language != "en":
            return subject if mentions(quote, subject) < MENTIONED else ""
        terms = HARM.sub("", HELP.sub("", CHANGE.sub("", self.text)))
        # A "carbon tax" names enough of a "carbon price".
        named = stems(quote) | stems(self.agent * (mentions(quote, self.agent) >= MENTIONED))
        return " ".join(word for word in re.findall(r"\w+", terms) if stems(word) - named)


def is_open_ended(question: str) -> bool:
    return bool(re.match(OPEN_ENDED[Wording.of(question).language], question, re.IGNORECASE))


def seeks_action(question: str) -> bool:
    """No sentence bears out "X is the best way", but many speak for or against doing X."""
    return bool(PROPOSAL.search(question) or SEEKS.search(question))
