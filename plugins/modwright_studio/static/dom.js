// Building elements. A string always becomes a text node, so a mod's text can never become markup.

const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/** `h("a.button.primary", { href, onclick }, "text", child, [more])`. null and false are left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, parts);
}

/** Like `h`, for SVG. */
export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

function build(element, classes, parts) {
  const properties = parts[0]?.constructor === Object ? parts.shift() : {};
  element.append(...nodes(parts));
  for (const [name, value] of Object.entries(properties)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach(([key, v]) => element.style.setProperty(key, v));
    else if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else if (LIVE_PROPERTIES.has(name)) element[name] = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** Replace an element's children. Focus returns to the control with the same `name`, `id`, `href` or `data-key`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = ["data-key", "name", "id", "href"].find((name) => focused?.hasAttribute(name));
  const caret = focused?.selectionStart == null ? null : [focused.selectionStart, focused.selectionEnd];
  element.replaceChildren(...nodes(children));
  if (key) {
    const twin = element.querySelector(`[${key}="${CSS.escape(focused.getAttribute(key))}"]`);
    twin?.focus({ preventScroll: true });
    if (caret && twin?.selectionStart != null) twin.setSelectionRange(...caret);
  }
  return element;
}

/** One of the pictures in icons.svg. */
export function icon(name) {
  return svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("use", { href: `/static/icons.svg#${name}` }),
  );
}

/** A function that runs once its calls have paused. */
export function debounce(action, delay = 200) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay, ...values);
  };
}
