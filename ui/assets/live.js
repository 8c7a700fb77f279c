// Makes the answer and the chart above this script follow a number or a choice as it moves, from frames.
// A page may offer a stage of its own for them instead.
import { boxes } from "./box.js";
import { Frames } from "./frames.js";
import { activity, waiting } from "./outbox.js";
import { numberBoxAt } from "./slider.js";
import { Stage } from "./stage.js";

/** @typedef {{ isCurrent: boolean, show(frame: unknown): void, close(): void }} AnyStage */

/** How long a view must stand before its main number's frames are fetched unasked. After one change
 * another often follows, which the server should answer first. */
const [FIRST_PREFETCH_MS, LATER_PREFETCH_MS] = [400, 3000];

/** By the control's key, the main number first. @type {Map<string, Frames>} */
let framesByKey = new Map();
/** @type {{ host: HTMLElement, content: LiveContent } | undefined} */
let page;
/** The control that is ahead of the server, and where its frames are shown. @type {{ key: string, value: Stop, stage: AnyStage } | null} */
let moving = null;
let prefetch = 0;
let painting = 0;
/** chart.js loads Plotly, so it is imported only where there is a chart. @type {typeof import("./chart.js") | undefined} */
let charts;

/** The last match before `end`, and after `start`. @param {string} selector @param {Element} end @param {Element} [start] */
function lastBetween(selector, end, start = document.body) {
  /** @param {Element} first @param {Element} second */
  const precedes = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...document.querySelectorAll(selector)].findLast((each) => precedes(start, each) && precedes(each, end));
}

function liveParts() {
  const answer = page?.host.isConnected ? lastBetween(".rc-answer", page.host) : undefined;
  return { answer, figure: page && answer && lastBetween(".rc-chart", page.host, answer) };
}

/** @type {{ host: HTMLElement, stage: AnyStage } | undefined} */
let offered;

/** For a page whose frames are not an answer and a chart. It holds while `host` is on the page. @param {HTMLElement} host @param {AnyStage} stage */
export function offerStage(host, stage) {
  offered = { host, stage };
}

function newStage() {
  if (offered?.host.isConnected) return offered.stage;
  const { answer, figure } = liveParts();
  return answer?.parentElement && new Stage(answer.parentElement, figure && charts?.viewOf(figure));
}

/** @param {string} key @param {Stop} [value] */
function load(key, value) {
  const number = numberBoxAt(key)?.number;
  const near = value ?? number?.value;
  if (number && typeof near === "number" && !Number.isNaN(near)) framesByKey.get(key)?.loadAround(number, near, showArrived);
}

/** A frame holds only while no other input is on its way. */
function currentFrame() {
  const { key = "", value = NaN } = moving ?? {};
  return waiting().every((outbox) => outbox.receipt.key === key) ? framesByKey.get(key)?.at(value) : undefined;
}

// A drag can fire several events between two paints.
function paint() {
  painting ||= requestAnimationFrame(() => {
    painting = 0;
    moving?.stage.show(currentFrame());
  });
}

function showArrived() {
  if (moving && !moving.stage.isCurrent) paint();
}

function stop() {
  moving?.stage.close();
  moving = null;
}

function stopIfCaughtUp() {
  if (!moving) return;
  const box = boxes.get(moving.key);
  const isCaughtUp = !box?.outbox.isWaiting && page?.content[moving.key]?.value === box?.content.value;
  if (isCaughtUp || !page?.host.isConnected) stop();
  else if (moving.stage.isCurrent !== Boolean(currentFrame())) paint();
}

document.addEventListener("rc-moved", (event) => {
  const { key, value } = /** @type {CustomEvent<ValueMoved>} */ (event).detail;
  const stage = framesByKey.has(key) && (moving?.stage ?? newStage());
  if (!stage) return;
  moving = { key, value, stage };
  load(key, value);
  if (currentFrame()) event.preventDefault();
  paint();
});

document.addEventListener("rc-options", (event) => {
  const { key, values } = /** @type {CustomEvent<OptionsInView>} */ (event).detail;
  framesByKey.get(key)?.load(values, showArrived);
});

for (const approach of ["pointerover", "focusin"]) {
  document.addEventListener(approach, ({ target }) => {
    for (const key of framesByKey.keys()) {
      if (target instanceof Node && numberBoxAt(key)?.root.contains(target)) load(key);
    }
  });
}

// Later, since a control announces a reply before it has taken in the value.
activity.addEventListener("change", () => queueMicrotask(stopIfCaughtUp));

const mainKey = () => [...framesByKey.keys()].find((key) => numberBoxAt(key)?.root.isConnected) ?? "";

/** The main slider with all its frames, and the parts of the page that follow it, for the offline file. */
export async function mainSlider() {
  const [key, parts] = [mainKey(), liveParts()];
  const [number, frames] = [numberBoxAt(key)?.number, framesByKey.get(key)];
  if (!parts.answer || !number || !frames) return null;
  load(key);
  await Promise.all(frames.loading);
  return frames.patches.size > 2 ? { ...parts, number, lines: [...frames.patches] } : null;
}

/** @type {Script<LiveContent>} */
export default function followControls(host, content) {
  const delay = page?.host === host ? LATER_PREFETCH_MS : FIRST_PREFETCH_MS;
  page = { host, content };
  const before = framesByKey;
  framesByKey = new Map();
  for (const [key, { sweep }] of Object.entries(content)) {
    const known = before.get(key);
    framesByKey.set(key, known?.sweep === sweep ? known : new Frames(sweep));
  }
  for (const [key, frames] of before) if (framesByKey.get(key) !== frames) frames.aborter.abort();
  stopIfCaughtUp();
  if (moving) load(moving.key, moving.value);
  clearTimeout(prefetch);
  prefetch = setTimeout(() => load(mainKey()), delay);
  if (document.querySelector('[class*="st-key-chart-"]')) import("./chart.js").then((module) => (charts = module));
}
