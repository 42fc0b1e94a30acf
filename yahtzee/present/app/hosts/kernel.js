// Tells the reader of a widget when the Python behind it is busy or has stopped (present/notebook/widgets/parts.py).

/**
 * @typedef {object} Kernel  JupyterLab's connection to Python
 * @property {string} status
 * @property {string} connectionStatus
 * @property {(id: string) => boolean} hasComm
 */
/** @typedef {{get: (name: string) => any, widget_manager?: {kernel?: Kernel | null}}} Watched  anywidget's model */

const LOOK_EVERY = 250; // milliseconds. Jupyter has no one event for a shutdown, a crash and a lost connection.
const BUSY_LOOKS = 3; // a shorter wait is not worth a notice
const BUSY = "Python is busy, so the answers may be out of date.";
const STOPPED =
  "The kernel (the Python behind this notebook) has stopped or restarted, so this widget cannot answer. " +
  "Run the notebook’s cells again to bring it back.";
const CUT_OFF =
  "The kernel (the Python behind this notebook) cannot be reached, so this widget cannot answer. " +
  "If JupyterLab has stopped, start it again, and run the notebook’s cells.";

/** @param {Watched} model */
function whyNoAnswers(model) {
  const kernel = model.widget_manager?.kernel;
  if (kernel === undefined) return ""; // a host other than JupyterLab need not tell
  if (!kernel || kernel.status === "dead" || !kernel.hasComm(model.get("comm_id"))) return STOPPED;
  return kernel.connectionStatus === "connected" ? "" : CUT_OFF;
}

/**
 * The style sheet hides the rest of a widget beside a notice of the class `yz-stopped`. Returns how to stop watching.
 * @type {(model: Watched, el: HTMLElement, busyText?: string) => () => void}
 */
export function watchKernel(model, el, busyText = "") {
  const notice = el.appendChild(document.createElement("p"));
  notice.className = "yz-kernel";
  notice.role = "status";
  let busyLooks = 0;
  const timer = setInterval(() => {
    busyLooks = model.widget_manager?.kernel?.status === "busy" ? busyLooks + 1 : 0;
    const reason = whyNoAnswers(model);
    const text = reason || (busyLooks >= BUSY_LOOKS ? busyText : "");
    notice.classList.toggle("yz-stopped", Boolean(reason));
    if (notice.textContent !== text) notice.textContent = text;
  }, LOOK_EVERY);
  return () => clearInterval(timer);
}

/** What anywidget calls, for the widgets whose every answer comes from Python. */
export default {
  /** @param {{model: Watched, el: HTMLElement}} view */
  render: ({ model, el }) => watchKernel(model, el, BUSY),
};
