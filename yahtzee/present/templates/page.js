// Draws a page's figures (present/site/notebook_page.py), marks the tables that scroll, and keeps a command's words whole.

/** @type {any} */
const Plotly = Reflect.get(window, "Plotly");
const NO_PLOTLY =
  "This chart needs plotly.js, which did not load. Go online, or run “yahtzee report”, which puts a copy beside the page.";

/** @param {Element} plot */
function draw(plot) {
  const { data, layout, frames, control } = JSON.parse(plot.nextElementSibling?.textContent ?? "");
  if (matchMedia("(any-pointer: coarse)").matches) layout.dragmode = false; // a swipe scrolls, and does not zoom
  Plotly.newPlot(plot, { data, layout, frames, config: { responsive: true, displayModeBar: false } });
  const label = plot.parentElement?.querySelector("label");
  label?.addEventListener("input", ({ target }) => {
    const step = /** @type {HTMLInputElement} */ (target).value;
    label.querySelector("output")?.replaceChildren(control.labels[step]);
    Plotly.restyle(plot, control.styles[step]);
  });
}

for (const plot of document.querySelectorAll(".plot")) {
  if (Plotly) draw(plot);
  else plot.replaceWith(Object.assign(document.createElement("p"), { className: "note", textContent: NO_PLOTLY }));
}

// A browser would break "--out" at a hyphen. A word too long for a phone's line must still be free to break.
for (const code of document.querySelectorAll("article code:not(pre *, :has(*))")) {
  const parts = (code.textContent ?? "").split(/(\s+)/);
  const whole = (textContent = "") => Object.assign(document.createElement("span"), { className: "word", textContent });
  code.replaceChildren(...parts.map((part) => (/^\S{2,30}$/.test(part) ? whole(part) : part)));
}

const tables = new ResizeObserver((entries) => {
  for (const { target } of entries) target.classList.toggle("scrolls", target.scrollWidth > target.clientWidth + 1);
});
for (const table of document.querySelectorAll(".wide")) tables.observe(table);

const menu = document.querySelector("nav details");
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("nav summary"))) menu?.removeAttribute("open");
});

// A page that is opened from a file cannot import a script, so the template puts the next one here.
// {% if page not in apps %}{% include "saving.js" %}{% endif %}

export {};
