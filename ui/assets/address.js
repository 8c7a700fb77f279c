// Keeps the address bar on the current view without filling the history, so that Back leaves the page in one press.
import { afterPaint } from "./dom.js";

// The address that each one is yet to give way to.
const unwritten = new Map();

function write() {
  const next = unwritten.get(location.href);
  unwritten.delete(location.href);
  if (next && next.search !== location.search) history.replaceState(history.state, "", next);
}

// Back may have left a page before its address was written. Forward mends it before Streamlit reads it.
addEventListener("rc-popstate", write);

// Streamlit pushes an entry for every change to the query. The end of the run gives the same one.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, address) => {
  const url = new URL(address, location.href);
  if (url.pathname === location.pathname) return void unwritten.set(location.href, url);
  write();
  pushState(state, title, address);
};

export default function showAddress(_host, { page, query }) {
  // A run of the page before may still arrive after the next page's address is up.
  if (!location.pathname.endsWith(`/${page}`)) return;
  unwritten.set(location.href, new URL(`?${query}`, location.href));
  // A new address costs a browser half as much as a chart, so the chart goes first.
  afterPaint().then(write);
}
