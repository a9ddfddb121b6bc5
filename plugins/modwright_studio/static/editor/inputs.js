// Controls bound to one place in the item. Each is identified by that place's dotted path.

import { button, h, select } from "../studio.js";

/** A whole number if the text is one. Anything else is passed on, for the loader to explain. */
function typed(text) {
  const plain = text.normalize("NFKC").trim();
  return /^-?\d{1,15}$/.test(plain) ? Number(plain) : ({ true: true, false: false }[plain] ?? text.trim());
}

const LEFT_OUT_IF_EMPTY = ["rules", "when", "params", "counters", "modifiers", "tags"];

/** `changed()` follows every edit, and `redraw(name)` one that alters which controls there are. */
export function inputs(root, changed, redraw) {
  const get = (path) => path.reduce((inner, step) => inner?.[step], root());

  function put(path, value) {
    const [parent, step] = [path.slice(0, -1), path.at(-1)];
    if (value === undefined && get(path) === undefined) return;
    if (get(parent) === undefined) put(parent, typeof step === "number" ? [] : {});
    const container = get(parent);
    if (value !== undefined) container[step] = value;
    else if (Array.isArray(container)) container.splice(step, 1);
    else delete container[step];
    if (LEFT_OUT_IF_EMPTY.includes(parent.at(-1)) && !Object.keys(container).length) put(parent, undefined);
  }

  const edit = (path, value) => (put(path, value), changed());
  const reshape = (path, value, focus) => (put(path, value), redraw(focus?.join(".")), changed());
  const identified = (path, label) => ({ name: path.join("."), "aria-label": label });

  return {
    get,
    edit,
    reshape,

    /** An input drops line breaks, so text that may have or has them gets a box. `keep` writes a blank too. */
    text: (path, long, { keep, ...more } = {}) =>
      h(long || /\n/.test(get(path)) ? "textarea.prose" : "input", {
        ...identified(path),
        ...more,
        value: get(path) ?? "",
        oninput: ({ target }) => edit(path, target.value || (keep ? "" : undefined)),
      }),

    /** With `optional`, an empty box leaves the key out. With `computed`, it has room for an expression. */
    number(path, label, { optional, computed, ...more } = {}) {
      // Not of type "number", which reads a slip such as `3-` as a blank.
      return h(computed ? "textarea.number.formula" : "input.number", {
        ...identified(path, label),
        inputmode: computed ? null : "numeric",
        spellcheck: "false",
        value: get(path) ?? "",
        oninput: ({ target }) =>
          edit(path, optional && !target.value.trim() ? undefined : typed(target.value)),
        ...more,
      });
    },

    expression: (path, label, placeholder) =>
      h("textarea.formula.grow", {
        ...identified(path, label),
        placeholder,
        spellcheck: "false",
        value: get(path)?.length ? get(path) : "",
        oninput: ({ target }) => edit(path, target.value.trim() ? target.value : undefined),
      }),

    /** Values with commas or spaces between them. With `words`, digits stay text. */
    list(path, label, { words } = {}) {
      function oninput({ target }) {
        const parts = target.value.split(/[\s,，、]+/).filter(Boolean);
        edit(path, words ? (parts.length ? parts : undefined) : parts.map(typed));
      }
      return h("input", { ...identified(path, label), value: [get(path)].flat().join(", "), oninput });
    },

    /** `options` are `[value, label]`. A value that is not among them is kept, so that it can be seen. */
    choice(path, label, options, onChoose = (value) => reshape(path, value)) {
      const known = options.some(([value]) => value === get(path));
      const all = known ? options : [[get(path), String(get(path) ?? "")], ...options];
      const spelled = (value) => JSON.stringify(value) ?? "";
      return select(
        all.map(([value, text]) => [spelled(value), text]),
        spelled(get(path)),
        (text) => onChoose(text ? JSON.parse(text) : undefined),
        identified(path, label),
      );
    },

    /** A box for the name of a new key of a table, and a button that hands it to `add`. */
    namer(path, label, action, add) {
      const submit = () => (box.value.trim() ? add(box.value.trim()) : box.focus());
      const box = h("input.mono", {
        name: `add.${path.join(".")}`,
        placeholder: label,
        "aria-label": label,
        onkeydown: (event) =>
          event.key === "Enter" && !event.isComposing && (event.preventDefault(), submit()),
      });
      return h(".row", box, button(action, submit, { icon: "plus" }));
    },

    remove: (path, label, focus) =>
      button(label, () => reshape(path, undefined, focus), { kind: "quiet", icon: "close", iconOnly: true }),

    /** A button that adds `make()` to a list, and moves to the `first` control of it. */
    append(path, label, make, first, kind) {
      function add() {
        const at = [...path, get(path)?.length ?? 0];
        reshape(at, make(), first ? [...at, first] : at);
      }
      return button(label, add, {
        kind,
        icon: "plus",
        name: `add.${path.join(".")}`,
      });
    },
  };
}
