"""The HTTP API, on a real port."""

import asyncio
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

import scripted_thorough as says
from dossier import DOSSIER, HOSTILE, QUESTION
from moot.web import create_app
from scripted import Raw
from serving import Api, held, refusal, served


def test_uploaded_documents_are_argued_and_each_node_leads_to_its_source(api, name):
    assert api.upload(name, HOSTILE).json()["added"] == 3
    started = api.start(name)
    debate = started.json()["id"]
    assert (started.status_code, started.headers["location"]) == (202, f"/v1/debates/{debate}")

    *turns, end = api.events(debate)
    logged = api.get(f"/debates/{debate}/transcript").json()
    assert [int(seq) for _, seq, _ in turns] == [turn["seq"] for turn in logged]
    assert end[2]["status"] == "complete"
    assert list(api.events(debate, **{"Last-Event-ID": "20"})) == [*turns[21:], end]

    brief = api.get(f"/debates/{debate}/brief").json()
    graph = api.get(f"/debates/{debate}/graph").json()
    assert brief["verdict"] == "contested"
    for node in (node for node in graph["nodes"] if node["label"] != "Role"):
        claims = api.get(f"/debates/{debate}/nodes/{node['id']}").json()["claims"]
        assert bool(claims) != (node["properties"].get("section") == "gap"), node
        assert len(claims) <= 1 or node["label"] in ("Debate", "Conclusion", "Issue"), node
    [audit] = [a for a in brief["anchors"] if a["evidence"][0]["document"] == "audit.md"]
    [traced] = api.get(f"/debates/{debate}/nodes/{audit['id']}").json()["claims"]
    assert traced["passages"][0]["before"] == "Wardens counted bags 👜 for a year. "
    assert traced["passages"][0]["quote"] == "The bag levy cut plastic litter in Orsund by 40%."

    blocks = api.get(f"/debates/{debate}/layout").json()
    told = {one["node"] for block in blocks for one in (*block["spans"], *block["rows"])} - {None}
    assert told <= {node["id"] for node in graph["nodes"]}
    cited = [one["id"] for part in brief["memo"] for one in part["sentences"] if one["cites"]]
    assert {*cited, *(finding["id"] for finding in brief["findings"])} <= told
    early = api.get(f"/debates/{debate}/graph", params={"turn": 1}).json()
    assert {node["label"] for node in early["nodes"]} == {"Debate", "Role"}
    supposed = api.get(f"/debates/{debate}/whatif", params={"without": "Retail Federation"})
    assert supposed.json()["verdict"] == "supported"
    found = api.get("/anchors", params={"q": "plastic litter", "collection": name}).json()
    assert found[0]["id"] == audit["id"]
    chain = api.post("/queries/claim_revisions", json={"parameters": {"id": audit["id"]}})
    assert chain.json()["rows"][0]["source"] == "audit.md"
    assert "not read-only" in refusal(api.post("/query", json={"cypher": "CREATE (:X)"}), 422)

    metrics = text_string_to_metric_families(api.get("/metrics").text)
    samples = {sample.name: sample.value for family in metrics for sample in family.samples}
    assert samples["moot_model_calls_total"] == brief["usage"]["calls"]
    assert samples["moot_queue_length"] == 0


async def test_a_slow_client_that_leaves_an_event_stream_is_no_error(settings, argue):
    path, app = f"/v1/debates/{(await argue(rounds=1)).id}/events", create_app(settings, "k")
    sent, stalled = [], asyncio.Event()

    async def send(message):
        sent.append(message)
        if message.get("body"):
            stalled.set()
            await asyncio.Future()

    async def receive():
        await stalled.wait()
        await asyncio.sleep(0.1)  # for the next events to pile up
        return {"type": "http.disconnect"}

    scope = {"type": "http", "method": "GET", "path": path, "query_string": b""}
    async with app.router.lifespan_context(app) as state:
        await app(
            scope | {"headers": [(b"authorization", b"Bearer k")], "state": state}, receive, send
        )
    assert (sent[0]["status"], sent[-1]["body"][:11]) == (200, b"event: turn")


