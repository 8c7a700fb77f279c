// Carries what is entered in our own controls to Python, and keeps it until Python has acknowledged it.
// So a late reply never undoes a newer edit, and an edit made with no connection counts once there is one.

/** How long typing must stop before it counts. */
export const PAUSE_MS = 350;
const RESEND_MS = 1500;
const SLOW_MS = 200;

/** By key and not by element, since Streamlit rebuilds a control that moves. @type {Map<string, Outbox>} */
export const outboxes = new Map();
const tab = Math.random().toString(36).slice(2);
let posted = 0;
const newId = () => `${tab}-${++posted}`;

/** Fires "change" when a control is first drawn, when input starts or stops waiting, and when a run starts or ends. */
export const activity = new EventTarget();

const app = document.querySelector(".stApp");
export const isConnected = () => app?.getAttribute("data-test-connection-state") === "CONNECTED";
export const isRunning = () => app?.getAttribute("data-test-script-state") === "running";
/** Whether the server has drawn the whole page and has nothing in hand. */
export const isIdle = () =>
  isConnected() && app?.getAttribute("data-test-script-state") === "notRunning" && Boolean(document.querySelector(".st-key-address"));

/** The controls on the page whose input the server's answer does not reflect. */
export const waiting = () => [...outboxes.values()].filter((outbox) => outbox.isWaiting && outbox.host.isConnected);

/** After a lost connection the session may be a new one, which ignores Streamlit's widgets until it has run the page. */
let session = /** @type {"lost" | "running" | "ready"} */ ("ready");
export const isReconnecting = () => session !== "ready";

let silence = 0;

function followSession(hasWaited = false) {
  clearTimeout(silence);
  if (!isConnected()) session = "lost";
  else if (session === "lost" && isRunning()) session = "running";
  else if ((session === "running" && !isRunning()) || hasWaited) session = "ready";
  // A quick run can start and end between two of Streamlit's renders, and so go unseen.
  else if (session === "lost") silence = setTimeout(() => followSession(true), 2 * RESEND_MS);
  announce();
}

export const isInputOnItsWay = () => isConnected() && waiting().some((outbox) => outbox.message);

let slowness = 0;

/**
 * Results fade only once a reply is slow. With the delay in CSS, the browser prepares every fade and slows every reply.
 * @param {boolean} isBusy
 */
function markSlow(isBusy) {
  if (isBusy) {
    slowness ||= setTimeout(() => document.documentElement.toggleAttribute("data-slow", true), SLOW_MS);
  } else {
    clearTimeout(slowness);
    slowness = 0;
    document.documentElement.removeAttribute("data-slow");
  }
}

function announce() {
  // Not a class, which would have the browser check every [class*=…] rule against the whole page.
  const isWaiting = document.documentElement.toggleAttribute("data-waiting", waiting().length > 0 || isReconnecting());
  markSlow(isWaiting || isRunning());
  activity.dispatchEvent(new Event("change"));
}

export class Outbox {
  /** @type {Posted<unknown> | null} */
  message = null;
  /** Whether the control holds input that cannot count as it stands. */
  isHeld = false;
  isSent = false;
  timer = 0;
  /** Shows input from before a reload. Null for tabs and buttons. @type {((value: never) => void) | null} */
  showRestored = null;

  /** @param {HTMLElement} host @param {Receipt} receipt @param {Send<Posted<never>>} send */
  constructor(host, receipt, send) {
    this.host = host;
    this.receipt = receipt;
    this.send = /** @type {Send<Posted<unknown>>} */ (send);
  }

  get isWaiting() {
    return this.isHeld || this.message !== null;
  }

  /** Replaces any earlier message. @param {unknown} value */
  post(value, delayMs = 0) {
    this.reset({ id: newId(), meaning: this.receipt.meaning, value }, false);
    if (delayMs) this.timer = setTimeout(() => this.flush(), delayMs);
    else this.flush();
  }

  /** Posts input from before a reload. @param {Omit<Posted<unknown>, "id">} message */
  restore(message) {
    this.reset({ ...message, id: newId() }, false);
    this.showRestored?.(/** @type {never} */ (message.value));
    this.flush();
  }

  hold() {
    this.reset(null, true);
  }

  clear() {
    if (this.isWaiting) this.reset(null, false);
  }

  /** Sends now what was waiting for a pause. */
  flush() {
    if (!this.isSent) this.transmit();
  }

  /** @param {Posted<unknown> | null} message @param {boolean} isHeld */
  reset(message, isHeld) {
    clearTimeout(this.timer);
    Object.assign(this, { message, isHeld, isSent: false });
    announce();
  }

  // A new session drops what it is sent before it has drawn the page. Python ignores a repeat.
  transmit() {
    if (!this.message) return;
    clearTimeout(this.timer);
    if (isIdle() && !this.host.isConnected) return this.clear();
    if (this.host.isConnected && (this.isSent ? isIdle() : isConnected())) this.send(this.message);
    this.isSent = true;
    this.timer = setTimeout(() => this.transmit(), RESEND_MS);
  }
}

/**
 * A control's outbox, each time that Python draws the control. `isReply` says that this drawing answers its message.
 * @param {HTMLElement} host
 * @param {Receipt} receipt
 * @param {Send<Posted<never>>} send
 */
export function openOutbox(host, receipt, send) {
  if (!outboxes.has(receipt.key)) queueMicrotask(announce);
  const outbox = outboxes.get(receipt.key) ?? new Outbox(host, receipt, send);
  outboxes.set(receipt.key, outbox);
  const isReply = outbox.message?.id === receipt.id;
  const isOutdated = outbox.receipt.meaning !== receipt.meaning;
  Object.assign(outbox, { host, receipt, send });
  if (isReply || isOutdated) outbox.clear();
  return { outbox, isReply };
}

if (app) new MutationObserver(() => followSession()).observe(app, { attributeFilter: ["data-test-script-state", "data-test-connection-state"] });
