// The frame round every page: the menu, the language, the link with the server. It then starts the page.

import { boot, t } from "./context.js";
import { fill, h } from "./dom.js";
import { dialog, empty, failure, notice, toast } from "./feedback.js";
import { shortcut, shortcuts } from "./keys.js";
import { facts } from "./lists.js";
import { StudioError, callShell, takeToken } from "./server.js";
import { address } from "./state.js";

const POLL_MS = 1000;
const root = document.getElementById("page");
const menu = [...document.querySelectorAll(".rail nav a")];

function wireMenu() {
  // The menu returns to the view in which each page was left.
  const lastView = (path) => `modwright.view.${boot.workspace}.${path}`;
  addEventListener("pagehide", () =>
    sessionStorage.setItem(lastView(location.pathname), address.link({ lang: null })),
  );
  for (const [index, link] of menu.entries()) {
    if (link.pathname !== location.pathname)
      link.href = sessionStorage.getItem(lastView(link.pathname)) ?? link.href;
    if (index < 9) shortcut(String(index + 1), null, () => link.click());
  }
  for (const choice of document.querySelectorAll(".languages button")) {
    choice.addEventListener("click", () => location.replace(address.link({ lang: choice.lang })));
  }
  document
    .querySelector(".skip")
    .addEventListener("click", (event) => (event.preventDefault(), root.focus()));
  document.getElementById("show-keys").addEventListener("click", showKeys);
  shortcut("?", null, showKeys);
  shortcut("/", t("keys.search"), () => document.querySelector("input[type=search]")?.focus());
}

function showKeys() {
  const mod = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl";
  const spelled = (keys) => keys.replace(/\b\w/g, (letter) => letter.toUpperCase()).replace("Mod", mod);
  const rows = [
    [`1–${Math.min(menu.length, 9)}`, t("keys.page")],
    ["← ↑ → ↓", t("keys.arrows")],
    ...shortcuts.filter(({ label }) => label).map(({ keys, label }) => [spelled(keys), label]),
  ];
  dialog(t("keys.title"), facts(rows.map(([keys, label]) => [h("kbd", keys), label])));
}

function followLinkInPlace(event) {
  const link = event.target.closest("a[href]");
  const plainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
  if (!link || !plainClick || link.origin !== location.origin || link.pathname !== location.pathname) return;
  event.preventDefault();
  address.open(link.pathname + link.search);
}

async function keepInTouch() {
  let [revision, said] = [boot.revision, null];
  for (;;) {
    let [now, trouble] = [null, null];
    try {
      now = await callShell("revision");
    } catch (error) {
      trouble = error.message;
    }
    if (trouble !== said) fill(document.getElementById("banner"), trouble && notice("error", trouble));
    // A failure leaves no revision, so the page catches up on what it could not fetch meanwhile.
    if (now && now !== revision) dispatchEvent(new Event("studio:files"));
    [revision, said] = [now, trouble];
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

takeToken();
addEventListener("hashchange", takeToken);
addEventListener("click", followLinkInPlace);
// So a page need not catch what an action throws.
addEventListener("unhandledrejection", (event) => {
  toast(event.reason?.message ?? String(event.reason), "error");
  // A refusal or a stopped server is news for the user, and no fault in the script.
  if (event.reason instanceof StudioError) event.preventDefault();
});
wireMenu();
keepInTouch();
try {
  if (boot.page) await (await import(`/pages/${boot.page}/page.js`)).default(root);
  else fill(root, empty(t("not_found"), t("not_found_hint"), { icon: "search" }));
} catch (error) {
  // The banner asks for a missing token.
  if (error.status !== 403)
    fill(
      root,
      failure(error, () => location.reload()),
    );
  addEventListener("studio:files", () => location.reload());
}
document.body.toggleAttribute("data-ready");
