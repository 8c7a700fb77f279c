// A chart drawn to scale: as tall as its width calls for, with a slider that redraws one arc in the browser.
import { viewAt } from "./chart.js";
import { element } from "./dom.js";

const [SHORTEST, TALLEST] = [90, 440];

function heightFor({ xaxis, yaxis, margin }, width) {
  const span = ({ range }) => range[1] - range[0];
  const toScale = ((width - margin.l - margin.r) * span(yaxis)) / span(xaxis);
  return Math.round(Math.min(Math.max(toScale, SHORTEST), TALLEST)) + margin.t + margin.b;
}

class Scrubber {
  constructor(view) {
    this.plot = view.plot;
    this.input = element("input", { type: "range", min: 0, oninput: () => this.move(true) });
    this.output = element("output");
    this.label = element("label", { className: "rc-scrub" }, element("span", {}, "Try any angle"), this.input, this.output);
    view.plot.after(this.label);
    // A new theme or width redraws the chart without the arc.
    view.figure.addEventListener("rc-drawn", () => this.move(this.moved));
  }

  load(frames) {
    this.label.hidden = !frames;
    const isNew = JSON.stringify(frames) !== JSON.stringify(this.frames);
    this.frames = frames;
    if (!frames || !isNew) return;
    Object.assign(this.input, { max: frames.paths.length - 1, value: frames.start });
    this.move(false);
  }

  move(moved) {
    this.moved = moved;
    if (!this.frames) return;
    this.output.value = this.input.ariaValueText = this.frames.texts[this.input.value];
    const [x, y] = moved ? this.frames.paths[this.input.value] : [[], []];
    const shown = this.plot.data?.at(-1);
    if (shown && (moved || shown.x.length)) Plotly.restyle(this.plot, { x: [x], y: [y] }, this.plot.data.length - 1);
  }
}

export default function showSideView(host, chart) {
  const view = viewAt(host);
  const fitted = () => heightFor(chart.layout, view.look.width);
  const show = () => view.show({ ...chart, layout: { ...chart.layout, height: fitted() } });
  show();
  // Turning a phone changes the width, and so the height.
  if (!view.refit) view.figure.addEventListener("rc-drawn", () => view.refit());
  view.refit = () => view.chart.layout.height !== fitted() && show();
  if (chart.scrub) view.scrubber ??= new Scrubber(view);
  view.scrubber?.load(chart.scrub);
}
