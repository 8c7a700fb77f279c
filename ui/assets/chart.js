// Draws a chart and keeps it between runs. st.plotly_chart would rebuild it on every change.
import { chartTables, saveImage } from "./chart-export.js";
import { coloured, paletteAt, styledLayout } from "./chart-style.js";
import { afterPaint, element, unescaped } from "./dom.js";

const plotlyLoaded = window.Plotly ?? import("./plotly.min.js");

/** @type {WeakMap<Element, ChartView>} */
const viewsByFigure = new WeakMap();
/** Plotly's named dashes, as SVG writes them. @type {Record<string, string | undefined>} */
const DASHES = { solid: "none", dash: "6,4", dot: "2,3" };
const IMAGE_FORMATS = /** @type {const} */ (["png", "svg"]);

/** Charts out of sight are drawn one to a frame once the run has ended, so that what is in sight comes first. */
let lastTurn = Promise.resolve();

async function afterRun() {
  do await afterPaint();
  while (document.querySelector('[data-test-script-state="running"]'));
}

/** @param {LegendKey} key @param {import("./chart-style.js").Palette} palette */
function legendKey({ name, colour, shape, reading, tag, width, dash = "solid" }, palette) {
  const sample = element("span", { className: `rc-key-${shape}` });
  sample.style.color = palette(colour);
  if (shape === "line") {
    sample.innerHTML = '<svg width="24" height="10" aria-hidden="true"><path d="M0 5h24" stroke="currentColor"/></svg>';
    Object.assign(sample.style, { strokeWidth: width, strokeDasharray: DASHES[dash] ?? dash });
  }
  const key = element("li", {}, sample, name);
  if (reading) key.append(" ", element("b", {}, reading));
  if (tag) key.append(" ", element("span", { className: "rc-tag" }, tag));
  return key;
}

export class ChartView {
  /** The JSON of each part as it was last drawn. @type {Record<string, string>} */
  drawn = {};
  /** What is shown in place of the server's chart while a slider is ahead of it. @type {ChartContent | null} */
  frame = null;
  /** Adapts a chart to this view before it is drawn. @type {(chart: ChartContent) => ChartContent} */
  fit = (chart) => chart;
  /** Hover reads only traces, so the moving curves are drawn as traces once the plot is pointed at. */
  needsHover = false;
  look = { colorScheme: "", fontFamily: "", width: 0 };

  /** @param {HTMLElement} host @param {ChartContent} chart */
  constructor(host, chart) {
    this.served = this.chart = chart;
    /** @param {string} label @param {() => void} onclick */
    const button = (label, onclick) => element("button", { type: "button", onclick }, label);
    this.title = element("figcaption");
    this.yTitle = element("div", { className: "rc-note" });
    /** @type {Plotly.Plot} */
    this.plot = element("div", { className: "rc-plot" });
    this.plot.onpointerenter = () => {
      this.needsHover = true;
      this.draw();
    };
    this.legend = element("ul", { className: "rc-legend" });
    this.source = element("a", { className: "rc-source" });
    this.table = element("div", { className: "rc-table rc-chart-table", hidden: true, tabIndex: 0 });
    const tableButton = button("Table", () => {
      this.table.hidden = !this.table.hidden;
      tableButton.ariaExpanded = String(!this.table.hidden);
      this.fillTable();
    });
    const images = IMAGE_FORMATS.map((format) => button(format.toUpperCase(), () => saveImage(this.figure, this.chart, format)));
    const footer = element("div", { className: "rc-chart-footer" }, this.source, element("span", {}, tableButton, ...images));
    this.figure = element("figure", { className: "rc-chart" }, this.title, this.yTitle, this.plot, this.legend, footer, this.table);
    this.palette = paletteAt(this.figure);
    viewsByFigure.set(this.figure, this);
    host.append(this.figure);
    this.watch();
  }

