// An editable table of plain fields. Unlike st.data_editor it fits a phone, and it is one Streamlit element, not one a cell.
import { element, find, targetOf } from "./dom.js";
import { openOutbox, PAUSE_MS } from "./outbox.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** Each table by its key, and the pastes that Python has yet to apply to it.
 * @type {Map<string, { opening: number, body: HTMLElement, pastes: Paste[] }>} */
const tables = new Map();
/** Fields that are being typed in. @type {WeakSet<EventTarget>} */
const dirty = new WeakSet();

/** @param {Element} row */
const fieldsOf = (row) => /** @type {Field[]} */ ([...row.querySelectorAll("input, select")]);
/** @param {Element} row */
const isBlank = (row) => fieldsOf(row).every((field) => !field.value);

/** @param {FieldsColumn} column @param {string} text */
function newField({ options, field }, text) {
  if (!options) return element("input", { ...field, value: text });
  // Keep a value that is not among the options, such as another game's attribute, so that the page can report it.
  const offered = new Map([["", ""], ...options]);
  if (!offered.has(text)) offered.set(text, text);
  return element("select", {}, ...[...offered].map(([id, label]) => new Option(label, id, false, id === text)));
}

/** @param {FieldsContent} table @param {string[]} texts @param {string} [name] The heading of a fixed row. */
function newRow({ columns }, texts = [], name) {
  const fields = columns.map((column, place) => Object.assign(newField(column, texts[place] ?? ""), { hidden: column.hidden }));
  if (name === undefined) return element("div", {}, ...fields, element("button", { type: "button" }, "×"));
  return element("div", {}, element("span", {}, name), ...fields);
}

/** Keep a blank row at the end, and label every field for a screen reader. @param {Element} body @param {FieldsContent} table */
function tidy(body, table) {
  const last = body.lastElementChild;
  if (!table.names && body.children.length < table.most && !(last && isBlank(last))) body.append(newRow(table));
  [...body.children].forEach((row, index) => {
    const name = table.names?.[index] ?? `Row ${index + 1}`;
    fieldsOf(row).forEach((field, place) => (field.ariaLabel = `${name}: ${table.columns[place].label}`));
    row.querySelector("button")?.setAttribute("aria-label", `Remove row ${index + 1}`);
    row.classList.toggle("rc-blank", !table.names && isBlank(row));
  });
}

/** Swap in a new table, keeping the focus and the text being typed. @param {HTMLElement} host @param {HTMLElement} whole */
function replace(host, whole) {
  const [before, focused] = [host.querySelector(".rc-fields"), document.activeElement];
  const same = before?.contains(focused) && fieldsOf(whole).find((field) => field.ariaLabel === focused?.ariaLabel);
  before?.remove();
  host.append(whole);
  if (!same) return;
  same.focus();
  // Retype the text, since a browser fires no change event for a value set by a script.
  if (focused instanceof HTMLInputElement && same instanceof HTMLInputElement && dirty.has(focused)) {
    same.select();
    document.execCommand("insertText", false, focused.value);
    same.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    dirty.add(same);
  }
}

/** @param {HTMLElement} host @param {FieldsContent} table */
function build(host, table) {
  const columns = table.columns.filter(({ hidden }) => !hidden);
  const headings = columns.map(({ label, help }) => element("span", { title: help ?? "" }, label));
  const head = element("div", { ariaHidden: "true" }, ...(table.names ? [element("span")] : []), ...headings);
  const body = element("div", {}, ...table.rows.map((texts, index) => newRow(table, texts, table.names?.[index])));
  const whole = element("div", { className: `rc-fields rc-fields-${table.look}` }, head, body);
  const shares = columns.map(({ number }) => (number ? 1 : 2));
  whole.style.cssText = `--shares: ${shares.map((share) => `minmax(0, ${share}fr)`).join(" ")}; --count: ${shares.length}; --total: ${shares.reduce((sum, share) => sum + share, 0)}`;
  tidy(body, table);
  replace(host, whole);
  return body;
}

/** @type {Script<FieldsContent, Posted<FieldsMessage>>} */
export default function showFields(host, table, send) {
  const { outbox } = openOutbox(host, table.receipt, send);
  let shown = tables.get(table.receipt.key);
  if (shown && outbox.isWaiting) {
    // These rows predate what is in the fields. A new session numbers its openings afresh, so the reply must rebuild.
    if (shown.opening !== table.opening) shown.opening = NaN;
    if (!host.contains(shown.body)) host.append(shown.body.parentElement ?? "");
  } else if (shown?.opening !== table.opening || !host.contains(shown.body)) {
    // Removing a focused field fires a change event, which would send the old rows.
    if (shown) shown.body.onchange = null;
    shown = { opening: table.opening, body: build(host, table), pastes: [] };
    tables.set(table.receipt.key, shown);
  }
  const { body, pastes } = shown;
  const sendRows = (delayMs = 0) => {
    tidy(body, table);
    const texts = [...body.children].map((row) => fieldsOf(row).map(({ value }) => value));
    outbox.post([table.columns.map(({ label }) => label), texts, pastes], delayMs);
  };
  outbox.showRestored = () => (shown.opening = NaN); // so that the reply rebuilds the table
  body.oninput = ({ target }) => {
    if (target) dirty.add(target);
    sendRows(PAUSE_MS);
  };
  body.onchange = ({ target }) => {
    if (target) dirty.delete(target);
    sendRows();
  };
  body.onclick = (event) => {
    const row = targetOf(event, "button")?.parentElement;
    if (!row) return;
    if (row.nextElementSibling) find("input, select", row.nextElementSibling).focus();
    row.remove();
    sendRows();
  };
  // Python parses a paste of several cells. Every message repeats it, until the table is rebuilt with it applied.
  body.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const hasCells = /\t|[\r\n]./s.test(text.trimEnd());
    const field = /** @type {Field | null} */ (targetOf(event, hasCells ? "input, select" : "select"));
    const row = field?.parentElement;
    if (!row) return;
    event.preventDefault();
    dirty.delete(field);
    pastes.push([text, [...body.children].indexOf(row), fieldsOf(row).indexOf(field)]);
    sendRows();
  };
}
