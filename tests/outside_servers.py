"""Loopback servers that answer as OpenAlex, Crossref and arXiv document, and a web site.

Every work here is fictional. 10.5555 is the DOI prefix for examples.
"""

import json
import re
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

import pytest

from moot_knowledge.outside import service
from moot_knowledge.outside.options import Outside


@dataclass
class Paper:
    doi: str
    title: str = "Bag levies and plastic litter in coastal towns"
    abstract: str = ""
    date: str = "2025-03-01"
    venue: str = "Fictional Journal of Litter"
    updates: tuple = ()  # Crossref's notices, as (type, year)
    retracted: bool = False  # in OpenAlex
    cites: str | None = None
    agency: str = "Crossref"
    comment: str = ""


@dataclass
class Answer:
    body: object = ""
    status: int = 200
    type: str = "application/json"
    headers: dict = field(default_factory=dict)
    stalls: bool = False  # sends its headers, and then nothing


@dataclass
class Request:
    raw: str
    path: str
    params: dict
    headers: dict
    time: float


class Clock:
    """Time that passes only when a client sleeps."""

    now = 1000.0

    async def sleep(self, seconds):
        self.now += seconds


class Server:
    """Gives the answers in `faults` first, then `fault` if set, and else its own."""

    def __init__(self, clock, papers):
        self.clock, self.papers = clock, papers
        self.requests, self.faults, self.fault, self.pages = [], [], None, {}
        self.closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self._server.handle_error = lambda *_: None  # a client that gives up breaks its pipe
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    @contextmanager
    def running(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        with self._server:
            yield self
            self.closed.set()
            self._server.shutdown()

    @property
    def pauses(self):
        times = [request.time for request in self.requests]
        return [round(b - a, 3) for a, b in pairwise(times)]

    def answer(self, request):
        return self.pages.get(request.path, Answer("", 404, "text/html"))


class OpenAlex(Server):
    def answer(self, request):
        params = request.params
        if request.path in self.pages:
            return self.pages[request.path]
        if named := re.fullmatch(r"/works/(doi:.+|W\d+)", request.path):
            found = [p for p in self.papers if named[1] in (f"doi:{p.doi}", self._id(p))]
            return Answer(self._record(found[0], params)) if found else super().answer(request)
        size, page = int(params.get("per_page", 25)), int(params.get("page", 1))
        if size > 100 or re.search(r'["()*?~]|\b(AND|OR|NOT)\b', params.get("search", "")):
            return Answer({"error": "Invalid query parameters"}, 400)
        found = self.papers  # a search guesses freely
        if "filter" in params:
            wanted = dict(part.split(":") for part in params["filter"].split(","))
            [cited] = [p.doi for p in self.papers if self._id(p) == wanted["cites"]]
            found = [p for p in found if p.cites == cited]
            found = [p for p in found if p.date <= wanted["to_publication_date"]]
        results = [self._record(p, params) for p in found[(page - 1) * size : page * size]]
        return Answer({"meta": {"count": len(found), "page": page}, "results": results})

    def _id(self, paper):
        return f"W{self.papers.index(paper) + 1}"

    def _record(self, paper, params):
        index = {}
        for place, word in enumerate(paper.abstract.split()):
            index.setdefault(word, []).append(place)
        record = {
            "id": f"https://openalex.org/{self._id(paper)}",
            "doi": f"https://doi.org/{paper.doi}",
            "title": paper.title,
            "type": "article",
            "publication_date": paper.date,
            "is_retracted": paper.retracted,
            "primary_location": {"source": {"display_name": paper.venue}},
            "abstract_inverted_index": index or None,
        }
        return {name: record[name] for name in params.get("select", ",".join(record)).split(",")}


class Crossref(Server):
    limit = 5

    def answer(self, request):
        own = [self._record(p) for p in self.papers if p.agency == "Crossref"]
        doi = request.path.removeprefix("/works/")
        if request.path == "/works":
            found = [{"items": own[: int(request.params["rows"])]}]
        elif doi.endswith("/agency"):
            named = [p for p in self.papers if f"{p.doi}/agency" == doi]
            found = [{"agency": {"id": p.agency.lower(), "label": p.agency}} for p in named]
        else:
            found = [record for record in own if record["DOI"] == doi]
        pace = {"x-rate-limit-limit": str(self.limit), "x-rate-limit-interval": "1s"}
        if not found:
            return Answer("Resource not found.", 404, "text/plain", pace)
        return Answer({"status": "ok", "message": found[0]}, headers=pace)

    def _record(self, paper):
        abstract = f"<jats:title>Abstract</jats:title><jats:p>{escape(paper.abstract)}</jats:p>"
        return {
            "DOI": paper.doi,
            "title": [paper.title],
            "container-title": [paper.venue],
            "issued": {"date-parts": [[int(part) for part in paper.date.split("-")]]},
            "abstract": abstract,
            "updated-by": [
                {"type": kind, "updated": {"date-parts": [[year, 1, 1]]}}
                for kind, year in paper.updates
            ],
        }


class Arxiv(Server):
    def answer(self, request):
        params = request.params
        held = {p.doi.partition("arxiv.")[2]: p for p in self.papers if "arxiv." in p.doi}
        found = [key for key in held if params.get("id_list", key) == key]
        start, size = int(params.get("start", 0)), int(params.get("max_results", 10))
        entries = [
            f"<id>http://arxiv.org/abs/{key}v2</id><title>{escape(held[key].title)}</title>"
            f"<updated>{held[key].date}T10:00:00Z</updated>"
            f"<summary>\n  {escape(held[key].abstract)}\n</summary>"
            f"<arxiv:comment>{held[key].comment}</arxiv:comment>"
            for key in found[start : start + size]
        ]
        return feed(entries, len(found))


def feed(entries, total):
    return Answer(
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>"
        f"{''.join(f'<entry>{entry}</entry>' for entry in entries)}</feed>",
        type="application/atom+xml; charset=utf-8",
    )


def redirect(to):
    return Answer(status=301, headers={"Location": to})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        params = dict(parse_qsl(url.query))
        request = Request(self.path, unquote(url.path), params, dict(self.headers), owner.clock.now)
        owner.requests.append(request)
        answer = owner.faults.pop(0) if owner.faults else owner.fault or owner.answer(request)
        body = json.dumps(answer.body) if isinstance(answer.body, dict) else answer.body
        self.send_response(answer.status)
        for name, value in {"Content-Type": answer.type, **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if answer.stalls:
            owner.closed.wait()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture(name="world")
def world_fixture(monkeypatch):
    """The servers, the `papers` that they know, and `options()` that point only at them."""
    clock, papers = Clock(), []
    monkeypatch.setattr(service, "sleep", clock.sleep)
    monkeypatch.setattr(service, "monotonic", lambda: clock.now)
    monkeypatch.setenv("no_proxy", "127.0.0.1", prepend=",")
    kinds = {"openalex": OpenAlex, "crossref": Crossref, "arxiv": Arxiv}
    with ExitStack() as stack:
        servers = {
            name: stack.enter_context(kind(clock, papers).running())
            for name, kind in (kinds | {"site": Server, "stranger": Server}).items()
        }
        urls = {f"{name}_url": servers[name].url for name in kinds}
        on = dict.fromkeys(kinds, True) | {"domains": [servers["site"].host]}
        yield SimpleNamespace(
            **servers,
            clock=clock,
            papers=papers,
            urls=urls,
            options=lambda **changes: Outside(**urls | on | changes),
            sent=lambda: [request.raw for s in servers.values() for request in s.requests],
        )
