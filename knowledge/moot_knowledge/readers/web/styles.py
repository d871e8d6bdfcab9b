"""What a page's own CSS strikes out, hides or raises."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

LOOK = "data-moot-look"  # the attribute in which the findings go
FONT = "data-moot-font"
WATCHED = re.compile(
    r"display|visibility|text-decoration|vertical-align|font-size|mso-hide|-\d{4}"
    r"|symbol|wingdings|webdings|clip",
    re.IGNORECASE,
)
# For each property, the finding and the values that give it.
FINDINGS = {
    "display": ("removed", "none"),
    "mso-hide": ("removed", "all"),
    "visibility": ("hidden", "hidden|collapse"),
    "font-size": ("tiny", r"0(\.0*)?[a-z%]*"),
    "text-decoration": ("struck", ".*line-through.*"),
    "vertical-align": ("raised", "super"),
    "font-family": ("font", r"[\"']?(symbol|wingdings( \d)?|webdings)\b.*"),
    "clip": ("hidden", r"rect\((?:[01](?:px)?[ ,]*)+\)"),
    **dict.fromkeys(("left", "text-indent"), ("hidden", r"-\d{4,}px")),
}
NAMES = re.compile(r"[.#]([\w-]+)(?![\w\\-])")
MAX_RULES = 5000
Declared = dict[str, tuple[bool, str]]  # by property: whether it is important, and its value


class Rule(NamedTuple):
    selector: str
    declared: Declared


def apply(page: LexborHTMLParser, sheets: Iterable[str] = ()) -> None:
    """Marks each element as a wide screen would show it."""
    inline = [node.text() for node in page.css("style") if _on_screen(node.attrs.get("media"))]
    parsed = (tinycss2.parse_stylesheet(sheet, True, True) for sheet in (*sheets, *inline))
    named = (f"{n.attrs.get('class')} {n.attrs.get('id')}" for n in page.css("[class], [id]"))
    names = {name for both in named for name in both.split()}
    # Most of a site's rules are for other pages.
    rules = [
        rule
        for sheet in parsed
        for rule in _rules(sheet)
        if names.issuperset(NAMES.findall(re.sub(r"\(.*\)|\[.*\]", "", rule.selector)))
    ]
    telling = {name for rule in rules for name in _findings(rule.declared)}
    rules = [rule for rule in rules if telling.intersection(rule.declared)][:MAX_RULES]
    nodes: dict[int, LexborNode] = {}
    styles: dict[int, Declared] = defaultdict(dict)

    def give(node: LexborNode, declared: Declared) -> None:
        nodes[node.mem_id], own = node, styles[node.mem_id]
        own |= {k: v for k, v in declared.items() if k not in own or v[0] >= own[k][0]}

    for rule in sorted(rules, key=lambda rule: _specificity(rule.selector)):
        with suppress(SelectolaxError):  # a browser passes over a selector that it does not know
            for node in page.css(rule.selector):
                give(node, rule.declared)
    for node in page.css("[style]"):
        if WATCHED.search(style := node.attrs.get("style") or ""):
            give(node, _declared(style))
    for key, node in nodes.items():
        found = _findings(styles[key])
        # A script shows a page that starts hidden as a whole.
        if found and node.tag not in ("html", "body"):
            node.attrs[LOOK] = " ".join(FINDINGS[name][0] for name in found)
            if "font-family" in found:
                node.attrs[FONT] = styles[key]["font-family"][1].split(",")[0].strip("\"' ")


def _rules(sheet: Iterable[Any]) -> Iterator[Rule]:
    for rule in sheet:
        if rule.type == "qualified-rule":
            if WATCHED.search(body := tinycss2.serialize(rule.content)):
                declared = _declared(body)
                selectors = re.split(r",(?![^(\[]*[)\]])", tinycss2.serialize(rule.prelude))
                yield from (Rule(each.strip(), declared) for each in selectors if "::" not in each)
        elif rule.type == "at-rule" and rule.content:
            media = rule.lower_at_keyword == "media" and _on_screen(
                tinycss2.serialize(rule.prelude)
            )
            if media or rule.lower_at_keyword == "layer":
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _on_screen(media: str | None) -> bool:
    wide = r"\s*(only )?(all|screen)?(\s*(and )?\s*\(min-width[^)]*\))?\s*"
    return any(re.fullmatch(wide, query.casefold()) for query in (media or "").split(","))


def _declared(body: str) -> Declared:
    found = {}
    for each in tinycss2.parse_blocks_contents(body, True, True):
        if (
            each.type == "declaration"
            and (name := each.lower_name.removesuffix("-line")) in FINDINGS
        ):
            found[name] = (each.important, tinycss2.serialize(each.value).strip().casefold())
    return found


def _findings(declared: Declared) -> list[str]:
    return [name for name, (_, value) in declared.items() if re.fullmatch(FINDINGS[name][1], value)]


def _specificity(selector: str) -> tuple[int, int, int]:
    classes = len(re.findall(r"[.\[]|:(?!not|is|where)", selector))
    return selector.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])\w", selector))
