"""Uploads: their lists add up, and their originals reach every server and every backup."""

import asyncio
import io
import json

import pytest

import moot
from moot_graph.errors import Conflict
from moot_graph.storage import lease, originals
from test_keeping import rewritten

FERRY = b"The night ferry carried 900 passengers in its first week."
TRAM = b"The tram line shortened the trip to the harbour by nine minutes."
BUS = b"Two bus routes were merged after the depot closed."
CSV = "sources.csv"


@pytest.fixture
def upload(session, name):
    async def run(files, through=session, **options):
        given = {file: io.BytesIO(data) for file, data in files.items()}
        return await through.upload(given, name, **options)

    return run


@pytest.fixture
def held(session, name):
    async def run():
        return [(d.path, d.publisher, d.date) for d in await session.documents(name)]

    return run


@pytest.fixture
def kept(session, name, tmp_path):
    """The bytes of each original that is no list."""

    async def run():
        stored = await originals.listed(session.engine.store, name)
        files = {tmp_path / "kept" / one.name: one for one in stored if not one.is_list}
        await originals.lay_out(session.engine.store, files)
        return {path.name: path.read_bytes() for path in files}

    return run


async def test_the_rows_of_every_list_add_up(upload, held):
    first = "file,publisher,date\nferry.txt,Port,12/25/2020\nbus.txt,Depot,03/04/2019\n"
    assert (await upload({CSV: first.encode()})).added == 0
    await upload({"ferry.txt": FERRY})
    second = "Datei;Herausgeber;Datum\nTram.txt;Behörde;25/03/2021\n".encode("utf-16")
    report = await upload({"tram.txt": TRAM, "Sources.CSV": second})
    assert (report.added, report.warnings) == (1, [])
    await upload({"bus.txt": BUS})
    earlier = [("bus.txt", "Depot", "2019-03-04"), ("ferry.txt", "Port", "2020-12-25")]
    assert await held() == [*earlier, ("tram.txt", "Behörde", "2021-03-25")]

    await upload({CSV: b"path\tyear\nferry.txt\t1998\n", "ferry.txt": b""})
    assert (await held())[1] == ("ferry.txt", None, "1998")
    await upload({CSV: first.encode()})
    assert (await held())[:2] == earlier


async def test_a_file_that_cannot_be_read_replaces_nothing(upload, held, kept, session, name):
    assert list((await upload({"ferry.txt": b""})).skipped) == ["ferry.txt"]
    assert name not in [one.name for one in await session.collections()]
    good = {"ferry.txt": FERRY, "log.jsonl": json.dumps({"id": "r", "text": BUS.decode()}).encode()}
    await upload(good, new=True)
    for bad in ({"ferry.txt": b""}, {"ferry.txt": b" \n"}, {"log.jsonl": b"{\n[\n"}):
        assert (await upload(bad)).added == 0
    with pytest.raises(Conflict, match="already a collection"):
        await upload({"ferry.txt": TRAM}, new=True)
    assert (await kept(), len(await held())) == (good, 2)
    await upload({"ferry.txt": TRAM})
    assert (await kept())["ferry.txt"] == TRAM


async def test_two_servers_lose_none_of_each_others_uploads(
    upload, held, kept, settings, session, tmp_path, monkeypatch
):
    monkeypatch.setattr(originals, "CHUNK_BYTES", 7)
    files = {f"{n}.txt": f"Pier {n} took {n + 2} ships in the spring.".encode() for n in range(4)}
    async with moot.connect(settings) as other:
        await asyncio.gather(*(
            upload(
                {file: data, CSV: f"file,date\n{file},200{file[0]}\n".encode()},
                (session, other)[int(file[0]) % 2],
            )
            for file, data in files.items()
        ))  # fmt: skip
    assert await held() == [(file, None, f"200{file[0]}") for file in files]
    assert await kept() == files
    assert not (settings.home / "uploads").exists()


async def test_one_at_a_time_holds_a_collection_and_a_dead_holder_does_not(
    session, cypher, name, monkeypatch
):
    monkeypatch.setattr(lease, "POLL_SECONDS", 0)
    lapsed = "CREATE (:MootUploadLease {name: $name, holder: 'elsewhere 1 a', until: 0})"
    await cypher(lapsed, name=name)
    inside = []

    async def hold():
        for _ in range(3):
            async with originals.locked(session.engine.store, name):
                inside.append(name)
                await originals.listed(session.engine.store, name)
                assert (inside.pop(), inside) == (name, [])

    await asyncio.gather(*(hold() for _ in range(4)))
    assert await cypher("MATCH (n:MootUploadLease {name: $name}) RETURN n", name=name) == []


async def test_a_backup_holds_the_originals_and_undoes_no_later_upload(
    wipe, upload, held, kept, session, name, tmp_path, monkeypatch
):
    monkeypatch.setattr(originals, "CHUNK_BYTES", 3)
    files = {"bus.txt": BUS, "ferry.txt": FERRY, "tram.txt": TRAM}
    await upload(files | {CSV: b"file,publisher\nferry.txt,Port\n"})
    await session.backup(path := tmp_path / "b.zip")
    await wipe()
    with pytest.raises(moot.MootError, match=r"0 of its .* chunks"):
        await session.restore(rewritten(path, "chunks.jsonl", lambda _: b""))
    await session.restore(path)
    assert await kept() == files

    await upload({"ferry.txt": FERRY + b" It was full.", CSV: b"file,date\ntram.txt,2001\n"})
    await session.discard(name, "bus.txt")
    now = await kept()
    await session.restore(path)
    assert await kept() == now
    assert await held() == [("ferry.txt", "Port", None), ("tram.txt", None, "2001")]


async def test_a_homes_folder_of_uploads_is_taken_in(
    wipe, upload, held, kept, session, settings, name, tmp_path
):
    (folder := settings.home / originals.home_folder(name)).mkdir(parents=True)
    files = {"ferry.txt": FERRY, "tram.txt": TRAM}
    for file, data in (files | {CSV: b"file,publisher\nferry.txt,Port\ntram.txt,City\n"}).items():
        (folder / file).write_bytes(data)
    await session.ingest(folder, name)
    await session.backup(tmp_path / "without originals.zip")

    async with moot.connect(settings):
        assert (await kept(), folder.parent.exists()) == (files, False)
    report = await upload({"ferry.txt": BUS, CSV: b"file,date\nferry.txt,2020\n"})
    assert (report.added, report.unchanged) == (1, 1)
    after = [("ferry.txt", None, "2020"), ("tram.txt", "City", None)]
    await session.restore(tmp_path / "without originals.zip")
    assert await held() == after

    await wipe()
    await session.restore(tmp_path / "without originals.zip")
    await upload({"ferry.txt": BUS, CSV: b"file,date\nferry.txt,2020\n"})
    assert await held() == after
