// Keeps the campaign in localStorage, one item an entry. The server decides every change: see ui/kit/storage.py.

const PREFIX = "reality-check/";
const RESEND_MS = 3000;
const SETTLE_MS = 200;

/** @type {Send<StorageReport> | undefined} */
let send;
/** The server's session, which starts by assuming that nothing is stored. */
let session = "";
/** What the server takes storage to hold: the last report, with its writes since. */
let mirror = "{}";
/** How many reports this session has been sent. */
let reports = 0;
let appliedEdit = 0;
/** @type {StorageReport["problem"]} */
let problem = "";
let timer = 0;
/** Whether the server has run a page with what storage holds. */
export let isCampaignKnown = false;

/** @returns {Record<string, string>} */
function readEntries() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return Object.fromEntries(keys.toSorted().map((key) => [key.slice(PREFIX.length), localStorage[key]]));
  } catch {
    problem = "blocked";
    return {};
  }
}

/** @param {StorageWrites["writes"]} writes */
function writeEntries(writes) {
  // Removals go first, to make room.
  for (const [key, text] of Object.entries(writes)) if (text === null) localStorage.removeItem(PREFIX + key);
  for (const [key, text] of Object.entries(writes)) if (text !== null) localStorage.setItem(PREFIX + key, text);
}

function isConnected() {
  return Boolean(document.querySelector('[data-test-connection-state="CONNECTED"]'));
}

/** @param {number} delay */
function reportIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(report, delay);
}

/** Tells the server what storage holds, until it answers. This starts a whole run, which a new session needs. */
function report() {
  if (!isConnected()) return;
  const entries = readEntries();
  mirror = JSON.stringify(entries);
  reports += 1;
  send?.({ session, id: reports, applied: appliedEdit, entries, problem });
  reportIn(RESEND_MS);
}

/** Applies all of the writes, or none. @param {StorageWrites} message @param {Record<string, string>} entries */
function apply({ writes, edit }, entries) {
  try {
    writeEntries(writes);
    [appliedEdit, problem, mirror] = [edit, "", JSON.stringify(readEntries())];
  } catch {
    const written = Object.keys(writes);
    writeEntries(Object.fromEntries(written.map((key) => [key, null])));
    writeEntries(Object.fromEntries(written.map((key) => [key, entries[key] ?? null])));
    problem = "full";
  }
}

/** @param {StorageWrites} message */
export function store(message) {
  if (message.session !== session) [session, mirror, reports, appliedEdit, problem] = [message.session, "{}", 0, 0, ""];
  // Writes that were worked out before our last report arrived may be out of date.
  if (message.report !== reports) return;
  clearTimeout(timer);
  const knownProblem = problem;
  const entries = readEntries();
  if (JSON.stringify(entries) !== mirror) return report();
  isCampaignKnown = true;
  if (problem !== "blocked" && message.edit > appliedEdit) apply(message, entries);
  if (problem !== knownProblem || message.wantsReport) report();
}

/** Another tab may have written. A hidden tab catches up when it is shown. */
function catchUp() {
  if (!document.hidden && JSON.stringify(readEntries()) !== mirror) reportIn(SETTLE_MS);
}
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

// After a lost connection the session may be a new one, which ignores every control until it has run the page.
new MutationObserver(report).observe(document, { subtree: true, attributeFilter: ["data-test-connection-state"] });

/** @type {Script<StorageWrites | null, StorageReport>} */
export default function connect(_host, message, sendToServer) {
  const isFirst = !send;
  send = sendToServer;
  if (message) store(message);
  // The page may have had something to report before this element was drawn.
  else if (isFirst && reports) report();
}
