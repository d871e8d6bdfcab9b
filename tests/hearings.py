"""Debates with a frame, findings and a memo, built move by move with no database or model."""

from dataclasses import replace

from logs import OPENING, quote, then, turn
from moot_graph import moves as m
from moot_graph import state
from moot_graph.moves.findings import Finding, Reading, Selection
from moot_graph.moves.frame import Frame, Issue, Option
from moot_graph.moves.memo import Memo, Sentence
from moot_orchestrator.report import builder, markdown

QUESTION = "Should the clinic send text reminders?"
ISSUES = ("Do reminders cut missed visits?", "Do they annoy patients?", "What do they cost?")
SHELF = {name: f"{name}.md" for name in ("leeds", "perth", "survey", "budget", "menu", "rota")}


def framed(question=QUESTION, genre="proposal", options=(), language="English", name="debate"):
    corpus = m.Corpus(collection="c", documents=len(SHELF))
    opening = OPENING.model_copy(update={"question": question, "corpus": corpus})
    debate = state.fold([turn(name, 0, "", "user", opening, "open")])
    frame = Frame(
        genre=genre,
        motion="The clinic should send text reminders.",
        issues=[Issue(id=f"I{n}", text=text, decisive=n < 3) for n, text in enumerate(ISSUES, 1)],
        options=[Option(id=f"X{n}", text=text) for n, text in enumerate(options, 1)],
        main="I1",
        language=language,
    )
    sitting = m.Sitting(depth="thorough", context_tokens=10**5, models={"referee": "judge-9"})
    for move in (sitting, m.Shelf(documents=SHELF, characters=900, passages=len(SHELF)), frame):
        debate = then(debate, "referee", move)
    return debate


def finding(n, document, text, side="for", issue="I1", source=None, **fields):
    place = {"id": f"{document}:{n}", "document": f"{document}.md", "date": "2025"}
    evidence = [quote(text, **place | (source or {}))]
    return Finding(id=f"F1.{n}", issue=issue, text=text, evidence=evidence, side=side, **fields)


def read(debate, *findings):
    passages = [f"{name}:0" for name in SHELF]
    debate = then(debate, "referee", Selection(batches=[passages], whole=True))
    return then(debate, "referee", Reading(passages=passages, findings=findings))


def argued(debate, key, statement, *numbers, revises=None, heard=True):
    """Adds a claim on those findings. If it is `heard`, it passes everything."""
    own = [debate.findings[f"F1.{n}"] for n in numbers]
    side = own[0].side
    claim = m.Claim(
        id=key,
        round=1,
        statement=statement,
        evidence=[*dict.fromkeys(quote for one in own for quote in one.evidence)],
        issue=own[0].issue,
        option=own[0].option,
        findings=[one.id for one in own],
        revises=revises,
    )
    debate = then(debate, debate.role_of(side), claim)
    if not heard:
        return debate
    answers = {"support": "yes", "bearing": side, "kind": own[0].kind}
    judged = [m.Judgment(claim=key, aspect=name, answer=word) for name, word in answers.items()]
    debate = then(debate, "referee", m.Several(moves=judged))
    cleared = [m.Cleared(claim=key, check=check) for check in m.CHECKS]
    return then(debate, debate.claims[key].examiner, m.Several(moves=cleared))


def questioned(debate, key, text, response, reason, upheld=False, **ruling):
    docket = debate.claims[key]
    asked = m.Challenge(id=f"{key}-1", target=key, check="case", ground="limit", text=text)
    debate = then(debate, docket.examiner, asked)
    debate = then(debate, docket.author, m.Response(claim=key, **response))
    ruled = m.Ruling(challenge=asked.id, upheld=upheld, reason=reason, **ruling)
    return then(debate, "referee", ruled)


