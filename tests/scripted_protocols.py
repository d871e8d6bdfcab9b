"""Plain replies to the prompts of the council, the panel and the review, for any subject."""

import re

from scripted_thorough import lines

RISKS = {"confidence": 8, "safety_risk": 3, "financial_risk": 2}
DOUBTS = {"concede": "the figure was measured", "but": "one town is a small sample"}
CHANGE = {"would_change_my_mind": "a trial showing harm"}


def choices(request, name):
    """Those of a field, which may be one of a list's items."""
    shapes = (request.schema, *request.schema.get("$defs", {}).values())
    field = next(shape["properties"][name] for shape in shapes if name in shape["properties"])
    return [field["const"]] if "const" in field else field["enum"]


def findings(request):
    """By their ids."""
    return dict(lines(request, r"^Finding ([\w.]+)[^:\n]*: (.*)"))


def ratings(**changes):
    def reply(request):
        given = {"reason": "So the quotes say."} | RISKS | changes
        return {"ratings": [{"id": key} | given for key in lines(request, r"^Item ([\w.]+),")]}

    return reply


def ballot(request):
    ranking = [int(n) for n in lines(request, r"^Plan (\d+):")]
    doubting = "You are the Skeptic" in request.prompt
    return {"reason": "The points bear it out.", "ranking": ranking[::-1] if doubting else ranking}


def complying(word):
    def reply(request):
        cases = lines(request, r"^Case (\d+)")
        return {
            "cases": [{"case": int(n), "reason": "I read it.", "complies": word} for n in cases]
        }

    return reply


def propose(request):
    [question] = lines(request, r"^Question: (.*)")
    return {"plans": [re.sub(r"^Should (we|the \w+) (.)", lambda m: m[2].upper(), question)[:-1]]}


def argue(request):
    tag = choices(request, "tag")[0]
    return {
        "claims": [{"findings": [k], "claim": v, "tag": tag} for k, v in findings(request).items()]
    }


def reflecting(counts=lambda _: "Some", **changes):
    """`counts` is given each claim's text."""

    def reply(request):
        claims = dict(lines(request, r"^Claim ([\w.]+),.*\n(.*)"))
        [faced] = lines(request, r"^You must answer: (.*)")
        return {
            "weights": [{"claim": key, "counts": counts(text)} for key, text in claims.items()],
            "rebuttals": [{"claim": key} | DOUBTS for key in re.findall(r"C[\d.]+", faced)],
            "rests_on": list(claims)[:1],
            "view": "On balance it seems to help.",
            "confidence": 70,
            **CHANGE,
            **changes,
        }

    return reply


def read(request):
    shown = lines(request, r"\[s(\d+)\] (.*?)(?= *\[s\d+\]|$)")
    usual = {"kind": "result", "basis": "measurement"}
    return {"findings": [{"sentences": [int(n)], "shows": text} | usual for n, text in shown[:4]]}


def follow_up(request):
    asked = {"tool": choices(request, "tool")[0], "kind": "gap", "question": "Is that all?"}
    return {"follow_ups": [asked] if "give at least one" in request.prompt else []}


def cause(request):
    key, text = next(iter(findings(request).items()))
    return {"finding": key, "chain": [], "cause": text, "action": "Measure it again."}


def signing(agrees=True, reason="My data fit it."):
    word = {"reason": reason, "agrees": agrees}
    return {"represents": word, "follows": word | {"agrees": True}}


def explaining(parts, misread="$^"):
    """A finding has the part of the first pattern in `parts` that it matches."""

    def reply(request):
        return {
            "findings": [
                {"finding": key, "reason": "I read it.", "borne_out": not re.search(misread, text)}
                | {"part": next((p for k, p in parts.items() if re.search(k, text)), "none")}
                for key, text in findings(request).items()
            ]
        }

    return reply


REPLIES = {
    "council/propose": propose,
    "council/rate": lambda _: RISKS,
    "council/ratings": ratings(),
    "council/audit": lambda _: "Unknown",
    "council/confirm": lambda _: "Unrelated",
    "council/red_lines": lambda _: {"evidence": []},
    "council/compliance": complying("no"),
    "council/contradictions": lambda _: {"contradictions": []},
    "council/vote": lambda request: "Wait" if "As the Skeptic" in request.prompt else "Proceed",
    "council/ballot": ballot,
    "panel/question": lambda _: {"question": "Who bears the cost?"},
    "panel/advise": lambda _: {"id": 2, "why": "it gives a measured result"},
    "panel/tag": lambda request: {"tag": choices(request, "tag")[0]},
    "panel/argue": argue,
    "panel/appraise": lambda _: "Some",
    "panel/rebut": lambda _: DOUBTS,
    "panel/change": lambda _: CHANGE,
    "panel/reflect": reflecting(),
    "review/find": lambda _: {"id": 1},
    "review/read": read,
    "review/moderate": lambda r: {"tool": choices(r, "tool")[-1], "question": "", "kind": "gap"},
    "review/follow_up": follow_up,
    "review/why": lambda _: "No",
    "review/draft": lambda _: {"finding": 1, "cause": "", "verb": "measure", "what": "it again"},
    "review/cause": cause,
    "review/sign": lambda _: "Yes",
    "review/sign_off": lambda _: signing(),
    "review/explain": explaining({}),
}
