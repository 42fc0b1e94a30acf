// Screens are described afresh after every move. Only what differs is changed, so focus and typing are kept.
// Text becomes text nodes: nothing here reads HTML.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG_TAGS = ["svg", "path"];
const PROPERTIES = ["onclick", "onchange", "oninput", "onsubmit", "ontoggle", "value", "checked"];
const DOUBLE_TAP = { milliseconds: 500, pixels: 48 };

/**
 * An element, from a tag with classes such as "p.note". A child that is false or null leaves a placeholder.
 * @param {string} name
 * @param {Record<string, unknown>} settings
 * @param {Children} children
 */
export function h(name, settings = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.setAttribute("type", "button");
  element.append(...children.flatMap(nodesOf));
  for (const [key, value] of Object.entries(settings)) {
    if (PROPERTIES.includes(key)) Reflect.set(element, key, value);
    else if (key.startsWith("aria-") && typeof value === "boolean") element.setAttribute(key, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(key, value === true ? "" : String(value));
  }
  return element;
}

/** @type {(child: Child) => Node[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child instanceof Node) return [child];
  return [child || child === 0 ? new Text(String(child)) : new Comment()];
}

/**
 * Make an element on the page like another.
 * @type {(shown: Element, wanted: Element) => void}
 */
export function patch(shown, wanted) {
  const properties = PROPERTIES.filter((key) => key in wanted).map((key) => [key, Reflect.get(wanted, key)]);
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const old = [...shown.childNodes];
  for (const node of [...wanted.childNodes]) {
    const before = old.shift();
    if (!before) shown.append(node);
    else if (before instanceof Element && node instanceof Element && isSamePart(before, node)) patch(before, node);
    else if (!before.isEqualNode(node) || node instanceof Element) before.replaceWith(node);
  }
  for (const node of old) node.remove();
  for (const [key, value] of properties) {
    if (Reflect.get(shown, key) !== value) Reflect.set(shown, key, value);
  }
}

/** @type {(a: Element, b: Element) => boolean} */
const isSamePart = (a, b) => a.tagName === b.tagName && a.classList[0] === b.classList[0];

/** @type {(name: string, text: string, type: string) => void} */
export function download(name, text, type) {
  h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).dispatchEvent(
    new MouseEvent("click"),
  );
}

/** If not, focus on a text field would bring up a keyboard over the page. */
export const hasMouse = () => matchMedia("(pointer: fine)").matches;

/** The place on a page where the advisor or the game is drawn. */
export class Screen {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.body = h("div");
    this.voice = h("p.unseen", { role: "status" });
    root.classList.add("yz");
    root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys
    root.replaceChildren(this.body, this.voice);
    ignoreDoubleTaps(root);
  }

  /** @param {Children} parts */
  show(...parts) {
    patch(this.body, h("div", {}, parts));
  }

  /** @param {string} news  for a screen reader */
  say(news) {
    if (this.voice.textContent !== news) this.voice.textContent = news;
  }

  /** @param {string} selector */
  focus(selector) {
    const element = this.root.querySelector(selector);
    if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  }
}

/**
 * After a button of the class `once`, a second tap does nothing, whatever has come to lie under the finger.
 * @param {HTMLElement} root
 */
function ignoreDoubleTaps(root) {
  /** @type {MouseEvent | undefined} */
  let first;
  /** @param {MouseEvent} tap */
  function check(tap) {
    if (first && isRepeated(first, tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      first = tap.target instanceof Element && tap.target.closest(".once") ? tap : undefined;
    }
  }
  root.addEventListener("click", check, { capture: true });
  root.addEventListener("input", () => (first = undefined)); // Enter after more typing is a new press
  root.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
}

/** @type {(first: MouseEvent, second: MouseEvent) => boolean} */
function isRepeated(first, second) {
  if (second.timeStamp - first.timeStamp > DOUBLE_TAP.milliseconds) return false;
  const byKeyboard = second.detail === 0;
  if (byKeyboard) return second.target === first.target;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP.pixels;
}
