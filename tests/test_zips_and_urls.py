"""Documents in a ZIP, and behind URLs on a server of the test's own."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import moot
from files import column, pdf, zipped
from intakes import about, from_folder, taken_in, written
from moot.session import ingestion
from moot_knowledge.ingestion import folders, urls, zips

SAID = "The hedge cut the wind in the orchard by half."
PAGE = f"""<html><head><title>Hedges</title><meta property="og:site_name" content="Orchard News">
<meta property="article:published_time" content="2020-04-05T10:00:00Z"></head>
<body><article><p>{SAID}</p></article></body></html>"""


def test_each_member_is_a_document_with_its_path_and_its_row(tmp_path):
    inner = zipped({"deep.txt": SAID, "sources.csv": "file,date\ndeep.txt,2003"})
    members = {
        "set/sources.csv": "file;date\na.pdf;2001\n",
        "set/docs/a.pdf": pdf(column([SAID])),
        "set\\Größe.txt": SAID,
        "../../up.txt": SAID,
        "set/more.zip": inner,
        "set/tool.exe": "x",
        "set/empty/": "",
        "__MACOSX/set/._a.pdf": "x",
        "set/.DS_Store": "x",
    }
    table = "file,title,publisher,date\nall.zip,All,Orchard Trust,\nall.zip/up.txt,,,2002"
    nodes, report = from_folder(tmp_path, {"all.zip": zipped(members), "sources.csv": table})
    assert {path: about(node) for path, node in nodes.items()} == {
        "all.zip/set/docs/a.pdf": ("a", "Orchard Trust", "2001"),
        "all.zip/set/Größe.txt": ("Größe", "Orchard Trust", None),
        "all.zip/set/more.zip/deep.txt": ("deep", "Orchard Trust", "2003"),
        "all.zip/up.txt": ("up", "Orchard Trust", "2002"),
    }
    assert nodes["all.zip/set/docs/a.pdf"]["said"][0].page == 1
    assert (list(report.skipped), report.warnings) == (["all.zip/set/tool.exe"], [])
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["all.zip", "given", "sources.csv"]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": SAID})


def flagged_encrypted():
    data = bytearray(zipped({"a.txt": SAID}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.txt": " " * 6000}), "GB when unpacked"),
        (zipped({f"{n}.zip": zipped({"a.txt": " " * 3000}) for n in "ab"}), "GB when unpacked"),
        (zipped({f"{n}.txt": SAID for n in range(6)}), "over 5 files"),
        (nested(3), "inside 3 other ZIPs"),
        (nested(0)[:-30], "cannot be unpacked"),
        (flagged_encrypted(), "encrypted"),
        (zipped({}), "nothing in it could be read"),
        (zipped({"a.txt": SAID, "sources.csv": "a,b"}), "`file` column"),
    ],
    ids=range(8),
)
def test_a_zip_past_a_limit_or_damaged_is_refused_by_name(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(zips, "MAX_UNPACKED_BYTES", 5000)
    monkeypatch.setattr(zips, "MAX_MEMBERS", 5)
    nodes, report = from_folder(tmp_path, {"bad.zip": data, "good.txt": SAID})
    assert list(nodes) == ["good.txt"]
    assert "bad.zip" in report.skipped
    assert cause in " ".join(report.skipped.values())


def test_progress_only_grows_and_moves_with_each_page(tmp_path):
    pages = [column([f"Row {name} of the orchard gave more fruit."]) for name in "ABCDE"]
    written(tmp_path, {"a.zip": zipped({"a.pdf": pdf(*pages)}), "b.txt": SAID})
    shares = []
    taken_in(folders.intake(tmp_path), shares.append)
    assert shares == sorted(shares)
    assert len({share for share in shares if 0 < share <= 0.35}) == len(pages)


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for header in (*headers.items(), ("Content-Length", str(len(body)))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def page(kind, body, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return 200, {"Content-Type": kind, **named}, body


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.pages = {"/news": page("text/html", PAGE.encode())}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_each_url_of_a_named_list_is_read_as_its_type_or_skipped_with_its_cause(
    site, tmp_path, monkeypatch
):
    monkeypatch.setattr(urls, "MAX_FILE_BYTES", 50_000)
    site.pages |= {
        "/get?id=1": page("application/octet-stream", pdf(column([SAID]))),
        "/moved": (302, {"Location": "/gbk"}, b""),
        "/gbk": page("text/plain; charset=gbk", "树篱使果园的风减少了一半。".encode("gbk")),
        "/all": page("", zipped({"a.txt": SAID}), Content_Disposition="attachment; filename=a.zip"),
        "/loop": (302, {"Location": "/loop"}, b""),
        "/film": page("video/mp4", b"x"),
        "/huge": page("text/plain", gzip.compress(b" " * 60_000), Content_Encoding="gzip"),
        "/list.txt": page("text/plain", f"{site.url}/unnamed".encode()),
    }
    paths = ["/news#top", *(path for path in site.pages if path != "/gbk"), "/gone"]
    listing = "\ufeff# Reading\r\n\r\n" + "".join(f" {site.url}{path}\r\n" for path in paths)
    nodes, report = taken_in(urls.intake(written(tmp_path, {"read.txt": listing}) / "read.txt"))
    assert {path.removeprefix(site.url): node["said"][0].text for path, node in nodes.items()} == {
        **dict.fromkeys(("/news", "/get?id=1", "/all/a.txt"), SAID),
        "/moved": "树篱使果园的风减少了一半。",
    }
    news = nodes[f"{site.url}/news"]
    assert (*about(news), news["url"]) == ("Hedges", "Orchard News", "2020-04-05", news["path"])
    assert nodes[f"{site.url}/all/a.txt"]["url"] == f"{site.url}/all"
    causes = ["redirects more", "video/mp4", "too large", "lists URLs", "answered 404"]
    assert all(part in cause for part, cause in zip(causes, report.skipped.values(), strict=True))
    assert (site.asked.count("/news"), "/unnamed" in site.asked) == (1, False)


def test_a_list_in_a_folder_or_a_zip_is_not_fetched(site, tmp_path):
    listing = f"{site.url}/news\n"
    _, report = from_folder(tmp_path, {"urls.txt": listing, "a.zip": zipped({"u.txt": listing})})
    assert all("only if you name" in report.skipped[name] for name in ("urls.txt", "a.zip/u.txt"))
    prose = written(tmp_path, {"notes.txt": f"{listing}{SAID}"}) / "notes.txt"
    assert (urls.intake(prose), site.asked) == (None, [])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("ftp://127.0.0.1/a", "http or https"),
        ("http://ann:secret@127.0.0.1/a", "user name or password"),
        ("http://", "with a host"),
        ("http://127.0.0.1:port/", "not a valid URL"),
    ],
)
def test_a_url_that_cannot_be_used_is_refused_at_once(given, cause):
    with pytest.raises(moot.BadInput, match=cause) as refused:
        urls.intake(given)
    assert "secret" not in str(refused.value)


def test_a_public_site_may_not_redirect_to_a_private_address(monkeypatch):
    known = {"public": "1.2.3.4", "other": "4.3.2.1", "office": "10.0.0.2", "here": "127.0.0.1"}
    monkeypatch.setattr(urls.socket, "getaddrinfo", lambda host, _: [(0, (known[host], 0))])
    inward = [(a, b) for a in known for b in known if urls.leads_inward(a, b)]
    assert inward == [(a, b) for a in ("public", "other") for b in ("office", "here")]


async def test_a_url_is_fetched_only_when_named_and_an_outage_removes_nothing(
    session, site, tmp_path
):
    url = f"{site.url}/news"
    listing = written(tmp_path, {"urls.txt": url}) / "urls.txt"
    for docs in (url, listing):
        [found] = await session.search(SAID, docs=docs)
        assert (found.document, found.url) == (url, url)
    del site.pages["/news"]
    await ingestion.follow(session, str(listing))  # as `stale` and `refresh` do
    await session.reread(str(listing))
    await session.reread(url)
    assert len(site.asked) == 2
    report = await session.ingest(listing, str(listing))
    assert (report.removed, list(report.skipped)) == (0, [url])
    listing.write_text(f"{site.url}/other")
    assert (await session.ingest(listing, str(listing))).removed == 1
