"""Runs the API and the pages on a port."""

import ipaddress
import logging
import os
import socket
from contextlib import suppress

import uvicorn

from moot import blocking
from moot.queue import marks
from moot.settings import Settings
from moot.web import create_app
from moot_graph.errors import BadInput

logger = logging.getLogger("moot")
GRACE_SECONDS = 5


def serve(settings: Settings, host: str, port: int, needs_token: bool = False) -> None:
    """Until Ctrl-C or SIGTERM. Any address but loopback needs tokens."""
    if settings.temporal_address:
        marks.temporal(settings)  # without its extra, no debate would ever start
    with _listener(host, port) as listener:
        address, port = listener.getsockname()[:2]
        needs_token = needs_token or not ipaddress.ip_address(address).is_loopback
        # Also starts Neo4j, where a failure is still one line and not the server's traceback.
        known = blocking.run(lambda session: session.tokens(), settings)
        if needs_token and not known:
            raise BadInput(
                f"Serving on {host} needs tokens, and there are none. "
                "Make one with `moot tokens create NAME --role admin`."
            )
        app = create_app(settings, needs_token)
        server = uvicorn.Server(
            uvicorn.Config(
                app, log_level="warning", ws="none", timeout_graceful_shutdown=GRACE_SECONDS
            )
        )
        app.state.closing = lambda: server.should_exit
        listener.listen()
        shown = f"[{address}]" if ":" in address else address
        logger.info("moot is at http://%s:%s/%s", shown, port, " (tokens)" * needs_token)
        with suppress(KeyboardInterrupt):
            server.run([listener])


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
