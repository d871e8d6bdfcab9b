"""The real server on a free port, in a thread."""

import json
import socket
import threading
import time
from contextlib import contextmanager

import httpx2
import uvicorn

from dossier import AS_OF, DOSSIER, QUESTION, document
from moot.settings import Serving
from moot.web import create_app

OWNER = "moot_owner"


class Api(httpx2.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=f"{url}/v1", headers=headers, timeout=120, trust_env=False)
        self.url = url

    def upload(self, collection, documents=DOSSIER):
        """Each document is as in the dossier, or else the file's own bytes."""
        files = [
            ("files", (name, given if isinstance(given, bytes) else document(*given)))
            for name, given in documents.items()
        ]
        return self.post(f"/collections/{collection}/documents", files=files)

    def start(self, collection, question=QUESTION, headers=None, **more):
        asked = {"question": question, "collection": collection, "as_of": str(AS_OF), **more}
        return self.post("/debates", json={"priors": False, **asked}, headers=headers)

    def events(self, debate, **headers):
        """Each event's name, id and data."""
        with self.stream("GET", f"/debates/{debate}/events", headers=headers) as response:
            fields = {}
            for line in response.raise_for_status().iter_lines():
                if line:
                    fields.update([line.split(": ", 1)])
                elif "data" in (event := fields):
                    fields = {}
                    yield event["event"], event.get("id"), json.loads(event["data"])

    def ended(self, debate):
        *_, (name, _, summary) = self.events(debate)
        assert name == "end"
        return summary["status"]

    def argued(self, collection, question=QUESTION, **more):
        debate = self.start(collection, question, **more).raise_for_status().json()["id"]
        assert self.ended(debate) == "complete"
        return debate


@contextmanager
def served(settings, owner=OWNER, **limits):
    """Gives the owner's client, or without one a stranger's."""
    app = create_app(settings.model_copy(update={"serve": Serving(**limits)}), owner)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    app.state.closing = lambda: server.should_exit
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            with Api(url, owner) as api:
                yield api
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def held(model, step):
    """The model does not answer `step` until the end. Gives the event of its being asked."""
    asked, released = threading.Event(), threading.Event()

    def wait(_):
        asked.set()
        released.wait(120)

    model.script[step] = wait
    try:
        yield asked
    finally:
        released.set()


def refusal(response, status):
    """The detail of a problem with that status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]
