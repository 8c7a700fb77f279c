// What every page needs in the browser.
import "./decimal-comma.js";
import "./tables.js";

export { default } from "./address.js";

// Streamlit's menu sits outside the part that scrolls, and would float over the page.
document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target.matches?.(".stMain")) document.querySelector(".stAppHeader").style.translate = `0 ${-target.scrollTop}px`;
  },
  true,
);

// A tap on another page ends the typing in the same instant. The link waits, or it would overtake what was typed.
const SENDING_MS = 150;
let typedAt = -Infinity;
document.addEventListener("change", () => (typedAt = performance.now()), true);
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.(".stPageLink a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || performance.now() - typedAt > SENDING_MS) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), SENDING_MS);
  },
  true,
);
