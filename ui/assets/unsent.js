// What was entered but not yet acknowledged outlasts a reload, which is a reader's first cure for a bad connection.
import { outboxes, waiting } from "./outbox.js";

const KEY = "reality-check-unsent";

/** @typedef {[key: string, message: Omit<Posted<unknown>, "id">]} Unsent */

/** What the last page of this tab left unsent, if it had this same link. @returns {Unsent[]} */
function takeUnsent() {
  try {
    const byLink = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    sessionStorage.removeItem(KEY);
    return byLink[location.href] ?? [];
  } catch {
    return []; // storage is blocked, and the page says so
  }
}

const unsent = new Map(takeUnsent());
const page = location.pathname;

/** One at a time, since each may change the other controls. A control under More gets its own when it is drawn. */
export function restoreUnsent() {
  if (location.pathname !== page) unsent.clear();
  for (const [key, message] of unsent) {
    if (waiting().length) return;
    const outbox = outboxes.get(key);
    if (!outbox?.host.isConnected) continue;
    unsent.delete(key);
    outbox.restore(message);
  }
}

addEventListener("pagehide", () => {
  const kept = new Map(unsent);
  for (const { receipt, message, showRestored } of waiting()) {
    if (message && showRestored) kept.set(receipt.key, { holds: receipt.holds, ...message });
  }
  try {
    if (kept.size) sessionStorage.setItem(KEY, JSON.stringify({ [location.href]: [...kept] }));
  } catch {
    // Storage is blocked, and the page has said so.
  }
});

// A page that Back restores whole still has its messages.
addEventListener("pageshow", takeUnsent);
