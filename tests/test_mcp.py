"""`moot mcp`, through the official client."""

import sys

from mcp import Client, StdioServerParameters

from dossier import QUESTION
from moot.mcp_server import create_server
from serving import held


async def test_a_client_checks_searches_and_queries_over_stdio(cli, session, docs, name):
    await session.ingest(docs, name)
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "moot", "mcp"], env=dict(cli.variables)
    )
    async with Client(command) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {"debate", "check", "brief", "search_anchors", "query"} <= set(tools)
        assert tools["query"].annotations.read_only_hint
        asked = {"statement": "The bag levy cut plastic litter.", "collection": name}
        brief = (await client.call_tool("check", asked | {"wait_seconds": 200})).structured_content
        assert (brief["status"], brief["verdict"]) == ("complete", "supported")
        near = await client.call_tool("search_anchors", {"text": "litter", "collection": name})
        assert near.structured_content["result"][0]["debate"] == brief["id"]
        cypher = "MATCH (d:Debate {id: $id}) RETURN d.verdict AS verdict"
        rows = await client.call_tool(
            "query", {"cypher": cypher, "parameters": {"id": brief["id"]}}
        )
        assert rows.structured_content["result"] == [{"verdict": "supported"}]
        refused = await client.call_tool("query", {"cypher": "MATCH (n) DETACH DELETE n"})
        assert refused.is_error
        assert "not read-only" in refused.content[0].text


async def test_a_debate_outlasts_the_wait_and_its_brief_is_fetched(
    settings, session, model, docs, name
):
    await session.ingest(docs, name)
    told = []

    async def progress(_, __, message):
        told.append(message)

    async with Client(create_server(settings)) as client:
        with held(model, "frame"):
            asked = {"question": QUESTION, "collection": name, "wait_seconds": 0.1}
            early = (await client.call_tool("debate", asked)).structured_content
        assert early["status"] in ("queued", "running")
        asked = {"id": early["id"], "wait_seconds": 200}
        done = await client.call_tool("brief", asked, progress_callback=progress)
        assert done.structured_content["verdict"] == "contested"
        assert told[-1] == "Referee closes the debate: contested"
        assert (
            await client.call_tool("debate", {"question": QUESTION, "collection": str(docs)})
        ).is_error
