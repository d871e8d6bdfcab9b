"""HTML as a browser parses it, whatever tags were left open."""

import re
from collections.abc import Iterable

from lxml import html
from selectolax.lexbor import LexborHTMLParser, LexborNode

from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.web import styles

BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main
        menu nav ol p pre section summary table tbody td tfoot th thead tr ul""",
    )
)
# XHTML may close any tag at once. To an HTML parser, `<title/>` holds the rest of the page.
SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z][\w:-]*+)((?:\s[^<>]*?)?(?<![^\s\"'\w]))/>")
MAX_OPEN = 20_000
KEPT_LEVELS = 40  # at the top of a tree that is too deep, and again at its bottom
MUST_CLOSE = "div|span|font|b|i|u|em|strong|center|section|blockquote|table|ul|ol"
OPENING, CLOSING = (re.compile(rf"<{end}(?:{MUST_CLOSE})\b", re.IGNORECASE) for end in ("", "/"))


def parse(text: str, sheets: Iterable[str] = ()) -> html.HtmlElement:
    """`sheets` are the style sheets that the page links to, where they are at hand."""
    text = SELF_CLOSED.sub(r"<\1\2></\1>", text)
    if len(OPENING.findall(text)) - len(CLOSING.findall(text)) > MAX_OPEN:
        raise Unreadable(f"it leaves over {MAX_OPEN:,} tags open. Save it again from a browser")
    page = LexborHTMLParser(text)
    styles.apply(page, sheets)
    if page.body and page.css_first("body" + " > *" * 2 * KEPT_LEVELS):
        _flatten(page.body)
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    return html.document_fromstring((page.html or "<p>").encode(), parser)


def _flatten(body: LexborNode) -> None:
    """Unwraps the middle of each long chain of elements, which tags left open make."""
    nodes: list[tuple[LexborNode, int, int]] = [(body, 0, 0)]  # each with its parent and depth
    for n, (node, _, depth) in enumerate(nodes):
        nodes += ((child, n, depth + 1) for child in node.iter() if child.is_element_node)
    heights = [0] * len(nodes)
    for n in reversed(range(1, len(nodes))):
        heights[nodes[n][1]] = max(heights[nodes[n][1]], heights[n] + 1)
    rule = LexborHTMLParser("<hr>").css("hr")[0]
    gone = [False] * len(nodes)
    for n, (node, parent, depth) in enumerate(nodes):
        gone[n] = gone[parent]
        if min(depth, heights[n]) < KEPT_LEVELS:
            continue
        if not gone[n] and _leaves_out(node):
            gone[n] = True  # the outermost one stays, so that its text is still left out
            continue
        if node.tag in BLOCKS:
            node.insert_before(rule)
            node.insert_after(rule)
        node.unwrap()


def _leaves_out(node: LexborNode) -> bool:
    look = node.attrs.get(styles.LOOK) or ""
    return (
        node.tag in ("s", "del", "strike")
        or "hidden" in node.attrs
        or any(finding in look for finding in ("struck", "hidden", "removed"))
    )
