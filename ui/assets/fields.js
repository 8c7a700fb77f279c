// A table of plain fields. Unlike st.data_editor it fits a phone, and unlike a widget a cell it is one element.
// The fields are left alone until `opening` changes, which means that the rows came from somewhere else.
import { withPoint } from "./decimal-comma.js";
import { element } from "./dom.js";

const fieldsOf = (row) => [...row.querySelectorAll("input, select")];
const isBlank = (row) => fieldsOf(row).every((field) => !field.value);

// A list keeps a value that it does not offer, such as another game's attribute, for the page to name.
function fill(field, text) {
  if (!field.options) return void (field.value = text);
  const same = (other) => other.toLowerCase() === text.trim().toLowerCase();
  const option = [...field.options].find(({ value, label }) => same(value) || same(label));
  (option ?? field.appendChild(new Option(text, text))).selected = true;
}

function newField({ options, field }, text) {
  const made = options ? element("select", {}, ...[["", ""], ...options].map(([id, label]) => new Option(label, id))) : element("input", field);
  fill(made, text);
  return made;
}

function newRow({ columns, names }, texts = [], index) {
  const fields = columns.map((column, place) => newField(column, texts[place] ?? ""));
  return names
    ? element("div", {}, element("span", {}, names[index]), ...fields)
    : element("div", {}, ...fields, element("button", { type: "button" }, "×"));
}

// Keep a blank row at the end to add with, and name every field for a screen reader.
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

// A spreadsheet puts quotes around a cell that holds a quote, a tab or a line break.
function linesOf(text) {
  const lines = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n?|\n|$)/g)) {
    lines.at(-1).push((plain ?? quoted.replaceAll('""', '"')).replace(/\s+/g, " ").trim());
    if (!end) break;
    if (end !== "\t") lines.push([]);
  }
  return lines.slice(0, lines.findLastIndex((cells) => cells.some(Boolean)) + 1);
}

// Cells go right and down from the field that they are pasted in. An empty one keeps its place, so that a column stays in line.
function spread(lines, start, body, table) {
  const first = fieldsOf(start.parentElement).indexOf(start);
  const columns = table.columns.slice(first);
  const hasHeadings = columns.some(({ label }, place) => label.toLowerCase() === lines[0][place]?.toLowerCase());
  let row = start.parentElement;
  for (const cells of lines.slice(hasHeadings ? 1 : 0)) {
    if (!row && table.names) return;
    row ??= body.appendChild(newRow(table));
    fieldsOf(row).slice(first, first + cells.length).forEach((field, place) => fill(field, cells[place]));
    // One row past the limit is enough for the page to say that the rest do not count.
    if (body.children.length > table.most && !row.nextElementSibling) return;
    row = row.nextElementSibling;
  }
}

// Rows may come back tidied while the next field is being typed in.
function replace(host, whole) {
  const [before, typing] = [host.querySelector(".rc-fields"), document.activeElement];
  const same = before?.contains(typing) && fieldsOf(whole).find((field) => field.ariaLabel === typing.ariaLabel);
  if (before) before.lastElementChild.onchange = null;
  before?.remove();
  host.append(whole);
  if (!same) return;
  same.focus();
  // Typed again, so that the browser reports a change when the field is left.
  if (typing.isUntold && !same.options) {
    same.select();
    document.execCommand("insertText", false, typing.value);
  }
}

export default function showFields(host, table, tell) {
  if (host.opening !== (host.opening = table.opening)) {
    const headings = table.columns.map(({ label, help }) => element("span", { title: help ?? "" }, label));
    const head = element("div", { ariaHidden: "true" }, ...(table.names ? [element("span")] : []), ...headings);
    const rows = element("div", {}, ...table.rows.map((texts, index) => newRow(table, texts, index)));
    const whole = element("div", { className: `rc-fields rc-fields-${table.look}` }, head, rows);
    const shares = table.columns.map(({ number }) => (number ? 1 : 2));
    whole.style.cssText = `--shares: ${shares.map((share) => `minmax(0, ${share}fr)`).join(" ")}; --count: ${shares.length}`;
    tidy(rows, table);
    replace(host, whole);
  }
  const body = host.querySelector(".rc-fields").lastElementChild;
  const changed = () => {
    tidy(body, table);
    const read = ({ value }, place) => (table.columns[place].number && isFinite(withPoint(value)) ? withPoint(value).trim() : value);
    const texts = [...body.children].map((row) => fieldsOf(row).map(read));
    tell([table.columns.map(({ label }) => label), texts]);
  };
  body.oninput = ({ target }) => {
    target.isUntold = true;
    tidy(body, table);
  };
  body.onchange = ({ target }) => {
    target.isUntold = false;
    changed();
  };
  body.onclick = ({ target }) => {
    if (!target.matches("button")) return;
    const row = target.parentElement;
    row.nextElementSibling?.firstElementChild.focus();
    row.remove();
    changed();
  };
  body.onpaste = (event) => {
    const lines = linesOf(event.clipboardData.getData("text/plain"));
    if (lines.flat().length < 2 || !event.target.matches("input, select")) return;
    event.preventDefault();
    spread(lines, event.target, body, table);
    changed();
  };
}
