// The Upload button and the box to paste into (exports.py).

/**
 * @typedef {object} Model  anywidget's
 * @property {(name: string) => any} get
 * @property {(message: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 */

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  /** @param {File[]} files */
  async function send(files) {
    const size = files.reduce((sum, file) => sum + file.size, 0);
    // Jupyter drops the connection over a large message. So only the size goes, and Python says what is wrong.
    const fitting = size <= model.get("size_limit") ? files : [];
    const contents = await Promise.all(fitting.map((file) => file.arrayBuffer())).catch(() => []);
    model.send({ names: files.map((file) => file.name), size }, undefined, contents);
  }

  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  chooser.onchange = () => {
    if (chooser.files?.length) send([...chooser.files]);
    chooser.value = ""; // or the same file again would be no change
  };
  const upload = Object.assign(document.createElement("button"), {
    className: "jupyter-button widget-button",
    textContent: "Upload",
    onclick: () => chooser.click(),
  });
  const paste = Object.assign(document.createElement("textarea"), {
    placeholder: "... or paste the whole export here",
    ariaLabel: "Paste an export",
    rows: 2,
  });
  paste.oninput = () => {
    if (paste.value) send([new File([paste.value], "the pasted text")]);
    paste.value = ""; // or the next paste would be added to this one
  };
  el.classList.add("yz-exports");
  el.append(chooser, upload, paste);
}

export default { render };
