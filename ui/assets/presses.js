// A press acts once, after everything that was typed before it, and when the server can hear it.
import { opensElsewhere, targetOf } from "./dom.js";
import { activity, isInputOnItsWay, isReconnecting, isRunning, waiting } from "./outbox.js";

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 30;
/** Any later, and a press would come as a surprise. */
const LONGEST_DELAY_MS = 60_000;
const BUTTONS = ".stButton button, .stDownloadButton button, .stPageLink a";
const WIDGETS = `${BUTTONS}, .stButtonGroup button, .stCheckbox label, .stRadio [role="radiogroup"] label, [role="option"]:not(.rc-picker *)`;

let isTouch = false;
/** A press that began with no connection is held back whole, since a widget ignores half of one. */
let beganOffline = false;
let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
/** @type {{ pressed: HTMLElement, at: number } | null} */
let delayed = null;

/** By place and not by button, since the first tap may bring another under the finger. @param {MouseEvent} click */
function isSecondTap(click) {
  // Only a mouse counts its clicks in every browser.
  const isNear = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < FINGER_PX;
  return isNear && (click.detail > 1 || (isTouch && click.timeStamp - last.timeStamp < DOUBLE_TAP_MS));
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), true);

// Streamlit disables its widgets while it has no connection, and a disabled one gets no click.
for (const type of /** @type {const} */ (["pointerdown", "pointerup", "click"])) {
  document.addEventListener(
    type,
    (event) => {
      if (type === "pointerdown") beganOffline = isReconnecting();
      const pressed = (beganOffline || isReconnecting()) && !event.button && !opensElsewhere(event) && targetOf(event, WIDGETS);
      if (type === "click") beganOffline = false;
      if (!pressed) return;
      swallow(event);
      if (type !== "pointerdown") delayed = { pressed, at: event.timeStamp };
      if (type === "click") repeatDelayed();
    },
    true,
  );
}

document.addEventListener(
  "click",
  (click) => {
    if (click.detail && targetOf(click, ".stButton button, .rc-fields button, button[data-scene]")) {
      if (isSecondTap(click)) return swallow(click);
      last = click;
    }
    const pressed = targetOf(click, BUTTONS);
    if (!pressed || opensElsewhere(click) || !isInputOnItsWay()) return;
    swallow(click);
    delayed = { pressed, at: click.timeStamp };
    for (const outbox of waiting()) outbox.flush();
  },
  true,
);

function repeatDelayed() {
  if (!delayed || isInputOnItsWay() || isReconnecting()) return;
  const { pressed, at } = delayed;
  // A download is ready only when the run that acknowledged the input has ended.
  if (pressed.closest(".stDownloadButton") && isRunning()) return;
  [delayed, beganOffline] = [null, false];
  // Streamlit's labels ignore a scripted click, and their inputs do not.
  const target = pressed.querySelector("input") ?? pressed;
  if (performance.now() - at < LONGEST_DELAY_MS) setTimeout(() => target.click());
}

activity.addEventListener("change", repeatDelayed);
