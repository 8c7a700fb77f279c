// Marks the reader's own row in the table beside it, and any cell, which it scrolls to without moving the page.
import { element } from "./dom.js";

/** @type {MutationObserver | undefined} */
let watcher;
/** Each table's rows in Python's order, since the reader may sort them. @type {WeakMap<Element, HTMLTableRowElement[]>} */
const unsortedRows = new WeakMap();

/** @param {Element} table @param {RowContent} place */
function mark(table, { row, column }) {
  const body = table.querySelector("tbody");
  if (!body) return;
  if (!unsortedRows.has(body)) unsortedRows.set(body, [...body.rows]);
  const line = unsortedRows.get(body)?.[row];
  const cell = column === null ? undefined : line?.cells[column];
  if (!line || (line.matches(".rc-yours") && (!cell || cell.querySelector("mark")))) return;
  table.querySelector(".rc-yours")?.classList.remove("rc-yours");
  line.classList.add("rc-yours");
  if (!cell) return;
  const before = table.querySelector("mark");
  before?.replaceWith(before.textContent);
  cell.replaceChildren(element("mark", {}, cell.textContent));
  requestAnimationFrame(() => {
    const frame = cell.closest("div");
    if (!frame) return;
    const [inner, outer] = [cell, frame].map((part) => part.getBoundingClientRect());
    frame.scrollBy(inner.x - outer.x - (outer.width - inner.width) / 2, inner.y - outer.y - outer.height / 2);
  });
}

/** @type {{ table: Element, place: RowContent } | undefined} */
let marked;

document.addEventListener("rc-moved", (event) => {
  const { value } = /** @type {CustomEvent<ValueMoved>} */ (event).detail;
  const row = marked?.place.picks.indexOf(String(value)) ?? -1;
  if (marked && row >= 0) mark(marked.table, Object.assign(marked.place, { row }));
});

/** @type {Script<RowContent>} */
export default function showYourRow(host, place) {
  const table = host.closest(".stVerticalBlock");
  if (!table) return;
  marked = { table, place };
  // Streamlit may draw the table after this runs, or draw a new one with the same cell to mark.
  watcher?.disconnect();
  watcher = new MutationObserver(() => mark(table, place));
  watcher.observe(table, { childList: true, subtree: true });
  mark(table, place);
}
