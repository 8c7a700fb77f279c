// A game's own page: each topic's verdicts and chart. As one element, it can show another game's frame whole.
import { viewAt } from "./chart.js";
import { element, find } from "./dom.js";
import { offerStage } from "./live.js";

/** One topic. It keeps its plot from game to game, since a new one takes twice as long to draw. */
class Section {
  html = "";
  words = element("div", { className: "rc-written" });
  chartHost = element("div");

  /** @param {string} topic */
  constructor(topic) {
    this.root = element("section", { id: `section-${topic}` }, this.words, this.chartHost);
  }

  /** @param {SectionContent} content */
  showWords({ html, chart }) {
    if (html !== this.html) this.words.innerHTML = this.html = html;
    this.root.classList.toggle("rc-uncharted", !chart);
    if (!chart) this.chartHost.replaceChildren();
  }
}

class Sections {
  root = element("div", { className: "rc-sections" });
  /** @type {Map<string, Section>} */
  byTopic = new Map();
  /** @type {SectionsContent | null} */
  frame = null;
  isCurrent = false;

  /** @param {HTMLElement} host @param {SectionsContent} served */
  constructor(host, served) {
    this.served = served;
    for (const { topic } of served.sections) this.byTopic.set(topic, new Section(topic));
    host.append(this.root);
  }

  draw() {
    const { sections } = this.frame ?? this.served;
    // Topics without a chart come last.
    const ordered = sections.toSorted((one, other) => Number(!one.chart) - Number(!other.chart));
    const placed = ordered.map((content, place) => {
      const section = /** @type {Section} */ (this.byTopic.get(content.topic));
      section.showWords(content);
      if (this.root.children[place] !== section.root) this.root.insertBefore(section.root, this.root.children[place] ?? null);
      return { host: section.chartHost, chart: content.chart };
    });
    // After all the words, since a new chart measures the page.
    for (const { host, chart } of placed) if (chart) viewAt(host, chart).show(chart);
  }

  /** Without a frame, the last one stays, and fades as any outdated result does. @param {SectionsContent | undefined} frame */
  show(frame) {
    this.isCurrent = this.root.classList.toggle("rc-live", Boolean(frame));
    if (!frame) return;
    this.frame = frame;
    // React owns the heading's text, so game.css shows this in its place.
    find(".stMain h1").dataset.question = frame.question;
    this.draw();
  }

  close() {
    document.querySelector("h1[data-question]")?.removeAttribute("data-question");
    this.root.classList.remove("rc-live");
    [this.frame, this.isCurrent] = [null, false];
    if (this.root.isConnected) this.draw();
  }
}

/** @type {Sections | undefined} */
let shown;

/** @type {Script<SectionsContent>} */
export default function showSections(host, content) {
  if (shown?.root.parentElement !== host) {
    shown = new Sections(host, content);
    offerStage(host, shown);
  }
  shown.served = content;
  if (!shown.frame) shown.draw();
}
