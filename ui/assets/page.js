// What every page needs in the browser.
import showAddress from "./address.js";
import { find } from "./dom.js";
import "./fragment.js";
import "./navigation.js";
import { activity, isIdle } from "./outbox.js";
import "./presses.js";
import { isCampaignKnown, store } from "./storage.js";
import "./tables.js";
import "./theme.js";
import { restoreUnsent } from "./unsent.js";

/** Once the page is drawn with the visitor's campaign, a link's offers can be shown and unsent input entered again. */
function followCampaign() {
  if (!isCampaignKnown || !isIdle()) return;
  document.documentElement.classList.toggle("rc-campaign-known", true);
  restoreUnsent();
}
activity.addEventListener("change", followCampaign);

/** @type {Script<PageContent>} */
export default function saveInBrowser(host, content, send) {
  store(content.storage);
  showAddress(host, content, send);
  followCampaign();
}

// Streamlit's menu sits outside the part that scrolls, and would float over the page.
document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target instanceof Element && target.matches(".stMain")) find(".stAppHeader").style.translate = `0 ${-target.scrollTop}px`;
  },
  true,
);
