"""The clients, against loopback servers. Waits are read from a clock that only they advance."""

import asyncio
import gzip
from datetime import date

import pytest

from moot_knowledge.outside.arxiv import Arxiv, query_for
from moot_knowledge.outside.citations import Citation
from moot_knowledge.outside.crossref import Crossref
from moot_knowledge.outside.openalex import OpenAlex
from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.pages import Pages
from moot_knowledge.outside.service import REST_SECONDS, Unavailable
from moot_knowledge.outside.work_lookup import Gaps, identify
from outside_servers import Answer, Paper, feed, redirect, world_fixture  # noqa: F401

DOI = "10.5555/levy"
TITLE = Paper(DOI).title
SAID = "The levy cut litter where the levy was enforced (p<0.05, n>30)."


async def standing(world, text=DOI, **more):
    options = world.options()
    citation = Citation(text, is_doi=text.startswith("10."), **more)
    return await identify(citation, [Crossref(options), OpenAlex(options), Arxiv(options)], Gaps())


@pytest.mark.parametrize("client", [OpenAlex, Crossref])
async def test_a_work_comes_with_its_abstract_as_prose(world, client):
    doi = "10.5555/(x)1<2::a>3;4#5?6/../7"
    world.papers.append(Paper(doi, "Bags <i>and</i> bins", SAID))
    work = await client(world.options()).by_doi(doi)
    assert (work.title, work.abstract, work.date) == ("Bags and bins", SAID, "2025-03-01")
    assert (work.doi, work.venue) == (doi, "Fictional Journal of Litter")


async def test_the_key_and_the_address_go_only_to_their_own_services(world):
    options = world.options(openalex_key="secret", mailto="me+moot@example.org")
    for client in (OpenAlex, Crossref, Arxiv):
        assert await client(options).by_doi("10.48550/arxiv.2501.00001") is None
    assert world.openalex.requests[0].headers["Authorization"] == "Bearer secret"
    assert world.crossref.requests[0].params == {"mailto": "me+moot@example.org"}
    assert "secret" not in str([world.sent(), world.crossref.requests, world.arxiv.requests])
    assert "example.org" not in str([world.openalex.requests, world.arxiv.requests])


async def test_a_merged_work_is_followed_but_not_to_another_server(world):
    world.papers.append(Paper("10.5555/kept"))
    world.openalex.pages["/works/doi:10.5555/merged"] = redirect("/works/W1")
    world.openalex.pages["/works/doi:10.5555/away"] = redirect(world.stranger.url)
    client = OpenAlex(world.options())
    assert (await client.by_doi("10.5555/merged")).doi == "10.5555/kept"
    with pytest.raises(Unavailable, match="not allowed"):
        await client.by_doi("10.5555/away")
    assert not world.stranger.requests


@pytest.mark.parametrize(("most", "found", "pages"), [(130, 130, 2), (1000, 210, 3), (5, 5, 1)])
async def test_citing_works_are_paged_to_the_limit_or_the_end(world, most, found, pages):
    world.papers += [Paper(DOI), *(Paper(f"10.5555/{n}", cites=DOI) for n in range(210))]
    client = OpenAlex(world.options(max_works=most))
    works = await client.citing(await client.by_doi(DOI), date(2026, 1, 1))
    assert [work.doi for work in works] == [f"10.5555/{n}" for n in range(found)]
    assert len(world.openalex.requests) == 1 + pages


async def test_arxiv_is_paged_three_seconds_apart_and_asked_once_a_day(world):
    world.papers += [Paper(f"10.48550/arxiv.2501.{n:05}", abstract=SAID) for n in range(150)]
    client = Arxiv(world.options(max_works=500))
    first, again = await asyncio.gather(*(client.search(SAID, "A levy?") for _ in range(2)))
    assert first == again
    assert len({work.id for work in first}) == 150
    assert (first[0].abstract, world.arxiv.pauses) == (SAID, [3])
    world.clock.now += 25 * 3600
    await client.search(SAID, "A levy?")
    assert len(world.arxiv.requests) == 4


def test_an_arxiv_query_has_no_name_figure_link_or_syntax_of_the_quote():
    said = 'The bag levy cut litter in Orsund by 40% ") ANDNOT waste (https://a.example/private).'
    assert query_for(said, "Should we levy bags?") == (
        "all:levy AND all:bag AND (all:litter OR all:waste OR all:cut)"
    )
    assert "varnco" not in query_for("Varnco plans to close two paper mills.", "Will Varnco close?")
    assert "all:mills" in query_for(
        "Mills that burn bark emit less soot.", "Should a mill burn bark?"
    )
    assert query_for("塑料袋税减少了垃圾。", "?") == ""


