// Keeps the address bar on the current view without filling the history, so that Back leaves the page in one press.
import { afterPaint } from "./dom.js";

let next;

function write() {
  if (next?.pathname === location.pathname && next.search !== location.search) history.replaceState(history.state, "", next);
  next = undefined;
}

// Streamlit pushes an entry for every change to the query. The end of the run gives the same one.
const pushState = history.pushState.bind(history);
history.pushState = (state, title, address) => {
  const url = new URL(address, location.href);
  if (url.pathname === location.pathname) return void (next = url);
  write();
  pushState(state, title, address);
};

export default function showAddress(_host, { page, query }) {
  // A run of the page before may still arrive after the next page's address is up.
  if (!location.pathname.endsWith(`/${page}`)) return;
  next = new URL(`?${query}`, location.href);
  // A new address costs a browser half as much as a chart, so the chart goes first.
  afterPaint().then(write);
}
