// Draws a chart and keeps it between runs. st.plotly_chart would rebuild it on every change.
import { chartTables, saveImage } from "./chart-export.js";
import { coloured, paletteAt, styledLayout } from "./chart-style.js";
import { afterPaint, element, unescaped } from "./dom.js";

const plotlyLoaded = window.Plotly ?? import("./plotly.min.js");

function legendKey({ name, colour, shape, reading, tag, width, dash }, palette) {
  const sample = element("span", { className: `rc-key-${shape}` });
  sample.style.color = palette(colour);
  if (shape === "line") {
    sample.innerHTML = '<svg width="24" height="10" aria-hidden="true"><path d="M0 5h24" stroke="currentColor"/></svg>';
    const dashes = { solid: "none", dash: "6,4", dot: "2,3" }[dash] ?? dash;
    Object.assign(sample.querySelector("path").style, { strokeWidth: width, strokeDasharray: dashes });
  }
  const key = element("li", {}, sample, name);
  if (reading) key.append(" ", element("b", {}, reading));
  if (tag) key.append(" ", element("span", { className: "rc-tag" }, tag));
  return key;
}

class ChartView {
  constructor(host) {
    const button = (label, onclick) => element("button", { type: "button", onclick }, label);
    this.title = element("figcaption");
    this.yTitle = element("div", { className: "rc-note" });
    this.plot = element("div", { className: "rc-plot" });
    this.legend = element("ul", { className: "rc-legend" });
    this.source = element("span");
    this.table = element("div", { className: "rc-table rc-chart-table", hidden: true, tabIndex: 0 });
    const tableButton = button("Table", () => {
      this.table.hidden = !this.table.hidden;
      tableButton.ariaExpanded = !this.table.hidden;
      this.fillTable();
    });
    const images = ["png", "svg"].map((format) => button(format.toUpperCase(), () => saveImage(this.figure, this.chart, format)));
    const footer = element("div", { className: "rc-chart-footer" }, this.source, element("span", {}, tableButton, ...images));
    this.figure = element("figure", { className: "rc-chart" }, this.title, this.yTitle, this.plot, this.legend, footer, this.table);
    this.figure.view = this;
    host.append(this.figure);
    this.watch();
  }

  // The theme, the width and the place are read only when they change: each reading lays the page out.
  watch() {
    const restyle = () => this.measure() && this.draw();
    const theme = new MutationObserver(restyle);
    theme.observe(document.querySelector(".stApp") ?? document.body, { attributeFilter: ["class"] });
    const paper = matchMedia("print");
    paper.onchange = restyle;
    const sight = new IntersectionObserver((changes) => (this.inSight = changes.at(-1).isIntersecting), { rootMargin: "0px 0px -100px" });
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

  // Whether the chart must be drawn anew.
  measure() {
    const { colorScheme, fontFamily } = getComputedStyle(this.figure);
    const look = { colorScheme, fontFamily, width: this.plot.clientWidth };
    if (JSON.stringify(look) === JSON.stringify(this.look)) return false;
    Object.assign(this, { look, palette: paletteAt(this.figure), drawn: {} });
    return true;
  }

  // Whether this part of the chart differs from what was last drawn.
  isNew(part, ...content) {
    return this.drawn[part] !== (this.drawn[part] = JSON.stringify(content));
  }

  fillTable() {
    this.table.replaceChildren(...(this.table.hidden ? [] : chartTables(this.chart)));
  }

  async show(chart) {
    this.chart = chart;
    const { title, layout, source } = chart;
    if (this.isNew("words", title, layout.yaxis.title.text, source, layout.height)) {
      this.title.textContent = title;
      this.yTitle.textContent = unescaped(layout.yaxis.title.text);
      this.source.textContent = `Source: ${source}`;
      this.plot.style.height = `${layout.height}px`;
    }
    this.fillTable();
    // What is in sight is painted first.
    if (!this.inSight) await afterPaint();
    this.draw();
  }

  async draw() {
    await plotlyLoaded;
    const { width, fontFamily } = this.look;
    if (!width) return;
    const { data, layout, legend } = this.chart;
    const { shapes, annotations, ...rest } = { ...styledLayout(layout, fontFamily), width };
    // The y axis is named above the plot, where it reads level and takes no width from a phone.
    rest.yaxis.title.text = "";
    const marks = coloured({ shapes, annotations }, this.palette);
    const [newPlot, newMarks] = [this.isNew("plot", data, rest), this.isNew("marks", marks)];
    if (newPlot) {
      const figure = coloured({ data, layout: rest }, this.palette);
      await Plotly.react(this.plot, figure.data, { ...figure.layout, ...marks }, this.plot.data ? undefined : { displayModeBar: false });
    } else if (newMarks) {
      // Most slider moves shift only the mark, and Plotly can redraw that alone.
      await Plotly.react(this.plot, this.plot.data, { ...this.plot.layout, ...marks });
    }
    if (this.isNew("legend", legend)) this.legend.replaceChildren(...legend.map((key) => legendKey(key, this.palette)));
    this.figure.dispatchEvent(new Event("rc-drawn", { bubbles: true }));
  }
}

export const viewAt = (host) => host.querySelector(".rc-chart")?.view ?? new ChartView(host);

export default function showChart(host, chart) {
  viewAt(host).show(chart);
}