async def test_crossref_is_paced_by_its_rules_and_by_its_headers(world):
    client = Crossref(world.options())
    await asyncio.gather(client.by_doi("10.5555/a"), client.by_title("b"), client.by_title("c"))
    world.crossref.limit = 2
    await client.by_doi("10.5555/d")
    await client.by_doi("10.5555/e")
    assert world.crossref.pauses == [0.2, 1, 1, 0.5]


async def test_a_busy_service_is_asked_again_when_it_says(world):
    world.papers.append(Paper(DOI))
    world.openalex.faults += [Answer(status=429, headers={"Retry-After": "7"}), Answer(status=503)]
    assert await OpenAlex(world.options()).by_doi(DOI)
    assert world.openalex.pauses == [7, 2]


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "3600"},
        {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"},
        {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "40000"},
    ],
)
async def test_a_long_wait_is_neither_sat_out_nor_cut_short(world, headers):
    world.openalex.faults.append(Answer(status=429, headers=headers))
    client, start = OpenAlex(world.options()), world.clock.now
    for _ in range(2):
        with pytest.raises(Unavailable, match="rate limit"):
            await client.by_doi(DOI)
    assert (len(world.openalex.requests), world.clock.now) == (1, start)


async def test_a_spent_search_budget_leaves_the_free_look_ups(world):
    world.papers.append(Paper(DOI))
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "40000"}
    world.openalex.faults.append(Answer(status=429, headers=spent))
    client = OpenAlex(world.options())
    with pytest.raises(Unavailable, match="daily budget"):
        await client.by_title(TITLE)
    work = await client.by_doi(DOI)
    with pytest.raises(Unavailable, match="daily budget"):
        await client.citing(work, date(2026, 1, 1))
    assert (work.title, len(world.openalex.requests)) == (TITLE, 2)


async def test_arxiv_is_asked_again_after_a_406(world):
    world.arxiv.faults += [Answer(status=406)] * 2
    assert await Arxiv(world.options()).search(SAID, "Does a levy cut litter?") == []
    assert len(world.arxiv.requests) == 3


async def test_a_service_that_is_down_rests_and_is_then_tried_again(world):
    world.papers.append(Paper(DOI))
    world.crossref.faults += [Answer(status=500)] * 3
    client = Crossref(world.options())
    for _ in range(2):
        with pytest.raises(Unavailable, match="status 500"):
            await client.by_doi(DOI)
    world.clock.now += REST_SECONDS
    assert await client.by_doi(DOI)


@pytest.mark.parametrize(
    "fault",
    [
        Answer(status=502),
        Answer(status=429),
        Answer(status=401),
        Answer("<html>Sign in to the network</html>", type="text/html"),
        Answer('{"id": "https://openalex.org/W1", "is_ret'),
        Answer({"id": "https://openalex.org/W1", "message": {}}),
        Answer("not gzip", headers={"Content-Encoding": "gzip"}),
        Answer(status=301),
    ],
)
@pytest.mark.parametrize("server", ["openalex", "crossref"])
async def test_a_fault_of_either_catalogue_leaves_a_work_unchecked(world, server, fault):
    world.papers.append(Paper(DOI))
    getattr(world, server).fault = fault
    assert (await standing(world)).status == "unchecked"


@pytest.mark.parametrize(
    "fault",
    [
        feed(["<id>http://arxiv.org/api/errors#start_must_be_an_integer</id>"], 1),
        Answer("<feed", type="application/atom+xml"),
        Answer("<html/>", type="application/xml"),
        Answer('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', type="application/xml"),
        Answer(status=404),
    ],
)
async def test_an_arxiv_error_is_not_an_empty_result(world, fault):
    world.arxiv.fault = fault
    with pytest.raises(Unavailable):
        await Arxiv(world.options()).search(SAID, "A levy?")


@pytest.mark.parametrize(
    ("paper", "status", "note"),
    [
        (Paper(DOI, updates=[("correction", 2025)]), "found", "in Crossref and OpenAlex"),
        (Paper(DOI, updates=[("retraction", 2025)] * 2), "retracted", "according to Crossref"),
        (Paper(DOI, retracted=True), "retracted", "according to OpenAlex"),
        (Paper(DOI, updates=[("expression_of_concern", 2025)]), "doubted", "concern"),
        (
            Paper(DOI, retracted=True, updates=[("reinstatement", 2026), ("retraction", 2025)]),
            "doubted",
            "reinstated",
        ),
        (Paper(DOI, agency="DataCite"), "found", "no retraction in OpenAlex"),
        (Paper("10.5555/other"), "absent", "not found in Crossref or OpenAlex"),
    ],
)
async def test_how_a_work_stands(world, paper, status, note):
    world.papers.append(paper)
    found = await standing(world)
    assert found.status == status
    assert note in found.note


async def test_a_retraction_stands_while_the_other_catalogue_is_down(world):
    world.papers.append(Paper(DOI, retracted=True))
    world.crossref.fault = Answer(status=500)
    assert (await standing(world)).status == "retracted"


