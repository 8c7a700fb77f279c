// What Python and the scripts send each other, as JSON. `run_script` in ui/host/scripts.py carries both directions.

/** Hands a message to the `on_message` of the `run_script` call, and reruns the page. */
type Send<Message> = (message: Message) => void;

/** A script's default export. It is called again, with the same `host` element, when its content changes. */
type Script<Content, Message = never> = (host: HTMLElement, content: Content, send: Send<Message>) => void;

/** loader.js: which script to call, and with what. */
interface Envelope {
  script: string;
  content: unknown;
}

/** page.js, from ui/kit/view.py: the view that the address bar should show, and the campaign's changes. */
interface PageContent {
  storage: StorageWrites;
  page: string;
  query: string;
}

/** chart.js, from `Chart.content` in ui/kit/charts.py. A colour in `data` or `layout` is "@" and a palette name. */
interface ChartContent {
  /** For the files that it is saved as. */
  name: string;
  title: string;
  source: string;
  /** The address of its entry on Sources. */
  sourceLink: string;
  legend: LegendKey[];
  data: Trace[];
  layout: ChartLayout;
  /** They look like the traces that have `moves`, and are quicker to redraw. */
  movingShapes: Plotly.Attributes[];
}

interface LegendKey {
  name: string;
  colour: string;
  shape: "line" | "box" | "dot" | "disc" | "diamond";
  /** The curve's value at the mark, or "". */
  reading: string;
  tag: string;
  width?: number;
  dash?: string;
}

/** Of Plotly's attributes, this and the next two name those that our scripts read. */
interface Trace extends Plotly.Attributes {
  name: string;
  x: (number | string | null)[];
  hovertext?: string[];
  moves?: boolean;
  tag?: string;
}

interface ChartAxis extends Plotly.Attributes {
  title: { text: string };
}

interface ChartLayout extends Plotly.Attributes {
  height: number;
  xaxis: ChartAxis;
  yaxis: ChartAxis;
  shapes: Plotly.Attributes[];
  annotations: Plotly.Attributes[];
}

/** side-view.js, from ui/missiles/drawing.py. */
interface SideViewContent extends ChartContent {
  layout: ChartLayout & {
    xaxis: { range: [number, number] };
    yaxis: { range: [number, number] };
    margin: { l: number; r: number; t: number; b: number };
  };
  scrub: ScrubFrames | null;
}

/** An arc and a caption for each position of the angle slider. */
interface ScrubFrames {
  start: number;
  paths: [x: number[], y: number[]][];
  texts: string[];
}

/** outbox.js, from `run_input` in ui/host/widgets.py: the last input that Python had from a control. */
interface Receipt {
  /** A checksum of the setting's value. */
  holds: number;
  key: string;
  id: string;
  /** Why it was refused, or "". */
  fault: string;
  /** Changes when input for the control as it was would be misread. */
  meaning: string;
}

interface Posted<Value> {
  id: string;
  meaning: string;
  /** For input from before a reload: the receipt's checksum when it was entered. Python drops it if that has changed. */
  holds?: number;
  value: Value;
}

/** box.js, from `Text` in ui/kit/choices.py. It posts its text. */
interface BoxContent {
  receipt: Receipt;
  label: string;
  help: string | null;
  placeholder: string | null;
  lines: number;
  /** Whether an empty box counts only once it is left. */
  blankWaits?: boolean;
  text: string;
  /** What the text stands for, in a box that has frames. */
  value?: Stop | null;
}

type Option = [id: string, label: string, labelWhenChosen: string];

/** picker.js, from `Choice` in ui/kit/choices.py. It posts an option's id. */
interface PickerContent extends BoxContent {
  value: string;
  options: Option[];
}

/** slider.js, from ui/kit/numbers.py. It posts its box's text. */
interface NumberContent extends BoxContent {
  value: number | null;
  unit: string;
  low: number;
  high: number;
  step: number;
  /** The slider's ends, if it has one, and the distance between a drag's stops. */
  span?: [start: number, end: number];
  stride?: number;
}

/** A value that can have a frame: a number, or an option's id. */
type Stop = number | string;

/** The detail of a box's "rc-moved" event, which live.js cancels if it shows that value's frame. */
interface ValueMoved {
  key: string;
  /** NaN if a number's box holds no plain number. */
  value: Stop;
}

/** The detail of picker.js's "rc-options" event: those that may be chosen next, the likeliest first. */
interface OptionsInView {
  key: string;
  values: string[];
}

/** live.js, from ui/kit/frames.py: each control that has frames, by its box's key. */
type LiveContent = Record<string, { sweep: string; value: Stop }>;

interface Frame {
  /** HTML, from `Answer.html`. */
  answer: string;
  chart: ChartContent | null;
}

/** sections.js, from ui/game/sections.py. It is that page's frame too. */
interface SectionsContent {
  question: string;
  sections: SectionContent[];
}

interface SectionContent {
  topic: string;
  html: string;
  chart: ChartContent | null;
}

/** A replacement, or the parts that have changed. */
type Patch = [unknown] | { [key: string]: Patch };

/** frames.js, from ui/host/sweeps.py. The line without a stop has the frame that the others are changes to. */
type FrameLine = [stop: Stop | null, patch: Patch];

/** fields.js, from ui/kit/rows.py. */
interface FieldsContent {
  receipt: Receipt;
  /** A counter that rises whenever `rows` should replace what is in the fields. */
  opening: number;
  /** The suffix of the table's CSS class. */
  look: string;
  columns: FieldsColumn[];
  /** The rows' headings, if the rows are fixed. */
  names: string[] | null;
  rows: string[][];
  most: number;
}

interface FieldsColumn {
  label: string;
  help: string | null;
  hidden: boolean;
  /** With these the field is a <select>. */
  options?: [id: string, label: string][];
  /** Otherwise it is an <input>, with these properties. */
  field?: { placeholder?: string; inputMode?: string };
  number?: true;
}

type Paste = [text: string, row: number, column: number];
type FieldsMessage = [columnLabels: string[], rows: string[][], pastes: Paste[]];

/** scenes.js, to ui/screen/scenes.py. */
type ScenePress = [action: string, scene: string];

/** tabs.js, from ui/kit/choices.py. */
interface TabsContent {
  receipt: Receipt;
  labels: [id: TabId, label: string][];
  open: TabId;
}

type TabId = string;

/** share.js, from ui/kit/share.py. */
interface ShareContent {
  link: string;
  /** An image's data URL, unless the link is too long for a QR code. */
  qr: string | null;
  /** In plain words, and as a chat message that ends in the link. Null on a page with no answer. */
  answer: { lines: string[]; message: string } | null;
  /** HTML to add to the view's file. */
  appendix: string;
}

/** print.js, from pages/screen.py. */
interface PrintContent {
  label: string;
}

/** your-row.js, from ui/kit/tables.py. Rows are counted in Python's order, however the reader has sorted them. */
interface RowContent {
  row: number;
  column: number | null;
  /** The option of a picker that each row stands for, if any does. */
  picks: string[];
}

/** house.js, from ui/house/editor.py: when the editor was opened. Each new value scrolls to it once. */
type OpenedAt = number;
