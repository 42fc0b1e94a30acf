// Two buttons under each chart save it as a picture, and its numbers as CSV.

/** @typedef {[heading: string, cells: ArrayLike<unknown>]} Column */

const PICTURE = { width: 900, margin: 16, lineHeight: 24, scale: 2 }; // in pixels; twice as sharp as a screen
// Where plotly's kinds of chart keep a value for each point.
const VALUES = `x y z base labels parents values r theta a b c lat lon locations open high low close
  q1 median q3 value text`.split(/\s+/);
const PLOTLY_TAG = /<\/?(a|b|br|em|i|s|span|strong|sub|sup|u)(\s[^>]*|\/)?>/gi;

/** A label of plotly's as the chart shows it. @param {string} label */
function shownText(label = "") {
  const html = label.replace(PLOTLY_TAG, (_, tag) => (tag.toLowerCase() === "br" ? " " : "")).replaceAll("<", "&lt;");
  return new DOMParser().parseFromString(html, "text/html").body.textContent ?? "";
}

/** @type {(value: any) => boolean} */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** The numbers of one line, set of bars or the like. @param {any} trace @param {any} layout @returns {Column[]} */
function columnsOf(trace, layout) {
  /** @param {string} key */
  const heading = (key) => {
    const axis = layout[`${key}axis${trace[`${key}axis`]?.slice(1) ?? ""}`] ?? layout.scene?.[`${key}axis`];
    const title = axis?.title?.text;
    if (title && title !== layout._dfltTitle?.[key]) return title;
    return axis?.type === "category" ? "name" : key;
  };
  /** @param {string} key @param {number} place */
  const at = (key, place) => trace[key]?.[place] ?? (trace[`${key}0`] ?? 0) + place * (trace[`d${key}`] ?? 1);
  if (trace.dimensions) return trace.dimensions.map((/** @type {any} */ each) => [each.label, each.values]);
  if (trace.cells) return [...trace.cells.values].map((cells, place) => [`${trace.header.values[place] ?? ""}`, cells]);
  if (trace.link) {
    /** @param {string} end @returns {Column} */
    const nodes = (end) => [end, Array.from(trace.link[end], (node) => trace.node.label[node] ?? node)];
    return [nodes("source"), nodes("target"), ["value", trace.link.value]];
  }
  if (isList(trace.z?.[0])) {
    const grid = [...trace.z].flatMap((row, y) => Array.from(row, (z, x) => [at("y", y), at("x", x), z]));
    return [heading("y"), heading("x"), "value"].map((name, place) => [name, grid.map((cells) => cells[place])]);
  }
  const keys = trace.orientation === "h" ? new Set(["y", ...VALUES]) : VALUES; // the bars' names come first
  /** @type {Column[]} */
  const columns = [];
  for (const key of keys) {
    const counted = `d${key}` in trace && Array.from(trace.x ?? trace.y ?? [], (_, place) => at(key, place));
    const values = trace[key] ?? counted;
    if (!isList(values)) continue;
    columns.push([heading(key), values]);
    const { visible, array: above, arrayminus: below = above } = trace[`error_${key}`] ?? {};
    if (!visible || !above) continue;
    columns.push(["error bar from", Array.from(values, (value, place) => value - (below[place] ?? NaN))]);
    columns.push(["error bar to", Array.from(values, (value, place) => +value + (above[place] ?? NaN))]);
  }
  for (const key of ["size", "color"]) if (isList(trace.marker?.[key])) columns.push([key, trace.marker[key]]);
  return columns;
}

