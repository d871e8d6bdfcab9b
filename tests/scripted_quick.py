"""A small model's replies at the quick depth, for any subject. A test scripts what it is about."""

import re

BAD_NEWS = re.compile("burden|failed|harm|no difference|did not")


def field(request, name):
    return re.findall(rf'^{name}: "?(.*?)"?$', request.prompt, re.MULTILINE)[-1]


def asked(request):
    return request.body["messages"][-1]["content"].splitlines()[-1].removeprefix("Question: ")


def terms(text):
    return {word[:5] for word in re.findall(r"\w{4,}", text.lower())}


def thing(question):
    return " ".join(question.rstrip("?").split()[-2:])


def reply(request):
    match request.step:
        case "genre":
            first = asked(request).split()[0]
            kinds = {"Should": "proposal", "Which": "choice", "What": "open", "Why": "open"}
            kind = kinds.get(first, "fact")
            guess = "yes" if kind in ("proposal", "fact") else "hard to say"
            return {"asks": first, "guess": guess, "kind": kind}
        case "proposal":
            name = thing(asked(request))
            return {"thing": f"the {name}", "claim": f"The {name} cuts litter.", "if_so": "yes"}
        case "effect":
            said = asked(request).partition("Quote: ")[2]
            return "Bad" if BAD_NEWS.search(said) else "Good" if "cuts" in said else "Unrelated"
        case "fact":
            claim = asked(request).partition(" ")[2].rstrip("?")
            return {"thing": "", "claims": [claim[:1].upper() + claim[1:]], "causal": False}
        case "choice":
            return {"options": re.split(", | or ", asked(request).partition(": ")[2].rstrip("?"))}
        case "open":
            return {"thing": "", "questions": [asked(request)]}
        case "option":
            shape = request.body["response_format"]["json_schema"]["schema"]
            *options, neither = shape["properties"]["answer"]["enum"]
            quote = field(request, "Quote")
            named = [text for text in options if terms(text) <= terms(quote)]
            return {"answer": named[0] if named and not BAD_NEWS.search(quote) else neither}
        case "side":
            return "Against" if re.search("burden|harm|cost", field(request, "Finding")) else "For"
    words = {"kind": "Result", "object": "No"}
    return words.get(request.step, "Yes")
