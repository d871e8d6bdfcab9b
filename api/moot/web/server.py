"""Runs the API and the pages on a port."""

import gc
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import uvicorn

from moot import blocking
from moot.queue import marks
from moot.settings import Settings
from moot.web import create_app
from moot_graph.errors import BadInput
from moot_graph.storage.access_tokens import new_secret

GRACE_SECONDS = 5


class _Server(uvicorn.Server):
    async def main_loop(self) -> None:
        # Or each full collection walks all that was imported, and holds every request for 0.3 s.
        gc.freeze()
        await super().main_loop()


def serve(settings: Settings, host: str, port: int, stored_only: bool = False) -> None:
    """Until Ctrl-C or SIGTERM. On loopback, it prints a link that signs its owner in."""
    if settings.temporal_address:
        marks.temporal(settings)  # without its extra, no debate would ever start
    with _listener(host, port) as listener:
        address, port = listener.getsockname()[:2]
        # A shared server's output is often collected, so no secret goes there.
        stored_only = stored_only or not ipaddress.ip_address(address).is_loopback
        # Also starts Neo4j, where a failure is still one line and not the server's traceback.
        known = blocking.run(lambda session: session.tokens(), settings)
        if stored_only and not known:
            raise BadInput(
                f"Serving on {host} needs tokens, and there are none. "
                "Make one with `moot tokens create NAME --role admin`."
            )
        # Kept in memory alone, so a copy in a log or a browser is worthless once the server ends.
        owner = None if stored_only else new_secret()
        app = create_app(settings, owner)
        server = _Server(
            uvicorn.Config(
                app,
                loop="moot.web.event_loop:EventLoop",
                log_level="warning",
                ws="none",
                timeout_graceful_shutdown=GRACE_SECONDS,
            )
        )
        app.state.closing = lambda: server.should_exit
        listener.listen()
        print(_greeting(address, port, owner), file=sys.stderr, flush=True)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _greeting(address: str, port: int, owner: str | None) -> str:
    url = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
    if owner is None:
        return f"moot is at {url} (tokens)"
    # A browser sends a fragment to no server, proxy or referred site.
    return (
        f"moot is at {url}#token={owner}\n"
        "That link signs you in as an admin until this server stops. Keep it to yourself."
    )


def _listener(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)[
            0
        ]
        listener = socket.socket(family, kind, protocol)
        # On Windows, this would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind(address)
    except OSError as error:
        raise BadInput(
            f"{host}, port {port}: {error.strerror}. Give another --host or --port."
        ) from error
    return listener