def written(debate, *sentences, dropped=0):
    """Each sentence is its section, its text, what it cites and any other fields."""
    memo = [
        Sentence(id=f"S{n}", section=section, text=text, cites=cites.split(), **dict(*more))
        for n, (section, text, cites, *more) in enumerate(sentences, 1)
    ]
    return ended(then(debate, "synthesizer", Memo(sentences=memo, dropped=dropped)))


def ended(debate):
    return replace(debate, closing=True)


def closed(debate):
    brief = builder.write(ended(debate), "the last ruling")
    brief = brief.model_copy(update={"status": "complete"})
    said = {"brief": brief.model_dump(mode="json"), "markdown": markdown.render(brief)}
    return then(debate, "referee", m.Close(status="complete", **said))


def roofs(name="debate"):
    """A choice, with a trial for one option and a trial against another."""
    trial = {"design": "randomised"}
    debate = read(
        framed("Which roof?", "choice", ("Slate", "Thatch", "Steel"), name=name),
        finding(1, "leeds", "Steel roofs leaked least.", option="X3", **trial),
        finding(2, "perth", "Thatch leaked most.", "against", option="X2", **trial),
    )
    debate = argued(argued(debate, "C1", "Steel leaks least.", 1), "C2", "Thatch leaks.", 2)
    return written(debate, ("answer", "Steel leaked least.", "C1"))


def reminders(name="debate"):
    """Two trials for, a survey against that was narrowed, a forecast, and a claim that fell."""
    trial = {"design": "randomised", "place": "outpatients, Leeds", "size": "4,100 patients"}
    row = {"caption": "Table 2. Missed visits by arm", "locator": "row 3", "page": 4}
    debate = read(
        framed(name=name),
        finding(1, "leeds", "Reminders cut missed visits from 12% to 8%.", study="Leeds", **trial),
        finding(2, "perth", "Arm: texts; Missed: 7% | 11%", source=row, design="randomised"),
        finding(3, "survey", "One patient in ten disliked them.", "against", "I2", design="survey"),
        finding(4, "budget", "They will save £9,000 by 2031.", issue="I3", kind="forecast"),
        finding(5, "survey", "Complaints doubled in May.", "against", "I2"),
        finding(6, "leeds", "A Swiss trial is said to agree.", second_hand=True),
    )
    debate = argued(debate, "C1", "Reminders cut missed visits.", 1, 2, 6)
    holds = {"position": "hold", "text": "Perth is rural.", "evidence": debate.found[1].evidence}
    debate = questioned(debate, "C1", "Why would it hold outside a city?", holds, "Perth shows it.")
    debate = argued(debate, "C2", "Patients hate reminders.", 3)
    narrows = {"position": "revise"}
    debate = questioned(debate, "C2", "Is one in ten all?", narrows, "It overstates.", upheld=True)
    debate = argued(debate, "C2.2", "Some patients dislike reminders.", 3, revises="C2")
    debate = argued(debate, "C3", "Reminders would save money.", 4)
    debate = argued(debate, "C4", "Reminders raised complaints.", 5)
    concedes = {"position": "concede"}
    debate = questioned(debate, "C4", "Had they begun?", concedes, "They began in June.", True)
    debate = written(
        debate,
        ("answer", "In two trials, reminders cut missed visits.", "F1.2 F1.1"),
        ("action", "Send a text before each visit.", "C1", {"lead": "Send"}),
        ("action", "Offer a way out.", "F1.3", {"lead": "Offer", "inference": True}),
        ("issue", "Missed visits fell from 12% to 8%.", "F1.1", {"issue": "I1"}),
        ("issue", "One patient in ten disliked them.", "C2.2", {"issue": "I2"}),
        ("against", "Some patients dislike them.", "F1.3"),
        ("change", "A trial in which nothing changed.", "F1.1", {"inference": True}),
        ("gap", "Patients without a phone.", ""),
        dropped=1,
    )
    action = m.Action(verb="send", text="Send a text before each visit.", anchors=["C1"])
    return then(debate, "synthesizer", m.Conclusion(actions=[action]))
