// The frames of one control: what Python made of the answer and the chart at each of its stops.

/** Steps on each side of the value that are asked for, and how near a missing one comes before they are. */
const [STEPS_AHEAD, STEPS_IN_HAND] = [16, 6];
const RETRY_MS = 3000;

/** A copy that shares its unchanged parts. @param {unknown} old @param {Patch} patch @returns {unknown} */
function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const parts = /** @type {Record<string, unknown>} */ (old);
  const changed = Object.entries(patch).map(([key, part]) => [key, patched(parts[key], part)]);
  return Object.assign(Array.isArray(old) ? [...old] : { ...parts }, Object.fromEntries(changed));
}

/** Without the noise of binary fractions. @param {number} value */
export const tidied = (value) => Number(value.toPrecision(12));

/** Where a drag can stop. @param {Pick<NumberContent, "span" | "stride">} number */
function dragStops({ span, stride }) {
  if (!span || !stride) return [];
  const [first, last] = [Math.ceil(span[0] / stride), Math.floor(span[1] / stride)];
  return [...new Set([span[0], ...Array.from({ length: last - first + 1 }, (_, index) => tidied((first + index) * stride)), span[1]])];
}

/** Where the keys can reach in so many presses. @param {NumberContent} number @param {number} value @param {number} steps */
function keyStops({ span, step, low, high }, value, steps) {
  const start = span ? span[0] + Math.round((value - span[0]) / step) * step : value;
  const stops = Array.from({ length: 2 * steps + 1 }, (_, index) => tidied(start + (index - steps) * step));
  return stops.filter((stop) => low <= stop && stop <= high);
}

/** @param {Response} response @returns {AsyncGenerator<FrameLine[]>} */
async function* batchesOf({ ok, body }) {
  if (!ok || !body) throw new Error("No frames");
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines.map((line) => JSON.parse(line));
  }
}

export class Frames {
  /** @type {Map<Stop | null, Patch>} */
  patches;
  /** @type {Set<Stop>} */
  asked = new Set();
  /** @type {Set<Promise<void>>} */
  loading = new Set();
  aborter = new AbortController();
  failedAt = -Infinity;

  /** @param {string} sweep @param {FrameLine[]} lines */
  constructor(sweep, lines = []) {
    this.sweep = sweep;
    this.patches = new Map(lines);
  }

  /** @param {Stop} value */
  at(value) {
    const [base, patch] = [this.patches.get(null), this.patches.get(value)];
    return base && patch && /** @type {Frame} */ (patched(patched(null, base), patch));
  }

  /** Fetches what a drag or the keys could need next, the nearest first. @param {NumberContent} number @param {number} value @param {() => void} onBatch */
  loadAround(number, value, onBatch) {
    /** @param {number} steps */
    const within = (steps) => [...new Set([...keyStops(number, value, steps), ...dragStops(number)])];
    if (within(STEPS_IN_HAND).every((stop) => this.asked.has(stop))) return;
    this.load(within(STEPS_AHEAD).sort((one, other) => Math.abs(one - value) - Math.abs(other - value)), onBatch);
  }

  /** @param {Stop[]} wanted @param {() => void} onBatch */
  load(wanted, onBatch) {
    const stops = wanted.filter((stop) => !this.asked.has(stop));
    if (performance.now() - this.failedAt < RETRY_MS || !stops.length) return;
    for (const stop of stops) this.asked.add(stop);
    const loaded = this.fetch(stops, onBatch).finally(() => this.loading.delete(loaded));
    this.loading.add(loaded);
  }

  /** @param {Stop[]} stops @param {() => void} onBatch */
  async fetch(stops, onBatch) {
    const address = new URL(`frames?sweep=${this.sweep}`, import.meta.url);
    for (const stop of this.patches.has(null) ? stops : ["", ...stops]) address.searchParams.append("at", String(stop));
    try {
      for await (const lines of batchesOf(await fetch(address, { signal: this.aborter.signal }))) {
        for (const [stop, patch] of lines) this.patches.set(stop, patch);
        onBatch();
      }
    } catch {
      // The connection is down, or the host does not pass on this route. Each stop then takes a round trip.
      this.failedAt = performance.now();
      for (const stop of stops) if (!this.patches.has(stop)) this.asked.delete(stop);
    }
  }
}
