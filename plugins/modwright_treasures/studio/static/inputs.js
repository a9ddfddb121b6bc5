// Controls bound to one place in the item. Each is identified by that place's dotted path.

import { button, h, select } from "/static/studio.js";

/** A whole number if the text is one. Anything else is passed on, for the loader to explain. */
function typed(text) {
  const plain = text.normalize("NFKC").trim();
  return /^-?\d{1,15}$/.test(plain) ? Number(plain) : ({ true: true, false: false }[plain] ?? plain);
}

/** `changed()` follows every edit, and `redraw(name)` one that alters which controls there are. */
export function inputs(root, changed, redraw) {
  const get = (path) => path.reduce((inner, step) => inner?.[step], root());

  function put(path, value) {
    const [parent, step] = [path.slice(0, -1), path.at(-1)];
    if (get(parent) === undefined) put(parent, typeof step === "number" ? [] : {});
    const container = get(parent);
    if (value !== undefined) container[step] = value;
    else if (Array.isArray(container)) container.splice(step, 1);
    else delete container[step];
    // An empty list of rules or conditions, or an empty table of params, is simply not written.
    if (["rules", "when", "params"].includes(parent.at(-1)) && !Object.keys(container).length)
      put(parent, undefined);
  }

  const edit = (path, value) => (put(path, value), changed());
  const reshape = (path, value, focus) => (put(path, value), redraw(focus?.join(".")), changed());
  const identified = (path, label) => ({ name: path.join("."), "aria-label": label });

  return {
    get,
    edit,
    reshape,

    /** An input drops line breaks, so text that may have or has them gets a box. */
    text: (path, long, more) =>
      h(long || /\n/.test(get(path)) ? "textarea.prose" : "input", {
        ...identified(path),
        ...more,
        value: get(path) ?? "",
        oninput: (event) => edit(path, event.target.value || undefined),
      }),

    /** With `optional`, an empty box leaves the key out. */
    number(path, label, { optional, ...more } = {}) {
      const oninput = ({ target }) => edit(path, optional && !target.value ? undefined : typed(target.value));
      return h("input.number", {
        type: "number",
        ...identified(path, label),
        value: get(path) ?? "",
        oninput,
        ...more,
      });
    },

    list(path, label) {
      const oninput = ({ target }) =>
        edit(
          path,
          target.value
            .split(/[\s,，、]+/)
            .filter(Boolean)
            .map(typed),
        );
      return h("input", { ...identified(path, label), value: [get(path)].flat().join(", "), oninput });
    },

    /** `options` are `[value, label]`. A value that is not among them is kept, so that it can be seen. */
    choice(path, label, options, onChoose = (value) => reshape(path, value)) {
      const all = options.some(([value]) => value === get(path))
        ? options
        : [[get(path), String(get(path))], ...options];
      const spelled = all.map(([value, text]) => [JSON.stringify(value), text]);
      return select(
        spelled,
        JSON.stringify(get(path)),
        (value) => onChoose(JSON.parse(value)),
        identified(path, label),
      );
    },

    remove: (path, label, focus) =>
      button(label, () => reshape(path, undefined, focus), { kind: "quiet", icon: "close", iconOnly: true }),

    /** A button that adds `make()` to a list, and moves to the `first` control of it. */
    append(path, label, make, first, kind) {
      const at = [...path, get(path)?.length ?? 0];
      return button(label, () => reshape(at, make(), [...at, first]), {
        kind,
        icon: "plus",
        name: `add.${path.join(".")}`,
      });
    },
  };
}
