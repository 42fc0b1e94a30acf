// Screens are described afresh after every move. Only what differs is changed, so focus and typing are kept.
// Text becomes text nodes: nothing here reads HTML.

/** @typedef {{tag: string, kind?: string, settings: Record<string, unknown>, children: (Part | string)[]}} Part */
/** @typedef {Part | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG_TAGS = ["svg", "path"];
const DOUBLE_TAP = { milliseconds: 500, pixels: 48 };

/** @type {WeakMap<Node, Part>} what each element on the page was last made like */
const drawn = new WeakMap();

/**
 * Describe an element, by a tag with classes such as "p.note". A child that is false or null keeps its place, empty.
 * @type {(name: string, settings?: Record<string, unknown>, ...children: Children) => Part}
 */
export function h(name, settings = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const usual = { class: classes.join(" ") || undefined, type: tag === "button" ? "button" : undefined };
  return { tag, kind: classes[0], settings: { ...usual, ...settings }, children: partsOf(children) };
}

/** @type {(children: Children, parts?: (Part | string)[]) => (Part | string)[]} */
function partsOf(children, parts = []) {
  for (const child of children) {
    if (Array.isArray(child)) partsOf(child, parts);
    else parts.push(typeof child === "number" ? String(child) : child || "");
  }
  return parts;
}

/**
 * Make an element on the page as it is described.
 * @type {(element: Element, part: Part) => Element}
 */
export function patch(element, part) {
  const before = drawn.get(element)?.settings ?? {};
  drawn.set(element, part);
  let node = element.firstChild;
  for (const child of part.children) {
    const wanted = nodeFor(child, node);
    if (!node) element.append(wanted);
    else if (wanted !== node) node.replaceWith(wanted);
    node = wanted.nextSibling;
  }
  while (element.childNodes.length > part.children.length) element.lastChild?.remove();
  for (const key in { ...before, ...part.settings }) {
    // A person changes a value too, so the last description cannot tell what it is.
    if (key === "value" || part.settings[key] !== before[key]) set(element, key, part.settings[key]);
  }
  return element;
}

/** @type {(child: Part | string, old: ChildNode | null) => ChildNode} the old one, if it is of the same kind */
function nodeFor(child, old) {
  if (typeof child === "string") return old instanceof Text && old.data === child ? old : new Text(child);
  const { tag, kind } = child;
  if (old instanceof Element && drawn.get(old)?.tag === tag && drawn.get(old)?.kind === kind) return patch(old, child);
  const space = SVG_TAGS.includes(tag) ? "2000/svg" : "1999/xhtml";
  return patch(document.createElementNS(`http://www.w3.org/${space}`, tag), child);
}

/** @type {(element: Element, key: string, value: unknown) => void} */
function set(element, key, value) {
  if (key === "value" || key.startsWith("on")) {
    if (Reflect.get(element, key) !== value) Reflect.set(element, key, value ?? null);
  } else if (key.startsWith("aria-") && typeof value === "boolean") element.setAttribute(key, String(value));
  else if (value === false || value === undefined) element.removeAttribute(key);
  else element.setAttribute(key, value === true ? "" : String(value));
}

/** @type {(name: string, text: string, type: string) => void} */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** If not, focus on a text field would bring up a keyboard over the page. */
export const hasMouse = () => matchMedia("(pointer: fine)").matches;

/** The place on a page where the advisor or the game is drawn. */
export class Screen {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.body = document.createElement("div");
    this.voice = patch(document.createElement("p"), h("p.unseen", { role: "status" }));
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
