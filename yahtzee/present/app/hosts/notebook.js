// The advisor, the game and practice as widgets, with Python behind them (present/notebook/widgets/hosted.py).

import { Advisor } from "../advisor/advisor.js";
import { h, patch } from "../screen/dom.js";
import { rulesFrom } from "./host.js";
import { watchKernel } from "./kernel.js";
import { Play } from "../game/play.js";
import { Practice } from "../practice/practice.js";

/**
 * @typedef {object} Model  anywidget's
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 */

const PATIENCE = 3000; // milliseconds
const WAITING = "Waiting for Python. Its first answers take a while, and it may be busy with another cell.";

/** @param {{model: Model, el: HTMLElement}} view */
export function render({ model, el }) {
  const { screen, data, games, ...site } = model.get("site");
  el.classList.add("yz-widget");
  const stopWatching = watchKernel(model, el);
  const root = el.appendChild(document.createElement("div"));
  const notice = patch(document.createElement("p"), h("p.yz-waiting", { role: "status" }));
  const python = asker(model, el.appendChild(notice));
  let awaited = 0;
  /** @param {string} rules  until they come, the advice under the old rules is hidden */
  const fetchData = async (rules) => {
    if (rules === data.id) return data;
    el.classList.toggle("yz-awaiting-rules", ++awaited > 0);
    return python("rules", { rules }).finally(() => el.classList.toggle("yz-awaiting-rules", --awaited > 0));
  };
  const host = { ...site, games, python, rules: rulesFrom(games, fetchData) };
  const gone = new AbortController();
  /** @param {string} address */
  const setAddress = (address) => {
    model.set("address", address);
    model.save_changes();
  };
  root.className = `yz-${screen}`;
  if (screen === "play") new Play(root, host, gone.signal).open();
  else if (screen === "practice") new Practice(root, host, gone.signal).open(model.get("address"));
  else new Advisor(root, { ...host, address: () => model.get("address"), setAddress }).open();
  return () => {
    stopWatching();
    gone.abort();
  };
}

/** @type {(model: Model, notice: Element) => (question: string, details: object) => Promise<any>} */
function asker(model, notice) {
  /** @type {Map<number, (reply: {answer: unknown, error?: string}) => void>} */
  const waiting = new Map();
  model.on("msg:custom", (reply) => waiting.get(reply.id)?.(reply));
  return (question, details) =>
    new Promise((resolve, reject) => {
      const id = Math.random(); // other views of the widget hear the reply too
      const timer = setTimeout(() => (notice.textContent = WAITING), PATIENCE);
      waiting.set(id, ({ answer, error }) => {
        waiting.delete(id);
        clearTimeout(timer);
        notice.textContent = "";
        if (error) reject(new Error(error));
        else resolve(answer);
      });
      model.send({ id, question, details });
    });
}
