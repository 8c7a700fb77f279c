// A number's box with its slider, or with − and +. They are one control, so they cannot disagree.
import { Box, boxes, boxScript } from "./box.js";
import { afterPaint, element } from "./dom.js";
import { tidied } from "./frames.js";
import { PAUSE_MS } from "./outbox.js";

/** @import { Outbox } from "./outbox.js" */

/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowUp: 1, ArrowDown: -1 };
/** While the browser shows frames by itself, the server can wait for a held key to be let go. */
const CATCH_UP_MS = 150;

/** Colours the track up to the thumb. @param {HTMLInputElement} range */
function fillTrack(range) {
  const [min, max] = [Number(range.min), Number(range.max)];
  range.style.setProperty("--filled", String((range.valueAsNumber - min) / (max - min || 1)));
}

class NumberBox extends Box {
  isDragging = false;
  /** Whether live.js is showing the answer for the value in the box. */
  hasFrame = false;

  /** @param {BoxContent} content @param {Outbox} outbox */
  constructor(content, outbox) {
    super(content, outbox);
    this.root.classList.add("rc-number-box");
    this.range = element("input", { type: "range", className: "rc-range", oninput: () => this.slid(), onchange: () => this.release() });
    this.range.onpointerdown = () => (this.isDragging = true);
    // A touch that drags the thumb may cancel its pointer, so a touch's end is listened for too.
    for (const end of ["pointerup", "touchend", "touchcancel", "blur"]) this.range.addEventListener(end, () => this.release(), { passive: true });
    this.range.addEventListener("keydown", () => (this.isDragging = false));
    this.root.addEventListener("keyup", () => this.isTyping || afterPaint().then(() => this.outbox.flush()));
    this.steppers = [-1, 1].map((steps) =>
      element("button", { type: "button", tabIndex: -1, ariaHidden: "true", onmousedown: (press) => press.preventDefault(), onclick: () => this.step(steps) }, steps > 0 ? "+" : "−"),
    );
  }

  get number() {
    return /** @type {NumberContent} */ (this.content);
  }

  /** The number in the box, if it is plainly written. Python reads every other form. */
  get plainValue() {
    return /^-?\d+(\.\d*)?$/.test(this.field.value) ? Number(this.field.value) : NaN;
  }

  isUnfinished() {
    const text = this.field.value.trim();
    return /^[-−.,]+$/.test(text) || (!text && !this.content.placeholder);
  }

  typed() {
    super.typed();
    this.moved(this.plainValue);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const steps = ARROW_STEPS[event.key];
    if (!steps) return super.pressed(event);
    event.preventDefault();
    this.step(steps);
  }

  /** @param {number} steps */
  step(steps) {
    const { value, low, high, step } = this.number;
    const isEdited = this.field.value !== this.content.text && !Number.isNaN(this.plainValue);
    const from = isEdited ? this.plainValue : (value ?? (Number(this.content.placeholder) || low));
    this.choose(Math.min(Math.max(tidied(from + steps * step), low), high));
  }

  slid() {
    const { stride = 0, step } = this.number;
    const [value, min, max] = [this.range.value, this.range.min, this.range.max].map(Number);
    // A long slider has more steps than pixels. A finger stops at round values, and the keys reach the rest.
    const snaps = this.isDragging && stride > step && min < value && value < max;
    this.choose(snaps ? Math.min(Math.max(tidied(Math.round(value / stride) * stride), min), max) : value);
  }

  /** @param {number} value */
  choose(value) {
    this.isTyping = false;
    this.showFault("");
    this.field.value = String(value);
    this.moved(value);
    if (this.isDragging && this.hasFrame) this.outbox.hold();
    else this.outbox.post(this.field.value, this.isDragging ? PAUSE_MS / 3 : this.hasFrame ? CATCH_UP_MS : 0);
  }

  release() {
    if (!this.isDragging) return;
    this.isDragging = false;
    this.finish();
  }

  /** @param {number} value */
  moved(value) {
    if (!Number.isNaN(value)) this.showThumb(value);
    this.hasFrame = this.announceMove(value);
  }

  /** @param {number | null} value */
  showThumb(value) {
    this.field.ariaValueNow = value === null ? null : String(value);
    if (!this.number.span) return;
    this.range.value = String(value);
    this.range.ariaValueText = `${this.field.value} ${this.number.unit}`.trim();
    fillTrack(this.range);
  }

  showValue() {
    // The track must not change its length under a finger.
    if (this.isDragging) return;
    super.showValue();
    const { span, step, value } = this.number;
    if (span) Object.assign(this.range, { min: span[0], max: span[1], step });
    this.showThumb(value);
  }

  describe() {
    super.describe();
    const { label, low, high, span } = this.number;
    // A phone's number pad may have no minus.
    Object.assign(this.field, { role: "spinbutton", inputMode: low < 0 ? "text" : "decimal", ariaValueMin: low, ariaValueMax: high });
    this.field.ariaLabel = span ? `${label}, typed` : null;
    this.range.ariaLabel = label;
    this.root.classList.toggle("rc-with-slider", Boolean(span));
    if (!span) {
      this.range.remove();
      this.frame.append(...this.steppers);
    } else if (!this.range.parentElement) {
      for (const stepper of this.steppers) stepper.remove();
      this.frame.before(this.range);
    }
  }
}

/** @param {string} key */
export function numberBoxAt(key) {
  const box = boxes.get(key);
  return box instanceof NumberBox ? box : undefined;
}

export default boxScript(NumberBox);
