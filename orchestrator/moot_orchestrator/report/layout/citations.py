"""Numbers the findings that a brief cites, in the order in which it first cites them."""

import re
from collections.abc import Iterable

from moot_orchestrator.report.brief import Brief, Finding, Sentence
from moot_orchestrator.report.layout import sources
from moot_orchestrator.report.layout.blocks import Span, joined, words
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording

FINDING = re.compile(r"(?<![A-Za-z\d])(F\d+(?:\.\d+)+)")


class Citations:
    def __init__(self, brief: Brief) -> None:
        self.brief, self.say = brief, Wording(brief.language)
        self.numbers: dict[str, int] = {}
        self.findings = {finding.id: finding for finding in brief.findings}
        self.claims = {claim.id: claim for claim in brief.claims}

    def behind(self, keys: Iterable[str]) -> list[Finding]:
        """A claim is cited by its findings, without those that fell unless all did."""
        found: list[Finding] = []
        for key in keys:
            own = [key] if key in self.findings else self.claims[key].findings
            every = [self.findings[one] for one in own]
            found += [one for one in every if one.status != "rejected"] or every
        return list({finding.id: finding for finding in found}.values())

    def marks(self, keys: Iterable[str]) -> list[Span]:
        found = self.behind(keys)
        for finding in found:
            self.numbers.setdefault(finding.id, len(self.numbers) + 1)
        return self.known_marks(found)

    def known_marks(self, found: Iterable[Finding]) -> list[Span]:
        """Of those that the evidence table already holds."""
        known = sorted((self.numbers[one.id], one.id) for one in found if one.id in self.numbers)
        return [Span(text=f"[{n}]", style="cite", number=n, node=key) for n, key in known]

    def cited(self, text: str, marks: list[Span], node: str | None = None) -> list[Span]:
        """The marks stand before the full stop."""
        text = self.say.ended(plain(text))
        if not marks:
            return words(text, node)
        body, end = (text[:-1], text[-1]) if text.endswith((".", "。")) else (text, "")
        return [*words(body, node), *words(self.say.space), *marks, *words(end)]

    def sentence(self, sentence: Sentence) -> list[Span]:
        say, node, marks = self.say, sentence.id, self.marks(sentence.cites)
        if sentence.inference:
            flag = words(say("Our inference from"), node, "emphasis")
            premises = [*flag, *words(" "), *marks, *words(say("."))]
            spans = joined([self.cited(sentence.text, [], node), premises], say.space)
        else:
            spans = self.cited(sentence.text, marks, node)
        verb = plain(sentence.lead or "")
        if not (verb and spans[0].text.startswith(verb)):
            return spans
        rest = words(spans[0].text.removeprefix(verb), node)
        return [*words(verb, node, "strong"), *rest, *spans[1:]]

    def prose(self, sentences: Iterable[Sentence]) -> list[Span]:
        return joined(map(self.sentence, sentences), self.say.space)

    def retold(self, text: str, node: str | None = None) -> list[Span]:
        """The roles name findings by their ids, which a reader has never seen."""
        spans: list[Span] = []
        for n, part in enumerate(FINDING.split(plain(text))):
            if finding := self.findings.get(f"{self.brief.id}-{part}") if n % 2 else None:
                spans += self.known_marks([finding]) or words(sources.name(finding), finding.id)
            else:
                spans += words(part, node)
        return spans
