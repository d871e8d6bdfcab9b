"""The pages, in headless Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import scripted_thorough as says
from dossier import HOSTILE, MARKUP, QUESTION, document
from serving import OWNER, held, served
from test_council import EXAMPLE, careful
from test_council import QUESTION as MOTOR

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
DROP = """files => {
  const transfer = new DataTransfer();
  for (const [name, text] of files) transfer.items.add(new File([text], name));
  return transfer;
}"""
BOXES = """() => document.querySelector(".canvas")._cyreg.cy.nodes().map(
  (node) => ({ label: node.data("label"), ...node.renderedBoundingBox() }))"""
expect.set_options(60_000)


@pytest.fixture(scope="module")
def browser():
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=not root)


@pytest.fixture
def page(browser):
    """Fails a test in which a script errs, the policy blocks anything, or markup runs."""
    context = browser.new_context(viewport={"width": 1200, "height": 900})
    context.set_default_timeout(60_000)
    context.add_init_script(f"if (location.host) localStorage.token ??= '{OWNER}'")
    page, faults, hosts = context.new_page(), [], set()
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.on("request", lambda request: hosts.add(request.url.split("/")[2].split(":")[0]))
    yield page
    assert (faults, hosts, page.evaluate("window.hacked")) == ([], {"127.0.0.1"}, None)
    context.close()


def accessible(page):
    """Also at a phone's width, where nothing may stick out."""
    found = Axe().run(page).response["violations"]
    assert [one for one in found if one["impact"] in ("serious", "critical")] == []
    assert page.locator("main img, main script").count() == 0
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_timeout(50)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1200, "height": 900})


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {target}")


