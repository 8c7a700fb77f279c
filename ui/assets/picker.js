// A box that picks one of a list, and narrows it to what is typed. It follows ARIA's combobox pattern.
import { Box, boxScript } from "./box.js";
import { afterPaint, element } from "./dom.js";
import { PAUSE_MS } from "./outbox.js";

/** @import { Outbox } from "./outbox.js" */

/** @type {Record<string, number | undefined>} */
const ARROW_STEPS = { ArrowUp: -1, ArrowDown: 1 };
/** A list this short needs no search, so a phone keeps its keyboard down. */
const MOST_WITHOUT_KEYBOARD = 10;
/** How many options, from the highlighted one, are likely enough to be worth preparing. */
const LIKELY = 4;

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").split(/[^\p{L}\p{N}&+−]+/u).filter(Boolean);

/** The options that match what is typed, the closest first. @param {Option[]} options @param {string} typed */
function matching(options, typed) {
  const words = wordsOf(typed);
  /** From the whole phrase to its letters in order, as "PF2" finds "Pathfinder 2e". @type {((text: string) => boolean)[]} */
  const tests = [
    (text) => text.includes(` ${words.join(" ")} `),
    (text) => words.every((word) => text.includes(` ${word}`)),
    (text) => words.every((word) => text.includes(word)),
    (text) => hasInOrder(text, words.join("")),
  ];
  /** @param {Option} option */
  const rank = ([id, label]) => tests.findIndex((test) => test(` ${wordsOf(`${label} ${id}`).join(" ")} `));
  const found = options.filter((option) => rank(option) >= 0).sort((one, other) => rank(one) - rank(other));
  const close = found.filter((option) => rank(option) < tests.length - 1);
  return close.length ? close : found;
}

/** @param {string} text @param {string} letters */
function hasInOrder(text, letters) {
  let at = -1;
  return [...letters].every((letter) => (at = text.indexOf(letter, at + 1)) >= 0);
}

class Picker extends Box {
  /** In the open list. @type {Option[]} */
  listed = [];
  highlighted = -1;

  /** @param {BoxContent} content @param {Outbox} outbox */
  constructor(content, outbox) {
    super(content, outbox);
    this.root.classList.add("rc-picker");
    // A press on the list must leave the focus in the field.
    this.list = element("ul", { id: `${this.id}-list`, role: "listbox", tabIndex: -1, hidden: true, onmousedown: (press) => press.preventDefault() });
    this.frame.append(this.list);
    Object.assign(this.field, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
    this.field.setAttribute("aria-controls", this.list.id);
    this.field.onclick = () => (this.list.hidden ? this.open() : this.isTyping || this.finish());
    this.field.addEventListener("focus", () => this.field.select());
  }

  get picker() {
    return /** @type {PickerContent} */ (this.content);
  }

  /** The reader's choice, which may be ahead of the server's. */
  get chosen() {
    return this.outbox.message?.value ?? this.picker.value;
  }

  open() {
    const { options } = this.picker;
    if (!this.isTyping) this.field.select();
    this.listed = this.isTyping ? matching(options, this.field.value) : options;
    const items = this.listed.map(([, label], index) =>
      element("li", { id: `${this.id}-${index}`, role: "option", onclick: () => this.choose(index), onmousemove: () => this.highlight(index) }, label),
    );
    this.list.replaceChildren(...(items.length ? items : [element("li", { role: "option", ariaDisabled: "true" }, "Nothing matches")]));
    this.list.classList.toggle("rc-leftward", this.frame.getBoundingClientRect().left > innerWidth / 3);
    [this.list.hidden, this.field.ariaExpanded, this.highlighted] = [false, "true", -1];
    this.field.removeAttribute("aria-activedescendant");
    this.highlight(this.isTyping ? 0 : this.listed.findIndex(([id]) => id === this.chosen));
    this.list.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  highlight(index) {
    if (index === this.highlighted || !this.listed[index]) return;
    this.list.children[this.highlighted]?.removeAttribute("aria-selected");
    const item = this.list.children[(this.highlighted = index)];
    item.ariaSelected = "true";
    item.scrollIntoView({ block: "nearest" });
    this.field.setAttribute("aria-activedescendant", item.id);
    const values = this.listed.slice(index, index + LIKELY).map(([id]) => id).filter((id) => id !== this.chosen);
    /** @type {CustomEventInit<OptionsInView>} */
    const inView = { bubbles: true, detail: { key: this.content.receipt.key, values } };
    this.root.dispatchEvent(new CustomEvent("rc-options", inView));
  }

  typed() {
    this.isTyping = true;
    this.open();
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const { key, isComposing } = event;
    const [steps, isOpen] = [ARROW_STEPS[key], !this.list.hidden];
    if (isComposing) return;
    if (steps && isOpen) this.highlight(this.highlighted + steps);
    else if (steps || (key === "Enter" && !isOpen)) this.open();
    else if (key === "Enter" || (key === "Tab" && this.isTyping)) this.choose(this.highlighted);
    else if (key === "Escape" && isOpen) this.finish();
    else return;
    if (key !== "Tab") event.preventDefault();
    // Escape closes the list alone, and not the popover around it.
    event.stopPropagation();
  }

  showRestored() {
    this.showValue();
  }

  /** @param {number} index */
  choose(index) {
    const [id] = this.listed[index] ?? [];
    if (id === undefined) return;
    if (id !== this.chosen) {
      const hasFrame = this.announceMove(id);
      this.outbox.post(id, hasFrame ? PAUSE_MS : 0);
      // The frame is painted before the server's run can compete with it.
      if (hasFrame) afterPaint().then(() => this.outbox.flush());
    }
    this.finish();
  }

  finish() {
    [this.isTyping, this.list.hidden, this.field.ariaExpanded] = [false, true, "false"];
    this.field.removeAttribute("aria-activedescendant");
    this.showValue();
    if (this.hasFocus) this.field.select();
  }

  showValue() {
    const [, , label = ""] = this.picker.options.find(([id]) => id === this.chosen) ?? [];
    if (!this.isTyping && this.field.value !== label) this.field.value = label;
  }

  describe() {
    super.describe();
    this.list.ariaLabel = this.content.label;
    this.field.inputMode = this.picker.options.length > MOST_WITHOUT_KEYBOARD ? "search" : "none";
    if (!this.list.hidden) this.open();
  }
}

export default boxScript(Picker);
