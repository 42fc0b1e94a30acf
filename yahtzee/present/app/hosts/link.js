// A page on file:// may not import its neighbours, and anywidget takes a single module.
// So the modules travel as text, and are given addresses here.

/** @typedef {Record<string, string>} Sources  each module's text, by file name */

const IMPORT = /^(import .* from|\} from) "\..*\/(.+)";$/gm;

/**
 * @param {Sources} sources
 * @param {string} main
 */
export function link(sources, main) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const addressOf = (name) => {
    if (!addresses[name]) {
      const text = sources[name].replace(IMPORT, (_, start, other) => `${start} "${addressOf(other)}";`);
      addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    }
    return addresses[name];
  };
  return import(addressOf(main));
}

/** What anywidget calls. */
export default {
  /** @param {{model: {get: (name: string) => any}}} view */
  render: async (view) => (await link(view.model.get("modules"), "notebook.js")).render(view),
};