def test_from_dropped_files_to_the_quote_behind_a_sentence(page, api, model):
    reply = "<b>people</b> notice the price"
    needs = {"holds_if": [{"condition": reply, "essential": True}]}
    model.script["argue"] = lambda r: {"claims": [c | needs for c in says.argue(r)["claims"]]}
    page.goto(api.url)
    files = [[name, document(*parts).decode()] for name, parts in HOSTILE.items()]
    page.locator(".drop").dispatch_event(
        "drop", {"dataTransfer": page.evaluate_handle(DROP, files)}
    )
    expect(page.get_by_text("=cmd|<script>window.hacked=1</script>")).to_be_visible()
    accessible(page)

    with held(model, "write"):
        tab_to(page, page.get_by_label("Question or statement"))
        page.keyboard.type(QUESTION)
        tab_to(page, page.get_by_role("button", name="Start"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("img", name="Entropy of C3")).to_be_visible()
        expect(page.get_by_role("button", name="Stop")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("It depends, leaning yes")
    expect(page.get_by_text(f"It holds only if: {reply}", exact=False).first).to_be_visible()
    accessible(page)

    expect(page.get_by_role("row").nth(1)).to_contain_text("“The bag levy cut plastic litter")
    quote = page.locator(".verdict").get_by_role("link", name="The bag levy cut plastic litter")
    tab_to(page, quote)
    page.keyboard.press("Enter")
    panel = page.get_by_role("dialog")
    expect(panel.locator("mark")).to_have_text("The bag levy cut plastic litter in Orsund by 40%.")
    expect(panel.get_by_role("heading")).to_contain_text(["this sentence", "Finding", "Claim C1"])
    expect(panel).to_contain_text("Wardens counted bags 👜 for a year.")
    accessible(page)
    page.keyboard.press("Escape")
    expect(quote).to_be_focused()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export").click()
    assert saved.value.path().read_bytes().startswith(b"%PDF")


def test_the_users_own_issues_and_options_make_a_choice(page, api, name):
    api.upload(name)
    page.goto(api.url)
    page.get_by_label("Collection").select_option(name)
    page.get_by_label("Question or statement").fill("Which levy?")
    page.get_by_label("Depth").select_option("thorough")
    page.get_by_text("Your own issues and options").click()
    page.get_by_label("Issues that").fill("Who pays?")
    page.get_by_label("Options to").fill("On bags\nOn cups")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("article")).to_contain_text("Who pays? Not studied")
    for option in ("On bags", "On cups"):
        expect(page.locator("article li").filter(has_text=option).first).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("leaning to “On bags”")
    accessible(page)


def test_no_slip_on_the_first_page_costs_a_document(page, api, name):
    def held():
        return [(d["path"], d["date"]) for d in api.get(f"/collections/{name}/documents").json()]

    api.upload(name)
    before, asked = held(), []
    page.goto(api.url)
    page.get_by_label("Its name").fill(name)
    other = {"name": "bank.md", "mimeType": "text/plain", "buffer": b"The ferry ran late."}
    page.locator(".drop input").set_input_files(other)
    expect(page.get_by_role("alert").first).to_contain_text("already a collection")
    page.get_by_label("Collection").select_option(name)
    page.get_by_role("button", name="Remove audit.md").click()  # its question is dismissed
    assert held() == before

    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Remove audit.md").dblclick(delay=200)
    expect(page.get_by_label("Collection")).to_contain_text(f"{name} (2 documents)")
    assert (held(), len(asked)) == (before[1:], 1)


def test_the_map_replays_and_a_source_can_be_switched_off(page, api, model, name):
    model.script["rule"] = says.ruling(unsound="revenue")
    api.upload(name, HOSTILE)
    page.goto(f"{api.url}/#/debates/{api.argued(name)}/argument")
    expect(page.get_by_text("closes the debate")).to_be_visible()
    boxes = page.evaluate(BOXES)
    heads = " ".join(box["label"].split("\n")[0] for box in boxes)
    assert (heads.count("ANCHOR"), heads.count("REJECTED"), heads.count("upheld")) == (2, 1, 1)
    assert (heads.count("ISSUE"), heads.count("FINDING")) == (2, 3)
    for n, a in enumerate(boxes):
        for b in boxes[:n]:
            assert a["x2"] < b["x1"] or b["x2"] < a["x1"] or a["y2"] < b["y1"] or b["y2"] < a["y1"]
    [fallen] = [box for box in boxes if "REJECTED" in box["label"]]
    page.locator(".canvas").click(position={"x": fallen["x1"] + 20, "y": fallen["y1"] + 20})
    expect(page.get_by_role("dialog")).to_contain_text("upheld")
    page.get_by_role("button", name="Close").click()

    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("User asks")).to_be_visible()
    assert page.evaluate(BOXES) == []
    page.get_by_role("slider").press("End")
    page.get_by_role("checkbox", name="Retail Federation").press("Space")
    expect(page.get_by_text("The verdict changes from contested to supported")).to_be_visible()
    accessible(page)


