// Keyboard use.

export const shortcuts = [];

/** Bind a key such as "n", "mod+s" or "mod+shift+z" (mod is Ctrl or ⌘). `label` is listed under "?". */
export function shortcut(keys, label, action) {
  shortcuts.push({ keys, label, action });
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || event.altKey || !event.key) return;
  if (document.querySelector("dialog[open]")) return;
  const mod = event.ctrlKey || event.metaKey;
  if (!mod && event.target.closest?.("input, textarea, select")) return;
  const pressed = (mod ? (event.shiftKey ? "mod+shift+" : "mod+") : "") + event.key.toLowerCase();
  const found = shortcuts.findLast(({ keys }) => keys === pressed);
  if (!found) return;
  event.preventDefault();
  found.action(event);
});

/** Let the arrow keys, Home and End move the focus among a container's items, laid out in `columns`. */
export function arrowKeys(container, selector, { columns = 1, activate = false } = {}) {
  container.addEventListener("keydown", (event) => {
    const items = [...container.querySelectorAll(selector)];
    const at = items.indexOf(event.target);
    const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns };
    const next = at >= 0 && items[{ ...moves, Home: 0, End: items.length - 1 }[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
    if (activate) next.click();
  });
  return container;
}
