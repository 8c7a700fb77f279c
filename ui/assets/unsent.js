// What was typed but not yet acknowledged outlasts a reload, which is a reader's first cure for a bad connection.
import { outboxes, waiting } from "./outbox.js";

const KEY = "reality-check-unsent";

/** @typedef {[key: string, message: Posted<unknown>][]} Unsent */

/** What the last page of this tab left unsent, if it had this same link. @returns {Unsent} */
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

export function retypeUnsent() {
  if (!unsent.size || waiting().length) return;
  for (const [key, { meaning, value }] of unsent) {
    const outbox = outboxes.get(key);
    if (!outbox?.host.isConnected) continue;
    unsent.delete(key);
    if (outbox.receipt.meaning === meaning) outbox.retype?.(/** @type {never} */ (value));
  }
}

addEventListener("pagehide", () => {
  const typed = waiting().flatMap(({ receipt, message, retype }) => (message && retype ? [[receipt.key, message]] : []));
  try {
    if (typed.length) sessionStorage.setItem(KEY, JSON.stringify({ [location.href]: typed }));
  } catch {
    // Storage is blocked, and the page has said so.
  }
});

// A page that Back restores whole still has its messages.
addEventListener("pageshow", takeUnsent);
