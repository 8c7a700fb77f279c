// The offline file's main slider, which shows the frames that were saved with it.
import { element } from "./dom.js";
import { Frames } from "./frames.js";
import { Stage } from "./stage.js";

/**
 * @param {HTMLElement} answer
 * @param {import("./stage.js").FramedChart | undefined} chart
 * @param {{ number: NumberContent, lines: FrameLine[] }} saved
 */
export default function addSlider(answer, chart, { number, lines }) {
  const holder = /** @type {HTMLElement} */ (answer.parentElement);
  const [frames, stage] = [new Frames("", lines), new Stage(holder, chart)];
  // The saved value may lie between two stops.
  const savedFrame = { answer: answer.outerHTML, chart: null };
  const savedValue = number.value ?? 0;
  const stops = [...new Set([savedValue, ...lines.map(([stop]) => stop).filter((stop) => typeof stop === "number")])].sort((one, other) => one - other);
  const range = element("input", { type: "range", id: "slider", className: "rc-range", min: "0", max: String(stops.length - 1) });
  const output = element("output");
  const show = () => {
    const value = stops[range.valueAsNumber];
    output.value = range.ariaValueText = String(value);
    range.style.setProperty("--filled", String(range.valueAsNumber / (stops.length - 1)));
    if (value === savedValue) chart?.showFrame(null);
    stage.show(value === savedValue ? savedFrame : frames.at(value));
    chart?.figure.classList.add("rc-live");
    for (const fading of ["data-waiting", "data-slow"]) document.documentElement.toggleAttribute(fading, value !== savedValue);
  };
  Object.assign(range, { valueAsNumber: stops.indexOf(savedValue), oninput: show });
  const label = element("div", { className: "rc-label" }, element("label", { htmlFor: range.id }, number.label));
  const note = element("p", { className: "rc-note" }, `The answer and its chart follow this slider. The rest of this file is for ${`${number.text} ${number.unit}`.trim()}.`);
  holder.before(element("div", { className: "rc-box rc-with-slider" }, label, range, output, note));
  show();
}