def test_a_rebutted_claim_shows_in_the_entropy_and_its_provenance(api, model, name):
    model.script["rule"] = says.ruling(unsound="litter")
    api.upload(name)
    debate = api.argued(name)
    [fallen] = [c for c in api.get(f"/debates/{debate}/entropy").json() if "litter" in c["text"]]
    assert fallen["points"][-1] | {"round": 0} == {
        "round": 0,
        "entropy": 0.758,
        "status": "rejected",
    }
    [traced] = api.get(f"/debates/{debate}/nodes/{fallen['claim']}").json()["claims"]
    assert [(one["check"], one["status"]) for one in traced["challenges"]] == [("source", "upheld")]


def test_an_idempotency_key_starts_one_check_however_often_it_is_sent(api, name):
    api.upload(name)
    asked = {"statement": "The bag levy cut plastic litter.", "collection": name}

    def send(body):
        return api.post("/checks", json=body, headers={"Idempotency-Key": name})

    with ThreadPoolExecutor(4) as pool:
        [check] = {response.json()["id"] for response in pool.map(send, [asked] * 4)}
    assert api.ended(check) == "complete"
    assert send(asked).json()["id"] == check
    assert "another request" in refusal(send(asked | {"rounds": 2}), 422)
    assert api.get(f"/debates/{check}/brief").json()["verdict"] == "supported"


def test_a_full_queue_refuses_and_queued_or_running_debates_stop_and_resume(settings, model, name):
    with served(settings, workers=1, queue=2) as api, ThreadPoolExecutor(1) as pool:
        api.upload(name)
        with held(model, "frame") as asked:
            first, second = (api.start(name, rounds=1).json()["id"] for _ in range(2))
            assert asked.wait(60)
            full = api.start(name)
            assert "Try again" in refusal(full, 429)
            assert int(full.headers["retry-after"]) > 0
            listed = api.get("/debates", params={"collection": name}).json()["items"]
            assert [one["status"] for one in listed] == ["queued", "running"]
            assert api.get(f"/debates/{second}/brief").json()["status"] == "queued"
            assert api.post(f"/debates/{second}/stop").json()["status"] == "stopped"
            stopping = pool.submit(api.post, f"/debates/{first}/stop")
            waiting = {"cypher": "MATCH (:Log {id: $id})-[:INBOX]->(r) RETURN r"}
            while not api.post("/query", json=waiting | {"parameters": {"id": first}}).json()[
                "rows"
            ]:
                pass
        assert stopping.result().json()["status"] == "stopped"
        for debate in (first, second):
            assert api.post(f"/debates/{debate}/resume").status_code == 202
            assert api.ended(debate) == "complete"


def test_a_debate_that_cannot_go_on_says_why_and_leaves_the_queue(settings, model, name):
    with served(settings, workers=1) as api:
        api.upload(name)
        with held(model, "frame") as asked:
            first, second = (api.start(name).json()["id"] for _ in range(2))
            assert asked.wait(60)
            model.script["*"] = Raw("no", status=401)
            assert api.delete(f"/collections/{name}").status_code == 200
        api.ended(first)
        assert api.ended(second) == "incomplete"
        assert "no collection" in api.get(f"/debates/{second}/brief").json()["warnings"][-1]


def test_debates_go_on_by_themselves_after_a_kill(cli, settings, model, name):
    process = cli.start("serve", "--port", 0, MOOT_SERVE__WORKERS="1")
    try:
        link = re.search(r"(http://[\d.:]+)/#token=(\S+)", process.stderr.readline())
        with Api(*link.groups()) as api, held(model, "argue") as asked:
            api.upload(name)
            debates = [api.start(name, rounds=2).json()["id"] for _ in range(2)]
            assert asked.wait(120)
            process.send_signal(signal.SIGKILL)
    finally:
        process.kill()
        process.communicate()
    with served(settings) as api:
        assert [api.ended(debate) for debate in debates] == ["complete"] * 2
        logs = [api.get(f"/debates/{debate}/transcript").json() for debate in debates]
    assert sorted(turn["key"] for turn in logs[0]) == sorted(turn["key"] for turn in logs[1])


