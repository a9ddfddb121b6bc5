// An address whose item is not loaded, and the way out for a draft of it.

import { actions, address, button, confirm, empty, fill, h, icon, t } from "/static/studio.js";
import { continueAsNew, drafts } from "./drafts.js";

export function missingView(key) {
  const element = h(".panel");

  async function discard() {
    if (!(await confirm(t("discard_title"), t("discard_hint"), t("discard"), "danger"))) return;
    drafts.drop(key);
    address.open(location.pathname);
  }

  function follow() {
    const draft = drafts.get(key);
    const rescue = async () => (await continueAsNew(key.split(":")[1], draft)) && drafts.drop(key);
    const action = draft && h(".row", button(t("as_new"), rescue), button(t("discard"), discard));
    const hint = t(draft ? "unknown_with_draft" : "unknown_hint");
    fill(element, empty(t("unknown", { id: key }), hint, { icon: "search", action }));
    actions(h("a.button.quiet", { href: location.pathname }, icon("back"), t("all")));
  }
  return { element, follow };
}