  // The theme, the width and the position are observed, since reading them on every run would force a layout.
  watch() {
    const restyle = () => this.measure() && this.draw();
    const theme = new MutationObserver(restyle);
    theme.observe(document.querySelector(".stApp") ?? document.body, { attributeFilter: ["class"] });
    const paper = matchMedia("print");
    paper.onchange = restyle;
    const sight = new IntersectionObserver((changes) => (this.inSight = changes[changes.length - 1].isIntersecting), { rootMargin: "0px 0px -100px" });
    sight.observe(this.figure);
    const size = new ResizeObserver(() => {
      if (this.figure.isConnected) return restyle();
      // The page has dropped this chart, and Plotly holds on to a plot until it is purged.
      for (const observer of [theme, sight, size]) observer.disconnect();
      paper.onchange = null;
      window.Plotly?.purge(this.plot);
    });
    size.observe(this.figure);
    this.inSight = this.figure.getBoundingClientRect().top < innerHeight - 100;
    this.measure();
  }

  /** Reads the theme and the width, and returns whether either has changed. */
  measure() {
    const { colorScheme, fontFamily } = getComputedStyle(this.figure);
    const look = { colorScheme, fontFamily, width: this.plot.clientWidth };
    if (JSON.stringify(look) === JSON.stringify(this.look)) return false;
    Object.assign(this, { look, palette: paletteAt(this.figure), drawn: {} });
    return true;
  }

  /** Records a part's content, and returns whether it has changed. @param {string} part @param {unknown[]} content */
  isNew(part, ...content) {
    const before = this.drawn[part];
    this.drawn[part] = JSON.stringify(content);
    return this.drawn[part] !== before;
  }

  fillTable() {
    this.table.replaceChildren(...(this.table.hidden ? [] : chartTables(this.chart)));
  }

  /** @param {ChartContent | null} frame */
  showFrame(frame) {
    this.frame = frame;
    if (frame) this.needsHover = false;
    this.show(this.served);
  }

  /** @param {ChartContent} chart */
  async show(chart) {
    this.served = chart;
    this.chart = this.fit({ ...chart, ...this.frame, name: chart.name });
    const { title, layout, source, sourceLink } = this.chart;
    if (this.isNew("words", title, layout.yaxis.title.text, source, layout.height)) {
      this.title.textContent = title;
      this.yTitle.textContent = unescaped(layout.yaxis.title.text);
      this.source.replaceChildren(element("u", {}, "Source"), `: ${source}`);
      this.plot.style.height = `${layout.height}px`;
    }
    this.source.href = sourceLink;
    this.fillTable();
    if (!this.inSight) await (lastTurn = lastTurn.then(afterRun));
    this.draw();
  }

  async draw() {
    await plotlyLoaded;
    const { width, fontFamily } = this.look;
    if (!width) return;
    const { layout, legend, movingShapes } = this.chart;
    const data = this.chart.data.filter(({ moves }) => this.needsHover || !moves);
    const { shapes, annotations, ...rest } = { ...styledLayout(layout, fontFamily), width };
    // The y axis is named above the plot, where it reads level and takes no width from a phone.
    rest.yaxis.title.text = "";
    const marks = coloured({ shapes: this.needsHover ? shapes : [...shapes, ...movingShapes], annotations }, this.palette);
    const [newPlot, newMarks] = [this.isNew("plot", data, rest), this.isNew("marks", marks)];
    if (newPlot) {
      const figure = coloured({ data, layout: rest }, this.palette);
      await Plotly.react(this.plot, figure.data, { ...figure.layout, ...marks }, this.plot.data ? undefined : { displayModeBar: false });
    } else if (newMarks && this.plot.data) {
      // Most slider moves shift only the mark, and Plotly can redraw that alone.
      await Plotly.react(this.plot, this.plot.data, { ...this.plot.layout, ...marks });
    }
    if (this.isNew("legend", legend)) this.legend.replaceChildren(...legend.map((key) => legendKey(key, this.palette)));
    this.figure.dispatchEvent(new Event("rc-drawn", { bubbles: true }));
  }
}

/** The host's view, which is made on first use. @param {HTMLElement} host @param {ChartContent} chart */
export function viewAt(host, chart) {
  const figure = host.querySelector(".rc-chart");
  return (figure && viewsByFigure.get(figure)) ?? new ChartView(host, chart);
}

/** @param {Element} figure */
export const viewOf = (figure) => viewsByFigure.get(figure);

/** What a `.rc-chart` element shows. @param {Element} figure */
export const chartOf = (figure) => viewsByFigure.get(figure)?.chart;

/** @type {Script<ChartContent>} */
export default function showChart(host, chart) {
  viewAt(host, chart).show(chart);
}
