"""What a verdict on findings rests on. No database and no model."""

import pytest

from logs import opened, quote, then
from moot_graph import fragility
from moot_graph import moves as m
from moot_graph.errors import BadInput
from moot_graph.moves.findings import Finding, Reading
from moot_graph.moves.frame import Frame, Issue, Option
from moot_orchestrator.history.whatif import suppose

ISSUE = Issue(id="I1", text="Does tutoring raise reading scores?")


def found(n, study=None, side="for", document=None, publisher="Journal", **more):
    cited = quote(f"Result {n}.", document=document or f"paper{n}.md", publisher=publisher)
    fields = {"design": "randomised", "study": study, "side": side, **more}
    return Finding(id=f"F1.{n}", issue="I1", text=f"Finding {n}", evidence=(cited,), **fields)


def argued(*claims, unclaimed=(), options=()):
    """Each claim is a list of findings, and passes every check."""
    genre = "choice" if options else "proposal"
    frame = Frame(genre=genre, motion="It helps.", issues=(ISSUE,), options=options)
    every = [*(finding for claim in claims for finding in claim), *unclaimed]
    debate = then(then(opened(), "referee", frame), "referee", Reading(passages=(), findings=every))
    for n, own in enumerate(claims, 1):
        key, first = f"C{n}", own[0]
        rests = {"findings": [f.id for f in own], "evidence": [f.evidence[0] for f in own]}
        claim = m.Claim(id=key, round=1, statement=key, issue="I1", option=first.option, **rests)
        answers = {"support": "yes", "bearing": first.side, "kind": "result"}
        judged = [m.Judgment(claim=key, aspect=a, answer=word) for a, word in answers.items()]
        cleared = [m.Cleared(claim=key, check=check) for check in m.CHECKS]
        debate = then(then(debate, "proponent", claim), "referee", m.Several(moves=judged))
        debate = then(debate, "skeptic", m.Several(moves=cleared))
    return debate


def closed(debate):
    return then(debate, "referee", m.Close(status="complete", brief={}, markdown=""))


def pins(debate):
    return [(one.name, one.verdict) for one in fragility.linchpins(debate)]


def test_a_claim_on_three_studies_loses_one_finding_and_falls_with_the_last():
    debate = closed(
        argued([found(1, "Leeds trial"), found(2, "Oslo trial"), found(3, "Lima trial")])
    )
    for name in ("Leeds trial", "leeds", "paper1.md", "f1.1", "debate-F1.1"):
        result = suppose(debate, [name])
        assert [one.id for one in result.findings_lost] == ["debate-F1.1"]
        assert (result.verdict, result.certainty, result.fallen) == ("supported", "high", [])
        assert [one.quote for one in result.anchors[0].evidence] == ["Result 2.", "Result 3."]
    alone = suppose(debate, ["Leeds", "Oslo"])
    assert (alone.certainty_before, alone.certainty) == ("high", "moderate")
    for names in (["Leeds", "Oslo", "Lima"], ["Journal"], ["C1"]):
        result = suppose(debate, names)
        assert (result.verdict, len(result.fallen), len(result.findings_lost)) == (
            "undecided",
            1,
            3,
        )
    assert pins(debate) == []
    with pytest.raises(BadInput, match=r"more than one.*Leeds trial; Oslo trial"):
        suppose(debate, ["trial"])


def test_one_study_in_three_reports_is_one_linchpin():
    debate = argued([found(n, "STAR", publisher=f"Paper {n}") for n in (1, 2, 3)])
    assert pins(debate) == [("STAR", "undecided")]
    assert pins(argued([found(1, publisher="Audit Office")])) == [("Audit Office", "undecided")]


def test_without_a_correction_the_finding_that_it_felled_is_weighed_again():
    correction = found(3, side=None, bearing="caution", publisher="Erratum")
    debate = argued([found(1, "A")], [found(2, "B", "against")], unclaimed=[correction])
    raised = {"check": "source", "ground": "corrected", "text": "It was corrected."}
    challenge = m.Challenge(id="C1-1", target="C1", quote=correction.evidence[0], **raised)
    debate = then(debate, "skeptic", challenge)
    debate = closed(then(debate, "referee", m.Ruling(challenge="C1-1", upheld=True, reason="So.")))
    for name in ("F1.3", "Erratum", "C1-1"):
        result = suppose(debate, [name])
        assert (result.verdict_before, result.verdict) == ("refuted", "contested")
    assert pins(debate) == [("B", "undecided"), ("Erratum", "contested")]


def test_an_essential_precondition_takes_all_of_its_claims_findings():
    needed = [m.Precondition(text=text, essential=text == "Tutors") for text in ("Tutors", "Tea")]
    debate = argued([found(1, "A"), found(2, "B")])
    debate = then(debate, "proponent", m.Detail(claim="C1", preconditions=needed))
    assert pins(debate) == [("Tutors", "undecided")]


def test_a_source_without_which_another_option_wins_is_a_linchpin():
    options = (Option(id="X1", text="Web"), Option(id="X2", text="Post"))
    post = found(2, "B", option="X2", design="survey")
    debate = closed(argued([found(1, "A", option="X1")], [post], options=options))
    [linchpin] = fragility.linchpins(debate)
    assert (linchpin.name, linchpin.verdict, linchpin.choice) == ("A", "supported", "Post")
    result = suppose(debate, ["A"])
    assert (result.choice_before, result.choice) == ("Web", "Post")