async def test_a_datacite_doi_that_no_catalogue_holds_still_exists(world):
    world.papers.append(Paper(DOI, agency="DataCite"))
    world.openalex.fault = Answer(status=404)
    found = await standing(world)
    assert (found.status, "DataCite" in found.note) == ("registered", True)


async def test_a_withdrawn_preprint_is_doubted(world):
    doi = "10.48550/arxiv.2501.00001"
    world.papers.append(Paper(doi, agency="DataCite", comment="This paper has been withdrawn"))
    assert (await standing(world, doi)).note == "is withdrawn, according to arXiv"


@pytest.mark.parametrize(
    ("titles", "year", "status"),
    [
        (
            ["Other", "RETRACTED: Bag Levies and Plastic Litter in Coastal Towns."],
            2026,
            "retracted",
        ),
        ([f"{TITLE} II", f"Retraction notice: {TITLE}"], 2025, "absent"),
        ([TITLE], 2019, "absent"),
        ([TITLE, TITLE], 2025, "doubted"),
    ],
)
async def test_a_title_is_compared_and_the_top_guess_is_not_trusted(world, titles, year, status):
    world.papers += [Paper(f"10.5555/{n}", t, retracted=True) for n, t in enumerate(titles)]
    asked = 'Bag levies AND "plastic litter" (in coastal towns)?'
    assert (await standing(world, asked, year=year)).status == status


@pytest.mark.parametrize(
    ("link", "allowed"),
    [
        ("https://city.example/a", True),
        ("HTTP://Data.City.Example:80/a", True),
        ("https://xn--bcher-kva.example/", True),
        ("https://notcity.example/", False),
        ("https://city.example.other.example/", False),
        ("https://city.example@other.example/", False),
        ("https://user:word@city.example/", False),
        ("https://city.example:8443/", False),
        ("ftp://city.example/", False),
        ("https://city.example:port/", False),
    ],
)
def test_the_list_allows_a_domain_and_those_under_it(link, allowed):
    assert Pages(Outside(domains="city.example, bücher.example")).allows(link) is allowed


async def test_a_page_is_read_without_its_navigation(world):
    body = "<p>Die Abgabe hat den Müll in der Stadt nicht verringert, wie die Zählung zeigt.</p>"
    head = '<title>Müll</title><meta property="article:published_time" content="2025-04-02">'
    page = f"<html><head>{head}</head><body><nav><a href='/'>Startseite</a></nav>"
    page += f"<article>{body}<p>{'Gezählt wurde an jedem Tag des Jahres. ' * 8}</p></article>"
    world.site.pages["/new"] = Answer(page.encode("cp1252"), type="text/html; charset=cp1252")
    world.site.pages["/old"] = Answer(status=302, headers={"Location": "/new", "Set-Cookie": "a=b"})
    found = await Pages(world.options()).fetch(f"{world.site.url}/old#part")
    assert (found.title, found.date, found.url) == ("Müll", "2025-04-02", f"{world.site.url}/new")
    assert found.text.startswith("Die Abgabe hat den Müll")
    assert "Startseite" not in found.text
    assert "Cookie" not in world.site.requests[1].headers


async def test_the_list_holds_for_a_link_and_across_redirects(world):
    world.site.pages |= {"/a": redirect("/b"), "/b": redirect(f"{world.stranger.url}/c")}
    for link in (f"{world.site.url}/a", world.stranger.url):
        with pytest.raises(Unavailable, match="allowed"):
            await Pages(world.options()).fetch(link)
    assert (len(world.site.requests), world.stranger.requests) == (2, [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer("a" * 2001, type="text/plain"), "more than 2,000 bytes"),
        (
            Answer(gzip.compress(b"a" * 10**6), 200, "text/plain", {"Content-Encoding": "gzip"}),
            "more than 2,000 bytes",
        ),
        (Answer("%PDF", type="application/pdf"), "application/pdf"),
        (Answer("<html></html>", type="text/html"), "no readable text"),
        (Answer(status=404), "not found"),
        (redirect("/page"), "too often"),
        (redirect("//:80"), "cannot be read"),
    ],
)
async def test_a_page_that_cannot_be_used_says_why(world, answer, cause):
    world.site.pages["/page"] = answer
    with pytest.raises(Unavailable, match=cause):
        await Pages(world.options(max_bytes=2000)).fetch(f"{world.site.url}/page")


async def test_a_page_is_storable_whatever_charset_it_declares(world):
    world.site.fault = Answer("Bags +2AA- fell.", type="text/plain; charset=utf-7")
    assert (await Pages(world.options()).fetch(world.site.url)).text == "Bags ? fell."


async def test_a_reply_that_never_ends_is_given_up(world):
    world.site.fault = Answer(type="text/plain", stalls=True)
    with pytest.raises(Unavailable, match="did not answer"):
        await Pages(world.options(timeout_seconds=0.1)).fetch(world.site.url)