def test_the_list_pages_filters_and_marks_stale_briefs(api, name):
    api.upload(name)
    argued = api.argued(name)
    others = [api.argued(name, f"Is the moon {n} made of (green) CHEESE?") for n in range(3)]

    def listed(**filters):
        return api.get("/debates", params={"collection": name, **filters}).json()

    first = listed(limit=2)
    api.argued(name, "Do whales sing?")
    second = listed(limit=2, cursor=first["next"])
    assert [one["id"] for one in first["items"] + second["items"]] == [*others[::-1], argued]
    assert second["next"] is None
    assert len(listed(q="cheese (Green)", status="complete")["items"]) == 3
    assert listed(status="running")["items"] == []
    assert [one["stale"] for one in listed(verdict="contested")["items"]] == [False]

    assert api.delete(f"/collections/{name}/documents/shops.md").status_code == 204
    assert [one["stale"] for one in listed(verdict="contested")["items"]] == [True]
    assert api.get(f"/debates/{argued}").json()["stale"][0]["cause"] == "removed"
    newer = api.post(f"/debates/{argued}/refresh").json()["id"]
    assert api.ended(newer) == "complete"
    assert api.get(f"/debates/{newer}/brief").json()["verdict"] == "supported"
    assert api.delete(f"/debates/{argued}").json()[0]["id"] == newer
    refusal(api.get(f"/debates/{argued}"), 404)


def test_a_bad_upload_loses_nothing_and_a_table_dates_earlier_uploads(api, name):
    def held_now():
        return {d["path"]: d["date"] for d in api.get(f"/collections/{name}/documents").json()}

    api.upload(
        name,
        {"Größe 报告.txt": b"The levy cut litter in all parks.", "bank.md": DOSSIER["bank.md"]},
    )
    assert "bank.md" in refusal(api.upload(name, {"bank.md": b""}), 422)
    assert "file` column" in refusal(api.upload(name, {"Sources.CSV": b"a,b"}), 422)
    mixed = api.upload(name, {"x.pdf": b"not one", "audit.md": DOSSIER["audit.md"]}).json()
    assert (list(mixed["skipped"]), mixed["added"], mixed["removed"]) == (["x.pdf"], 1, 0)
    api.upload(name, {"sources.csv": "file;date\nGröße 报告.txt;2020-05-01\n".encode()})
    assert held_now() == {
        "Größe 报告.txt": "2020-05-01",
        "audit.md": "2026-01-10",
        "bank.md": "2025-09-01",
    }


def test_no_request_names_a_path_or_a_model(api, docs, name):
    for field in ("docs", "model_url", "prompts"):
        assert field in refusal(api.start(name, **{field: str(docs)}), 422)
    assert "no collection" in refusal(api.start(str(docs)), 404)
    for file in ("../up.md", "/tmp/up.md", "a\\up.md", ".hidden.md"):
        assert "plain file name" in refusal(api.upload(name, {file: b"A sentence is here."}), 422)
    refusal(api.upload("C:%5Cdocs"), 422)
    refusal(api.get(f"/collections/{name}"), 404)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/debates", b"{"),
        ("/debates", b"[" * 100_000),
        ("/debates", b'{"question": "\\ud800?"}'),
        ("/debates", f'{{"question": "{QUESTION}", "max_age": NaN}}'.encode()),
        ("/query", b'{"cypher": "RETURN $a", "parameters": {"a": "\\ud800"}}'),
        ("/query", b'{"cypher": "RETURN $a", "parameters": {"a": 99999999999999999999}}'),
    ],
    ids=["cut off", "nested", "surrogate", "not a number", "surrogate parameter", "huge number"],
)
def test_a_malformed_body_is_a_problem_and_no_failure(api, path, body):
    response = api.post(path, content=body, headers={"Content-Type": "application/json"})
    assert refusal(response, 400 if response.status_code == 400 else 422)
