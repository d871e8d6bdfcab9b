"""What a careful model would reply at the thorough depth, about the tests' small documents."""

import re

BAD_NEWS = re.compile("burden|fell|failed|harm|no difference")
MOST = 12  # findings in one reading


def lines(request, pattern):
    return re.findall(pattern, request.body["messages"][-1]["content"], re.MULTILINE)


def sentences(request):
    """By their numbers."""
    found = lines(request, r"\[s(\d+)\] (.*?)(?= *\[s\d+\]|$)")
    return {int(number): text for number, text in found}


def number_of(request, words):
    return next(number for number, text in sentences(request).items() if words in text)


def claims(request):
    """By a claim's id, its text and its findings."""
    blocks = lines(request, r"^Claim (C[\w.]+).*\n(.*)\n((?:.+\n?)*)")
    return {
        key: (text, re.findall(r"^Finding ([\w.-]+)", rest, re.M)) for key, text, rest in blocks
    }


def issue(question, decisive=True, causal=True):
    return {"question": question, "decisive": decisive, "causal": causal, "searches": [question]}


def framed(motion, *issues, genre="proposal", options=(), main=None, language="English"):
    return {
        "language": language,
        "genre": genre,
        "motion": motion,
        "options": list(options),
        "issues": [one if isinstance(one, dict) else issue(one) for one in issues],
        "main_issue": main,
    }


def found(number, text, side="for", **fields):
    empty = dict.fromkeys(("option", "design", "study", "who_where", "period", "size"))
    usual = {"issue": "I1", "bearing": "direct", "kind": "result", "flags": []}
    return {"sentences": [number], "shows": text, "side": side} | empty | usual | fields


def reader(readings):
    """Finds the sentences that have a key of `readings` in them, and gives them its fields."""

    def reply(request):
        shown = sentences(request).items()
        own = [found(n, text, **f) for n, text in shown for k, f in readings.items() if k in text]
        return listed(request, own)

    return reply


def listed(request, findings):
    """Among options, each finding also says how they compared."""
    ranked = any("`ranking`" in one["content"] for one in request.body["messages"])
    return {"findings": [({"ranking": []} if ranked else {}) | one for one in findings]}


def objecting(words, ground, question, prompted_by=None):
    """Questions each claim that has `words` in it."""

    def reply(request):
        raised = [
            {"claim": key, "findings": findings, "ground": ground, "question": question}
            | {"sentence": prompted_by and number_of(request, prompted_by)}
            for key, (text, findings) in claims(request).items()
            if words in text
        ]
        return {"objections": raised}

    return reply


def responding(position, narrowed=None, withdrawn=()):
    def reply(request):
        given = {"reply": "So much I grant.", "position": position, "further_findings": []}
        given |= {"narrowed_claim": narrowed, "withdrawn_findings": list(withdrawn)}
        return {"responses": [{"claim": key} | given for key in claims(request)]}

    return reply


def ruling(outcome="dismissed", reason="The quotes settle it.", against=BAD_NEWS, unsound=None):
    """`against` and `unsound` are patterns of the claims that are so. Upheld, a claim falls."""

    def reply(request):
        shown = claims(request)
        read = [
            {
                "claim": key,
                "reason": reason,
                "side": "against" if re.search(against, text) else "for",
            }
            | {"borne_out": not bad, "misread_findings": findings if bad else []}
            for key, (text, findings) in shown.items()
            for bad in [bool(unsound and re.search(unsound, text))]
        ]
        every = [key for _, findings in shown.values() for key in findings]
        ruled = [
            {"objection": key, "reason": reason, "outcome": outcome, "findings_that_fall": every}
            for key in lines(request, r"^Objection (\S+) \(")
        ]
        return {"claims": read, "objections": ruled}

    return reply


def written(section, text, *cites, **fields):
    usual = {"issue": None, "verb": None, "inference": False}
    return {"section": section, "text": text, "cites": list(cites)} | usual | fields


def proofreading(unsupported="$^"):
    def reply(request):
        shown = lines(request, r"^Sentence (S\d+)[^:]*: (.*)")
        checks = [(key, not re.search(unsupported, text)) for key, text in shown]
        return {"sentences": [{"id": k, "reason": "I read it.", "supported": s} for k, s in checks]}

    return reply


def frame(request):
    [question] = lines(request, r"^Question: (.*)")
    given = lines(request, r"^\d+\. (.*)")
    return framed(question.rstrip("?") + ".", *given, "Does it help?", "Does it hurt?")


def read(request):
    """Any sentence that shares a word of its subject with the question is a finding."""
    [question] = lines(request, r"^Question: (.*)")
    subject = set(re.findall(r"\w{4,}", question.casefold())) - {"should", "city", "does"}
    *_, helps, hurts = ["I1", "I1", *lines(request, r"^Issue (I\d+):")]
    option = next(iter(lines(request, r"^Option (X\d+):")), None)
    findings = [
        found(n, text, *["against"] * bad, issue=hurts if bad else helps, option=option)
        for n, text in sentences(request).items()
        if subject & set(re.findall(r"\w+", text.casefold()))
        for bad in [bool(BAD_NEWS.search(text))]
    ]
    return listed(request, findings[:MOST])


def argue(request):
    needs = [{"condition": "People notice the price.", "essential": True}]
    made = [
        {"findings": [key], "claim": text, "why_it_matters": "it shows the effect"}
        | {"holds_if": needs}
        for key, text in lines(request, r"^Finding ([\w.-]+), on .*?: (.*)")
    ]
    return {"claims": made}


def write(request):
    if lines(request, "^# Your draft"):
        return {"sentences": []}
    memo, standing, key = [], [], None
    for key_of_issue, one, side, text in lines(
        request, r"^# Issue (I\d+)|^Finding ([\w.-]+) \((for|against|context)[^)]*\): (.*)"
    ):
        key = key_of_issue or key
        if one:
            memo.append(written("issue", text, one, issue=key))
            standing += [(text, one)] * (side != "context")
    if standing and not lines(request, "^Outcome: undecided"):
        verb = next(iter(re.findall(r"out of: (\w+)", request.prompt)), "pilot").capitalize()
        memo.append(written("answer", *standing[0]))
        memo.append(written("action", f"{verb} the measure.", standing[0][1], verb=verb))
    return {"sentences": [*memo, written("gap", "The documents say nothing of later years.")]}


REPLIES = {
    "frame": frame,
    "read": read,
    "collate": lambda _: {"sources": [], "answers": []},
    "argue": argue,
    "examine": lambda _: {"objections": []},
    "objection": lambda _: {"objections": []},
    "respond": responding("answer"),
    "rule": ruling(),
    "write": write,
    "proofread": proofreading(),
    "gaps": proofreading(),
    "accept": lambda _: {"reason": "It answers the question.", "answers": True},
}
