// Where a page keeps its state: the view in the address, unsaved work in the browser's store.

import { boot, t } from "./context.js";
import { toast } from "./feedback.js";

const query = () => new URLSearchParams(location.search);

export const address = {
  get: (name, fallback = "") => query().get(name) ?? fallback,

  /** The value if it is one of these, else the usual one. */
  among: (name, choices, usual = choices[0]) => choices.find((each) => each === address.get(name)) ?? usual,

  /** This address with some values changed; null and "" remove one. */
  link(changes) {
    const values = query();
    for (const [name, value] of Object.entries(changes)) {
      if (value == null || value === "") values.delete(name);
      else values.set(name, value);
    }
    const text = values.toString().replace(/%3A|%2C|%2F/g, decodeURIComponent);
    return location.pathname + (text && `?${text}`);
  },

  /** Move to a view: Back returns from it, and listeners are called. */
  go: (changes) => address.open(address.link(changes)),

  /** Like `go`, to a whole address within this page. */
  open(link) {
    if (link !== location.pathname + location.search) history.pushState(null, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
  },

  /** Note a value such as a search as it is typed: no step for Back, and no listener is called. */
  set: (changes) => history.replaceState(null, "", address.link(changes)),

  /** Call `listener` after `go`, Back, Forward, or a click on a link within this page. */
  onChange: (listener) => addEventListener("popstate", () => listener()),
};

/** Unsaved work, as JSON data under a name. It outlives a reload, and belongs to this page and these paths. */
export function draft(name) {
  const key = `modwright.draft.${boot.workspace}.${boot.page}.${name}`;
  return {
    load: () => parsed(localStorage.getItem(key)),
    save(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        toast(t("draft_not_kept"), "error");
      }
    },
    clear: () => localStorage.removeItem(key),

    /** Call `listener(now, before)` when another window has changed it. */
    onChange(listener) {
      addEventListener("storage", (event) => {
        if (event.key === key) listener(parsed(event.newValue), parsed(event.oldValue));
      });
    },
  };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
