// Signs in, and shows the page that the address names.

import { api, session } from "./api.js";
import { classroomPage } from "./classroom.js";
import { cypherPage } from "./cypher.js";
import { dashboardPage } from "./dashboard.js";
import { debatePage } from "./debate.js";
import { alertBox, field, fill, guarded, h } from "./dom.js";
import { historyPage } from "./history.js";
import { reviewPage } from "./review.js";
import { startPage } from "./ask.js";

const PAGES = {
  "": startPage, history: historyPage, cypher: cypherPage, debates: debatePage,
  review: reviewPage, dashboard: dashboardPage, classroom: classroomPage,
};
const main = document.querySelector("main");
const signOut = document.getElementById("sign-out");
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const linked = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (linked) history.replaceState(null, "", "#/");
  const [path, search] = location.hash.slice(2).split("?");
  const [name, ...parts] = path.split("/");
  const page = h("div");
  try {
    if (linked) await session.signIn(linked, localStorage).catch(() => {}); // a dead link signs nobody out
    session.role = (await api("me", { signal })).role;
    if (!Object.hasOwn(PAGES, name)) throw new Error("There is no such page.");
    await PAGES[name](page, { parts, search: new URLSearchParams(search), signal, reload: show });
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === 401) signIn(page, linked);
    else fill(page, h("h1", {}, "This page cannot be shown"), h("p", { class: "alert" }, error.message));
  }
  if (signal.aborted) return;
  fill(main, page);
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  }
  signOut.hidden = !session.token;
  document.title = `${page.querySelector("h1").textContent} · moot`;
  main.focus({ preventScroll: true });
  page.dispatchEvent(new Event("shown"));
}

function signIn(page, linked) {
  session.signOut();
  const [box, token] = [alertBox(), h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" })];
  const submit = guarded(box, async () => {
    await session.signIn(token.value.trim(), sessionStorage);
    await show();
  });
  if (linked) fill(box, "That link has expired. Each start of moot serve prints a new one.");
  fill(page, h("form", { class: "narrow", submit },
    h("h1", {}, "Sign in"),
    h("p", {}, "If you started ", h("code", {}, "moot serve"), ", open the link that it printed."),
    h("p", {}, "Otherwise, whoever runs it can make you a token with ", h("code", {}, "moot tokens create"), "."),
    h("div", { class: "row end" }, field("Token", token, "grow"), h("button", { class: "main" }, "Sign in")),
    box));
}

signOut.addEventListener("click", () => {
  session.signOut();
  show();
});
// A file that misses the drop zone would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
show();
