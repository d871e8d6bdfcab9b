"""An OpenAI-protocol server whose replies come from plain functions."""

import json
import math
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import scripted_protocols
import scripted_quick
import scripted_thorough


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def name(self):
        """That of its prompt's file, such as "thorough/read"."""
        named = {name.lower(): value for name, value in self.headers.items()}
        return named.get("x-moot-step", "")

    @property
    def step(self):
        """Its name without the folder."""
        return self.name.rpartition("/")[2] or None

    @property
    def quote(self):
        return re.findall(r'^Quote(?: 1)?: "(.*)"$', self.prompt, re.MULTILINE)[-1]

    @property
    def schema(self):
        shape = self.body.get("response_format")
        return shape and shape["json_schema"]["schema"]

    @property
    def fields(self):
        return self.schema["properties"] if self.schema else {}

    @property
    def is_retry(self):
        return "was refused" in self.prompt


@dataclass
class Raw:
    """A reply exactly as given, sensible or not."""

    content: str | None = ""
    finish_reason: str = "stop"
    status: int = 200
    headers: dict = field(default_factory=dict)
    probabilities: dict | None = None


def sensible(request):
    """What a careful model would say about the tests' documents."""
    if request.name.startswith("thorough/"):
        return scripted_thorough.REPLIES[request.step](request)
    if request.name.startswith("quick/"):
        return scripted_quick.reply(request)
    if request.name in scripted_protocols.REPLIES:
        return scripted_protocols.REPLIES[request.name](request)
    if request.step != "check":
        return "Yes"
    if "litter" not in request.quote:
        return "Unknown"
    return "False" if re.search("rose|no difference", request.quote) else "True"


class ScriptedServer:
    """`script` maps a step's name, with its folder or not, or "*", to a reply or a function.

    A function of the request that returns None leaves the request to `sensible`.
    """

    def __init__(self, port=0):
        self.script = {}
        self.requests = []
        self.cached_tokens = 0
        self.context = 128_000  # so the depth is thorough unless a test asks for quick
        self.models = ["scripted"]
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.owner = self
        self._server.handle_error = lambda *_: None  # a killed client breaks its pipe
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def asked(self, step):
        return [request for request in self.requests if step in (request.name, request.step)]

    def reply_to(self, request):
        self.requests.append(request)
        reply = next(
            (self.script[k] for k in (request.name, request.step, "*") if k in self.script), None
        )
        reply = reply(request) if callable(reply) else reply
        reply = sensible(request) if reply is None else reply
        if isinstance(reply, str) and "answer" in request.fields:
            reply = {"answer": reply}
        if isinstance(reply, Raw):
            return reply
        return Raw(reply, "length") if isinstance(reply, str) else Raw(json.dumps(reply))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner = self.server.owner
        listed = [{"id": name, "max_model_len": owner.context} for name in owner.models]
        self._send(200, {"object": "list", "data": listed})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.owner.reply_to(Request(body, dict(self.headers)))
        if reply.status != 200:
            return self._send(reply.status, {"error": {"message": reply.content}}, reply.headers)
        choice = {"message": {"content": reply.content}, "finish_reason": reply.finish_reason}
        if reply.probabilities:
            top = [{"token": t, "logprob": math.log(p)} for t, p in reply.probabilities.items()]
            choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
        usage = {"prompt_tokens": 100, "completion_tokens": 5}
        usage["prompt_tokens_details"] = {"cached_tokens": self.server.owner.cached_tokens}
        return self._send(200, {"choices": [choice], "usage": usage})

    def _send(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