/** As `plain_cell` in Python: a spreadsheet must not take a user's text for a formula. @param {unknown} value */
function csvCell(value) {
  if (typeof value === "number") return Number.isFinite(value) ? `${+value.toPrecision(15)}` : "";
  const text = `${value ?? ""}`.replace(/^\s*[-+=@]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * A row for each point. Where there are several series, the first column names them.
 * @param {any[]} traces @param {any} layout @param {(label: string) => string} read gives a label's text
 */
function csvOf(traces, layout, read) {
  const rows = traces.flatMap((trace) => {
    const columns = columnsOf(trace, layout);
    return Array.from(columns[0]?.[1] ?? [], (_, place) => {
      const row = new Map(traces.length > 1 ? [["series", trace.name]] : []);
      for (const [name, cells] of columns) {
        let heading = name;
        while (row.has(heading)) heading += " (again)";
        row.set(heading, cells[place]);
      }
      return row;
    });
  });
  const headings = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const table = [headings, ...rows.map((row) => headings.map((heading) => row.get(heading)))];
  const lines = table.map((row) => row.map((cell) => csvCell(typeof cell === "string" ? read(cell) : cell)).join());
  return `\ufeff${lines.join("\n")}\n`; // the mark tells Excel that this is UTF-8
}

/** On white and at one width, whatever the screen. @param {any} plot @param {string[]} titles to write above it */
async function pictureOf(plot, titles) {
  const { margin, lineHeight, scale } = PICTURE;
  const layout = { ...plot.layout };
  const data = structuredClone(plot.data);
  if (plot.matches(".themed")) {
    layout.font = { color: "#222", size: 14 };
    for (const trace of data) Object.assign(trace.error_x ?? trace.error_y ?? {}, { color: "#222" });
  }
  const size = { width: layout.width ?? PICTURE.width, height: plot._fullLayout.height, scale };
  const chart = new Image();
  chart.src = await Reflect.get(window, "Plotly").toImage({ data, layout }, size);
  await chart.decode();

  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const font = (pen.font = "600 18px system-ui, sans-serif");
  const lines = titles.flatMap((title) => wrapped(title, (line) => pen.measureText(line).width <= size.width));
  const top = margin + lines.length * lineHeight;
  canvas.width = (size.width + 2 * margin) * scale;
  canvas.height = (top + size.height + margin) * scale;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  Object.assign(pen, { font, fillStyle: "#222", textBaseline: "top" });
  lines.forEach((line, place) => pen.fillText(line, margin, margin + place * lineHeight, size.width));
  pen.drawImage(chart, margin, top, size.width, size.height);
  return canvas.toDataURL();
}

/** @param {string} text @param {(line: string) => boolean} fits */
function wrapped(text, fits) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** @param {string} text */
const forFileName = (text) => (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").slice(0, 50);

/** @param {any} chart a plot or an image @param {number} place among the page's charts */
function offerToSave(chart, place) {
  const figure = chart.closest("figure");
  const isImage = chart instanceof HTMLImageElement;
  const drawn = isImage && JSON.parse(chart.dataset.drawn || "null"); // from matplotlib_data.py
  const caption = figure.querySelector("figcaption")?.textContent ?? "";
  const setting = () => figure.querySelector("output, option:checked")?.textContent ?? "";

  /** @param {string} href @param {string} ending */
  function save(href, ending) {
    const page = decodeURIComponent(location.pathname).replace(/^.*\/|\.html$/g, "");
    const title = caption || (drawn?.title ?? shownText(chart.layout?.title?.text));
    const name = [page, `chart ${place + 1}`, title, setting()].map(forFileName).join("-");
    const download = `${name.replace(/-+/g, "-").replace(/^-|-$/g, "")}.${ending}`;
    Object.assign(document.createElement("a"), { href, download }).click();
  }

  async function savePicture() {
    if (isImage) return save(chart.src, chart.src.match(/^data:image\/(\w+)/)?.[1] ?? "png");
    const control = figure.querySelector("label")?.dataset.name;
    save(await pictureOf(chart, [caption, control && `${control}: ${setting()}`].filter(Boolean)), "png");
  }

  function saveData() {
    // `_fullData` has the arrays unpacked, which `data` holds in base 64.
    const shown = chart._fullData?.filter((/** @type {any} */ trace) => trace.visible === true);
    const text = drawn ? csvOf(drawn.data, drawn.layout, String) : csvOf(shown, chart._fullLayout, shownText);
    save(URL.createObjectURL(new Blob([text], { type: "text/csv" })), "csv");
  }

  /** @param {string} textContent @param {() => unknown} onclick */
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
  const buttons = Object.assign(document.createElement("div"), { className: "save" });
  buttons.append(button("Save picture", savePicture));
  if (!isImage || drawn) buttons.append(button("Save data (CSV)", saveData));
  figure.append(buttons);
}

document.querySelectorAll("figure > :is(.plot, img[src^='data:'])").forEach(offerToSave);

export {};
