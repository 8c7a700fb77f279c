// A labelled box for text. What is typed counts after a pause, and is left alone for as long as the reader is typing.
import { element } from "./dom.js";
import { openOutbox, PAUSE_MS } from "./outbox.js";

/** @import { Outbox } from "./outbox.js" */

/** By key, so that a box which Streamlit moves keeps its text and its focus. @type {Map<string, Box>} */
export const boxes = new Map();

export class Box {
  /** Whether the text is the reader's, as typed since they last left the box or pressed Enter. */
  isTyping = false;
  hasFocus = false;
  fault = "";

  /** @param {BoxContent} content @param {Outbox} outbox */
  constructor(content, outbox) {
    this.content = content;
    this.outbox = outbox;
    outbox.showRestored = (text) => this.showRestored(text);
    this.id = `rc-${content.receipt.key}`;
    this.label = element("label", { htmlFor: this.id });
    this.help = element("button", { type: "button", className: "rc-help", onclick: () => this.help.focus() }, "?");
    this.tip = element("span", { id: `${this.id}-help`, role: "tooltip" });
    this.alert = element("div", { id: `${this.id}-fault`, role: "alert", hidden: true });
    this.field = this.newField();
    this.frame = element("div", { className: "rc-frame" }, this.field);
    this.root = element("div", { className: "rc-box" }, element("div", { className: "rc-label" }, this.label), this.frame, this.alert);
  }

  newField() {
    /** @type {HTMLInputElement | HTMLTextAreaElement} */
    const field = element(this.content.lines > 1 ? "textarea" : "input", { id: this.id, autocomplete: "off", spellcheck: false });
    field.setAttribute("autocapitalize", "off");
    field.setAttribute("aria-describedby", `${this.tip.id} ${this.alert.id}`);
    field.oninput = () => this.typed();
    field.onkeydown = (event) => this.pressed(event);
    field.onfocus = () => (this.hasFocus = true);
    // Removing a field blurs it too, and only a moment later can the two be told apart.
    field.onblur = () =>
      queueMicrotask(() => {
        if (!field.isConnected) return;
        this.hasFocus = false;
        this.finish();
      });
    return field;
  }

  typed() {
    this.isTyping = true;
    this.showFault("");
    if (this.isUnfinished()) this.outbox.hold();
    else this.outbox.post(this.field.value, PAUSE_MS);
  }

  /** @param {string} text */
  showRestored(text) {
    this.field.value = text;
  }

  isUnfinished() {
    return Boolean(this.content.blankWaits) && !this.field.value.trim();
  }

  /** @param {KeyboardEvent} event */
  pressed({ key, ctrlKey, metaKey, isComposing }) {
    if (key === "Enter" && !isComposing && (this.field instanceof HTMLInputElement || ctrlKey || metaKey)) this.finish();
  }

  finish() {
    this.isTyping = false;
    if (this.outbox.isHeld && !this.fault) this.outbox.post(this.field.value);
    this.outbox.flush();
    if (!this.outbox.isWaiting) this.showValue();
  }

  /** Tells live.js of a new value, and returns whether it has a frame to show. @param {Stop} value */
  announceMove(value) {
    /** @type {CustomEventInit<ValueMoved>} */
    const move = { bubbles: true, cancelable: true, detail: { key: this.content.receipt.key, value } };
    return !this.root.dispatchEvent(new CustomEvent("rc-moved", move));
  }

  /** @param {string} fault */
  showFault(fault) {
    if (fault === this.fault) return;
    this.fault = this.alert.textContent = fault;
    this.alert.hidden = !fault;
    this.field.ariaInvalid = String(Boolean(fault));
  }

  showValue() {
    const { text, lines } = this.content;
    if (!this.hasFocus && lines > 1 !== this.field instanceof HTMLTextAreaElement) {
      const before = this.field;
      before.replaceWith((this.field = this.newField()));
      this.describe();
    }
    if (!this.isTyping && this.field.value !== text) this.field.value = text;
  }

  describe() {
    const { label, help, placeholder, lines } = this.content;
    this.label.textContent = label;
    this.field.placeholder = placeholder ?? "";
    if (this.field instanceof HTMLTextAreaElement) this.field.rows = lines + 1;
    this.help.ariaLabel = `Help for ${label}`;
    this.tip.textContent = help;
    if (help) this.label.after(this.help, this.tip);
    else for (const part of [this.help, this.tip]) part.remove();
  }

  /** @param {HTMLElement} host @param {BoxContent} content @param {boolean} isReply */
  show(host, content, isReply) {
    const before = this.content;
    this.content = content;
    /** @param {BoxContent} each */
    const look = (each) => JSON.stringify({ ...each, receipt: null, text: null, value: null });
    const isNewLook = look(before) !== look(content);
    if (isNewLook || this.root.parentElement !== host) this.describe();
    if (this.root.parentElement !== host) {
      host.replaceChildren(this.root);
      if (this.hasFocus && document.activeElement === document.body) this.field.focus({ preventScroll: true });
    }
    const isEcho = before.receipt.id !== content.receipt.id || this.outbox.message !== null;
    const isChanged = before.text !== content.text || (isNewLook && Boolean(this.fault));
    if (isReply && content.receipt.fault) {
      this.showFault(content.receipt.fault);
      this.outbox.hold();
    } else if ((isChanged && !isEcho) || before.receipt.meaning !== content.receipt.meaning) {
      // Something else has changed the setting, such as an example or another game.
      this.isTyping = false;
      this.showFault("");
      this.outbox.clear();
    }
    if (!this.outbox.isWaiting) this.showValue();
  }
}

/** @param {typeof Box} Kind @returns {Script<BoxContent, Posted<string>>} */
export const boxScript = (Kind) => (host, content, send) => {
  const { outbox, isReply } = openOutbox(host, content.receipt, send);
  const known = boxes.get(content.receipt.key);
  const box = known?.constructor === Kind ? known : new Kind(content, outbox);
  boxes.set(content.receipt.key, box);
  box.show(host, content, isReply);
};

export default boxScript(Box);
