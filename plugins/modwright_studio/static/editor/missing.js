// An address whose item is not loaded, and the way out for a draft of it.

import { actions, address, button, confirm, empty, fill, h, icon, t } from "../studio.js";
import { continueAsNew, drafts, listLink } from "./drafts.js";

export function missingView(key) {
  const element = h(".panel");

  async function discard() {
    if (!(await confirm(t("edit.discard_title"), t("edit.discard_hint"), t("edit.discard"), "danger")))
      return;
    drafts.drop(key);
    address.open(listLink());
  }

  function follow() {
    const draft = drafts.get(key);
    const rescue = async () => (await continueAsNew(key.split(":")[1], draft)) && drafts.drop(key);
    const action = draft && h(".row", button(t("edit.as_new"), rescue), button(t("edit.discard"), discard));
    const hint = t(draft ? "edit.unknown_with_draft" : "edit.unknown_hint");
    fill(element, empty(t("edit.unknown", { id: key }), hint, { icon: "search", action }));
    actions(h("a.button.quiet", { href: listLink() }, icon("back"), t("edit.all")));
  }
  return { element, follow };
}
