"""Who may call the server, and how much."""

import json
import socket

import pytest

from dossier import DOSSIER
from serving import OWNER, Api, held, refusal, served


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_web_pages_cannot_use_the_loopback_server(api, headers):
    assert api.get("/debates", headers={"Origin": api.url}).status_code == 200
    refusal(api.get("/debates", headers=headers), 403)


def test_nobody_on_loopback_gets_in_without_a_token(api):
    assert api.get("/me").json() == {"name": None, "role": "admin"}
    with Api(api.url) as stranger:
        assert "moot tokens create" in refusal(stranger.get("/debates"), 401)
        for host in ("localhost", "rebound.example:8700"):
            refusal(stranger.get("/debates", headers={"Host": host}), 401)
        for given in ("Bearer", f"Bearer {OWNER[:-1]}", f"Basic {OWNER}", "Bearer möt"):
            refusal(stranger.get("/me", headers={"Authorization": given.encode()}), 401)


def test_revoking_a_token_ends_its_open_stream(api, model, name):
    api.upload(name, {"a.md": DOSSIER[next(iter(DOSSIER))]})
    token = api.post("/tokens", json={"name": name, "role": "reader"}).json()["token"]
    with Api(api.url, token) as reader, held(model, "*"):
        debate = api.start(name, rounds=1).json()["id"]
        assert next(events := reader.events(debate))[0] == "turn"
        api.delete(f"/tokens/{name}")
        assert "end" not in [event for event, _, _ in events]
        assert api.get(f"/debates/{debate}").json()["status"] == "running"
    assert api.ended(debate) == "complete"


async def test_each_route_needs_its_role_and_a_revoked_token_ends(session, settings, cypher, name):
    roles = ("reader", "analyst", "admin")
    made = {role: await session.create_token(f"{name} {role}", role) for role in roles}
    assert made["admin"].token not in str(await cypher("MATCH (t:Token) RETURN t"))
    writes = {}
    with served(settings, owner=None) as stranger:
        clients = [stranger, *(Api(stranger.url, made[role].token) for role in roles)]
        for path, methods in stranger.get(f"{stranger.url}/openapi.json").json()["paths"].items():
            for method in methods:
                url = path.removeprefix("/v1").replace("{", "").replace("}", "")
                codes = [client.request(method, url).status_code for client in clients]
                least = [code in (401, 403) for code in codes].index(False)
                assert codes[:least] == [401, 403, 403][:least]
                if (method, least) != ("get", 1):
                    writes[f"{method} {url}"] = ("anyone", *roles)[least]
        assert clients[3].delete(f"/tokens/{name} reader").status_code == 204
        assert "revoked" in refusal(clients[1].get("/me"), 401)
        assert clients[2].get("/me", headers={"Host": "moot.example"}).json()["role"] == "analyst"
    assert writes == {
        "post /debates/id/answers": "reader",
        "post /debates/id/objections": "analyst",
        **{f"post /review/{what}": "analyst" for what in ("heads", "labels", "sheet")},
        **dict.fromkeys(("get /health", "get /ready"), "anyone"),
        "post /queries/name": "reader",
        **dict.fromkeys(
            ("post /debates", "post /checks", "post /frames", "post /query"), "analyst"
        ),
        **{
            f"post /debates/id/{verb}": "analyst"
            for verb in ("stop", "resume", "ruling", "refresh")
        },
        "post /collections/name/documents": "analyst",
        "delete /collections/name/documents/path": "analyst",
        **dict.fromkeys(("delete /debates/id", "delete /collections/name"), "admin"),
        **dict.fromkeys(("get /tokens", "post /tokens", "delete /tokens/name"), "admin"),
    }


def test_size_and_rate_are_limited(settings, name):
    with served(settings, max_upload_mb=2) as api:
        assert "1 MB" in refusal(api.post("/query", json={"cypher": " " * 10**6}), 413)
        unannounced = (b" " * 10**5 for _ in range(11))
        assert "1 MB" in refusal(api.post("/query", content=unannounced), 413)
        assert "2 MB" in refusal(api.upload(name, {"a.txt": b" " * 2_000_001}), 413)
        assert "a.txt was skipped" in refusal(api.upload(name, {"a.txt": b" " * 1_500_000}), 422)
    with served(settings, requests_per_minute=3) as api:
        *allowed, refused = (api.get("/me") for _ in range(4))
        assert [response.status_code for response in allowed] == [200] * 3
        assert "3 requests" in refusal(refused, 429)
        assert 0 < int(refused.headers["retry-after"]) <= 60
        assert api.get("/ready").status_code == 200


async def test_the_command_will_not_serve_other_machines_without_a_token(cli, cypher):
    await cypher("MATCH (t:Token) DELETE t")
    refused = cli("serve", "--host", "0.0.0.0", "--port", 0)
    assert (refused.returncode, "moot tokens create" in refused.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --host or --port" in cli("serve", "--port", taken.getsockname()[1]).stderr

    assert cli("tokens", "create", "policy team", "--role", "analyst").stdout.startswith("moot_")
    assert cli("tokens", "create", "policy team").returncode == 2
    [listed] = json.loads(cli("tokens", "--json").stdout)
    assert (listed["role"], set(listed)) == ("analyst", {"name", "role", "made"})
    assert [cli("tokens", "revoke", "policy team").returncode for _ in range(2)] == [0, 2]
