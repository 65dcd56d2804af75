// All that the scripts know of Streamlit's own markup, which is not a public interface. See markup.css.

const OPEN_SIDEBAR = "[data-testid=stSidebar]:not([aria-expanded=false], [data-collapsed=true])";
const CONNECTION_STATE = "data-test-connection-state";

/** @param {Element | null | undefined} button */
const click = (button) => button instanceof HTMLElement && button.click();

export function openSidebar() {
  click(document.querySelector("[data-testid=stExpandSidebarButton]"));
}

export function closeSidebar() {
  click(document.querySelector(`${OPEN_SIDEBAR} [data-testid=stSidebarHeader] button`));
}

/** Streamlit does not rerun an idle page when it reconnects. @param {(connected: boolean) => void} onChange */
export function watchConnection(onChange) {
  const app = document.querySelector(`[${CONNECTION_STATE}]`) ?? document.body;
  const dialogs = new MutationObserver(dismissConnectionError);
  let connected = true;
  new MutationObserver(() => {
    if (connected === (app.getAttribute(CONNECTION_STATE) === "CONNECTED")) return;
    onChange((connected = !connected));
    if (connected) dialogs.disconnect();
    else dialogs.observe(document.body, { childList: true, subtree: true });
  }).observe(app, { attributeFilter: [CONNECTION_STATE] });
}

/** Streamlit's dialog about a lost server would block a picture that still works. */
function dismissConnectionError() {
  for (const dialog of document.querySelectorAll("[role=dialog]:not(dialog)"))
    if (dialog.textContent?.includes("Connection error")) click(dialog.querySelector("[aria-label=Close]"));
}
