// Runs before Streamlit does. ui/routes.py puts it in each page's HTML.

// Streamlit reports each run to the page that embeds it. With none, it would hear itself, and check every report's origin.
addEventListener("message", (event) => {
  if (window.parent === window && event.source === window && event.data?.stCommVersion) event.stopImmediatePropagation();
});

// Plotly starts while the server runs the page. Any sooner, it would hold up the connection.
new MutationObserver((_, watcher) => {
  if (!document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  watcher.disconnect();
  if (document.querySelector('link[href$="assets/chart.js"]')) import("./assets/chart.js");
}).observe(document, { subtree: true, attributeFilter: ["data-test-connection-state"] });
