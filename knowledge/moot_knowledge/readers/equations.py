"""An equation on one line, from Office's markup or MathML: (a+b)/2, x², √n."""

import re

from lxml.etree import _Element as Element

from moot_knowledge.readers.content import SPACED, raised
from moot_knowledge.readers.elements import attribute, tag

ONE_TERM = re.compile(r"[-−]?(?:[\d.,]+|\w+)|\([^()]*\)")
UNSEEN = ("annotation", "annotation-xml", "mphantom", "del", "moveFrom")


def office(element: Element) -> str:
    name = tag(element)
    if name.endswith("Pr") or name in UNSEEN:
        return ""
    if name == "r":
        marks = (element.find(f"{{*}}rPr/{{*}}{n}") for n in ("strike", "dstrike", "vanish"))
        gone = any(m is not None and attribute(m, "val") not in ("0", "false") for m in marks)
        return "" if gone else "".join(text.text or "" for text in element.iterfind("{*}t"))
    listed = [(tag(child), office(child)) for child in element]
    part = dict.fromkeys(("e", "num", "den", "sub", "sup", "deg", "lim", "fName"), "") | dict(
        listed
    )
    items = [text for child, text in listed if child in ("e", "mr")]

    def sign(setting: str, usual: str) -> str:
        given = element.find(f"{{*}}{name}Pr/{{*}}{setting}")
        return usual if given is None else attribute(given, "val")

    match name:
        case "f" if sign("type", "") == "noBar":
            return f"{part['num']}, {part['den']}"
        case "f":
            return _fraction(part["num"], part["den"])
        case "sSup" | "sSub" | "sSubSup":
            return _scripts(part["e"], part["sub"], part["sup"])
        case "sPre":
            return _scripts(" ", part["sub"], part["sup"]) + part["e"]
        case "limLow":
            return _scripts(part["e"], part["lim"], "")
        case "limUpp":
            return _scripts(part["e"], "", part["lim"])
        case "nary":
            return f"{_scripts(sign('chr', '∫'), part['sub'], part['sup'])} {part['e']}"
        case "rad":
            return _root(part["e"], part["deg"])
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(items) + sign("endChr", ")")
        case "func":
            return f"{part['fName']} {part['e']}"
        case "acc" | "bar":
            return part["e"] + sign("chr", "\u0302" if name == "acc" else "\u0305")
        case "m" | "eqArr" | "mr":
            return (", " if name == "mr" else "; ").join(items)
    return "".join(text for _, text in listed)


def mathml(element: Element) -> str:
    if (name := tag(element)) in UNSEEN:
        return ""
    match name, [mathml(child) for child in element]:
        case "mfrac", [top, bottom]:
            return _fraction(top, bottom)
        case "msup" | "mover", [base, upper]:
            return _scripts(base, "", upper)
        case "msub" | "munder", [base, lower]:
            return _scripts(base, lower, "")
        case "msubsup" | "munderover", [base, lower, upper]:
            return _scripts(base, lower, upper)
        case "msqrt", parts:
            return _root("".join(parts), "")
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "mfenced", parts:
            return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
        case "mtable" | "mtr", parts:
            return (", " if name == "mtr" else "; ").join(parts)
        case "mspace", _:
            return " "
        case _, parts:
            return (element.text or "").strip(" \n\t") + "".join(parts)
    return ""


def _fraction(top: str, bottom: str) -> str:
    # Set apart, or two and a half would read 21/2.
    return f"{SPACED}{_term(top)}/{_term(bottom)}{SPACED}"


def _scripts(base: str, lower: str, upper: str) -> str:
    lower = lower and f"_{_term(lower)}"
    up = raised(upper)
    return base + lower + (upper and (up if up != upper else f"^{_term(upper)}")) + SPACED


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√{_term(base)}{SPACED}"


def _term(text: str) -> str:
    text = text.strip(f" {SPACED}")
    return text if ONE_TERM.fullmatch(text) else f"({text})"