def test_history_marks_a_stale_brief_and_the_console_runs_queries(page, api, name):
    api.upload(name)
    debate = api.argued(name, rounds=2)
    api.argued(name, f"Is {name} {MARKUP}?")
    api.delete(f"/collections/{name}/documents/shops.md")
    page.goto(f"{api.url}/#/history?q={name}")
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    page.get_by_label("Words of the question").fill("bag LEVY")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name=MARKUP)).to_be_hidden()
    newest = page.get_by_role("listitem").first
    expect(newest).to_contain_text("stale")
    accessible(page)
    newest.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(QUESTION)
    expect(page.get_by_text("shops.md was removed.")).to_be_visible()
    api.ended(api.post(f"/debates/{debate}/refresh").json()["id"])
    page.reload()
    expect(page.locator(".notice")).to_contain_text("superseded.shops.md was removed.")
    page.get_by_role("link", name="Open the newest version").click()
    expect(page.get_by_text(f"A new version of debate {debate}.")).to_be_visible()
    expect(page.locator(".notice")).to_be_hidden()

    page.get_by_role("link", name="Cypher").click()
    page.get_by_label("Saved query").select_option("claim_revisions")
    page.get_by_label("$id, as text").fill(f"{debate}-C2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="shops.md")).to_be_visible()
    accessible(page)
    page.locator("textarea").fill("CREATE (:X)")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("not read-only")


def test_the_pages_sign_in_with_a_token(page, api, settings, name):
    token = api.post("/tokens", json={"name": name, "role": "reader"}).json()["token"]
    with served(settings, owner=None) as guarded:
        page.goto(f"{guarded.url}/#/history")
        page.get_by_label("Token").fill("moot_wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("unknown or revoked")
        accessible(page)
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="History")).to_be_visible()
        api.delete(f"/tokens/{name}")
        page.get_by_role("link", name="Cypher").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_printed_link_signs_every_tab_in_and_leaves_the_address(page, settings):
    asked = []
    page.on(
        "request", lambda request: asked.append(f"{request.url} {request.headers.get('referer')}")
    )
    with served(settings, owner="moot_fresh") as api:
        page.goto(f"{api.url}/#token=moot_old")
        expect(page.get_by_role("alert")).to_contain_text("has expired")
        page.goto(f"{api.url}/#token=moot_fresh")
        expect(page.get_by_label("Question or statement")).to_be_visible()
        assert (page.url, "moot_" in str(asked)) == (f"{api.url}/#/", False)
        (other := page.context.new_page()).goto(f"{api.url}/#token=moot_old")
        other.get_by_role("button", name="Sign out").click()
        page.get_by_role("link", name="History").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_council_is_started_and_ruled_on_and_a_panel_is_plotted(page, api, model, name):
    api.upload(name)
    debate = api.argued(name, protocol="panel", personas=["lawyer", "citizen"], rounds=1)
    page.goto(f"{api.url}/#/debates/{debate}/argument")
    expect(page.get_by_role("img", name="Confidence of lawyer, round 1: 0.7")).to_be_visible()

    model.script["*"] = careful
    page.get_by_role("link", name="Ask").click()
    page.get_by_label("Its name").fill(f"{name} motor")
    page.get_by_label("Drop files").set_input_files(list((EXAMPLE / "escalated").iterdir()))
    page.get_by_label("Question or statement").fill(MOTOR)
    page.get_by_label("What to do").select_option("panel")
    accessible(page)
    page.get_by_label("What to do").select_option("council")
    page.get_by_role("textbox", name="Red lines").fill((EXAMPLE / "red-lines.txt").read_text())
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("A person must decide.")).to_be_visible()
    expect(page.get_by_role("heading", name="Red lines")).to_be_visible()
    accessible(page)
    page.get_by_role("combobox", name="Ruling").select_option("1")
    page.get_by_label("Your name").fill("The plant manager")
    page.get_by_label("Reason").fill("Mill B had a blocked fan.")
    page.get_by_role("button", name="Record the ruling").click()
    expect(page.get_by_text("The plant manager ruled so")).to_be_visible()


def test_objecting_reviewing_and_the_classroom(page, api, name):
    api.upload(name, HOSTILE)
    debate = api.argued(name, rounds=2)
    page.goto(f"{api.url}/#/debates/{debate}/brief?node=A1")
    page.get_by_text("Challenge this conclusion").click()
    page.get_by_label("What is wrong?").fill(MARKUP)
    page.get_by_label("A document that").set_input_files(
        {"name": "note.txt", "mimeType": "text/plain", "buffer": b"The bag levy began in May."}
    )
    accessible(page)
    page.get_by_role("button", name="Send the objection").click()
    expect(page.get_by_role("heading", name="The objection")).to_be_visible()
    expect(page.locator("article")).to_contain_text(MARKUP)

    page.get_by_role("link", name="Classroom").click()
    page.get_by_role("checkbox").first.check()
    expect(page.locator("main")).not_to_contain_text("contested")
    page.get_by_label("Your recommendation").fill("Adopt it, for a cut of 77%.")
    page.get_by_role("button", name="Show what I left out").click()
    expect(page.get_by_text("is not in what it cites")).to_contain_text("77")
    accessible(page)

    page.get_by_role("link", name="Review").click()
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type(f"{name}\n")
    for key in ("1", "2", "4", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="2 of")).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="Dashboard").click()
    expect(page.get_by_role("row", name="missing premise")).to_contain_text("100%")
    accessible(page)
