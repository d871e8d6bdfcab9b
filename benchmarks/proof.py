"""How often code's proof vetoes a faithful sentence, and how often it passes a wrong one.

python benchmarks/proof.py DATA [--show]
"""

import argparse
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from moot_graph.quote import Quote
from moot_knowledge.ingestion import documents
from moot_knowledge.ingestion.lists import Listing
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.proof.sentence import faults

Case = tuple[str, list[Quote]]
MAX_CITED = 4
FIGURE = re.compile(r"(?<![\w.,-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w-]|% CI)")
RICH = 20  # figures in an abstract
draw = random.Random(0)


def another(match: re.Match[str]) -> str:
    """A figure of the same form and size that is at least a tenth away."""
    value, places = float(match[0].replace(",", "")), len(match[0].partition(".")[2])
    factor = draw.choice((draw.uniform(0.5, 0.9), draw.uniform(1.1, 2)))
    return f"{value * factor:,.{places}f}"


CHANGES: dict[str, tuple[str | re.Pattern[str], Callable[[re.Match[str]], str]]] = {
    "figure": (FIGURE, another),
    "year": (r"\b(?:19|20)\d\d\b", lambda year: str(int(year[0]) + draw.choice((-2, -1, 1, 2)))),
    "currency": ("[$£]", lambda _: "€"),
    "scale": (r"\b[mb]illion", lambda scale: "billion" if scale[0] == "million" else "million"),
    "unit": (r"(?<=\d )(?:kg|mg|months|days|years)\b", lambda u: "g" if "g" in u[0] else "weeks"),
    "points": (r"(?<=\d)%(?! CI)", lambda _: " percentage points"),
    "name": (r"(?<=[a-z] )[A-Z][a-z]{3,}", lambda _: draw.choice(("Norway", "Okafor", "Siemens"))),
}


def quote(text: str, title: str, **about: str | None) -> Quote:
    place = {"id": "", "start": 0, "end": len(text), "document": "", "version": ""}
    return Quote.model_validate({"text": text, "title": title, **place, **about})


def quotes_of(file: Path) -> list[Quote]:
    [document] = documents.read(file.name, file.read_bytes(), Listing())
    assert isinstance(document, documents.Document)
    about = {"publisher": document.publisher, "date": document.date}
    return [
        quote(
            s.text, document.title, context=s.context, speaker=s.speaker, locator=s.locator, **about
        )
        for s in sentences(document)
    ]


def key_points(data: Path) -> Iterator[Case]:
    """Each with its quote, and the other sentences of its document that a writer would cite."""
    for dossier in sorted((data / "dossiers").glob("*.json")):
        key = json.loads(dossier.read_text(encoding="utf-8"))
        for point in (point for one in key["questions"] for point in one["key_points"]):
            whole = quotes_of(dossier.parent / key["docs"] / point["document"])
            cited = [one for one in whole if point["quote"][:50] in " ".join(one.text.split())][:1]
            while len(cited) < MAX_CITED and (left := faults(point["text"], cited)):
                wanted = [re.sub(r"[^\w.]|\.$", "", f.split('"')[1].split()[0])[:4] for f in left]
                near = [q for q in whole if any(w in q.text.replace(",", "") for w in wanted)]
                best = min(
                    near[:40], key=lambda q: len(faults(point["text"], [*cited, q])), default=None
                )
                if not best or len(faults(point["text"], [*cited, best])) == len(left):
                    break
                cited.append(best)
            yield point["text"], cited


def scifact(data: Path) -> tuple[list[Case], list[Case]]:
    """Supported claims with their abstracts, and a sentence each of abstracts rich in figures."""
    corpus, claims = (
        [json.loads(line) for line in (data / "scifact" / name).read_bytes().splitlines()]
        for name in ("corpus.jsonl", "claims_train.jsonl")
    )
    cited = {str(p["doc_id"]): [quote(" ".join(p["abstract"]), p["title"])] for p in corpus}
    supported = [
        (claim["claim"], cited[paper])
        for claim in claims
        for paper, evidence in claim["evidence"].items()
        if evidence[0]["label"] == "SUPPORT"
    ]
    rich = [
        (
            max(paper["abstract"], key=lambda text: len(FIGURE.findall(text))),
            cited[str(paper["doc_id"])],
        )
        for paper in corpus
        if len(FIGURE.findall(" ".join(paper["abstract"]))) >= RICH
    ]
    return supported, rich[:150]


def report(name: str, cases: list[Case], show: bool) -> None:
    began = time.process_time()
    found = [faults(*case) for case in cases]
    each = 1000 * (time.process_time() - began) / len(cases)
    print(f"{name}: {sum(map(bool, found))} of {len(cases)} vetoed, {each:.1f} ms each")
    passed: dict[str, list[bool]] = defaultdict(list)
    for (text, cited), wrong in zip(cases, found, strict=True):
        if wrong and show:
            print(f"  vetoed: {text} {wrong}")
        for kind, (pattern, change) in () if wrong else CHANGES.items():
            for match in list(re.finditer(pattern, text))[:6]:
                new = change(match)
                # Another of the source's own figures is in what it cites: that is for the referee.
                own = rf"(?<![\d.,]){re.escape(new)}(?![.,]?\d)"
                if kind in ("figure", "year") and any(re.search(own, q.text) for q in cited):
                    continue
                changed = text[: match.start()] + new + text[match.end() :]
                passed[kind].append(not faults(changed, cited))
                if show and passed[kind][-1]:
                    print(f"  passed {match[0]} → {changed[max(0, match.start() - 30) :][:70]}")
    for kind, results in passed.items():
        print(f"  changed {kind}: {sum(results)} of {len(results)} passed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds dossiers/ and scifact/")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    supported, rich = scifact(options.data)
    report("Key points", list(key_points(options.data)), options.show)
    report("Supported claims", supported, options.show)
    report("Sentences of abstracts rich in figures", rich, options.show)


if __name__ == "__main__":
    main()
