// The current view as one HTML file, which opens with no server and keeps its charts interactive.
import { element } from "./dom.js";
import { mainSlider } from "./live.js";

const SCRIPTS = ["dom", "tables", "chart-style", "chart-export", "chart", "side-view", "frames", "stage", "offline-slider"];
/** @param {string} name */
const fetchText = async (name) => (await fetch(new URL(name, import.meta.url))).text();
/** @param {string} json */
const inScript = (json) => json.replaceAll("<", "\\u003c");

// The file must stand alone, so each script goes into an import map as a data URL.
async function importMap() {
  const sources = await Promise.all(SCRIPTS.map((name) => fetchText(`${name}.js`)));
  /** @param {string} source */
  const inline = (source) => `data:text/javascript,${encodeURIComponent(source.replaceAll(/from "\.\/(.+)\.js"/g, 'from "$1"'))}`;
  return { imports: Object.fromEntries(SCRIPTS.map((name, index) => [name, inline(sources[index])])) };
}

/** @param {string} link @param {string} appendix HTML from Python */
export async function offlineCopy(link, appendix) {
  const body = element("main", { className: "rc-offline" });
  const charts = [];
  const slider = await mainSlider();
  // Imported only if needed, since it loads Plotly.
  const chartScript = document.querySelector(".rc-chart") && (await import("./chart.js"));
  for (const part of document.querySelectorAll(".stMain :is(h1, .stHtml, .rc-written, .rc-chart)")) {
    if (part.parentElement?.closest(".stHtml, .st-key-navigation")) continue;
    const chart = chartScript?.chartOf(part);
    if (chart) body.append(element("div", { id: `chart-${charts.push({ ...chart, sourceLink: new URL(chart.sourceLink, location.href).href }) - 1}` }));
    else body.append(part.matches("h1") ? element("h1", {}, part.textContent) : element("div", {}, ...part.cloneNode(true).childNodes));
    if (part === slider?.figure || part.contains(slider?.answer ?? null)) body.lastElementChild?.classList.add("rc-follows");
  }
  if (appendix) body.append(element("div", { className: "rc-prose", innerHTML: appendix }));
  for (const anchor of body.querySelectorAll("a")) {
    if (anchor.matches('[href^="./"]')) anchor.setAttribute("href", anchor.href);
  }
  body.append(element("p", { className: "rc-note" }, "Saved from ", element("a", { href: link }, "this view"), " in Reality Check."));
  const style = [...document.querySelectorAll("style")].find((sheet) => sheet.textContent.includes("--rc-ink:"));
  return `<!doctype html><html lang="en" class="rc-file"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", {}, document.title).outerHTML}${style?.outerHTML}${body.outerHTML}
<script>${charts.length ? await fetchText("plotly.min.js") : ""}</script>
<script type="importmap">${inScript(JSON.stringify(await importMap()))}</script>
<script type="module">
import "tables";
import addSlider from "offline-slider";
${charts.length ? 'import showChart, { viewOf } from "chart"; import showSideView from "side-view";' : ""}
${inScript(JSON.stringify(charts))}.forEach((chart, index) => ("scrub" in chart ? showSideView : showChart)(document.getElementById("chart-" + index), chart));
const slider = ${inScript(JSON.stringify(slider && { number: slider.number, lines: slider.lines }))};
const figure = document.querySelector(".rc-follows .rc-chart");
if (slider) addSlider(document.querySelector(".rc-follows .rc-answer"), figure && viewOf(figure), slider);
</script></html>`;
}
