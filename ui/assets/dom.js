// Small helpers for the other scripts. Text is only ever added as text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function save(name, address) {
  element("a", { download: name, href: address }).click();
}

export function saveText(name, text, type) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  save(name, address);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

// The plain text of a string that was escaped for Plotly.
export function unescaped(text) {
  return String(text ?? "").replaceAll("<br>", " ").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

export function escaped(text) {
  return element("p", {}, text).innerHTML;
}

// A hidden tab paints nothing, hence the timer.
export const afterPaint = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200);
  });
