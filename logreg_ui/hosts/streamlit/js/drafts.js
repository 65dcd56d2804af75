// Streamlit hears of a long text only when its box is left, so a reload would lose what was typed.

const PAUSE_MS = 400;

/** At each pause in the typing, press the keys that send it. */
export function sendDrafts() {
  let timer = 0;
  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement && target.closest("[class*=st-key-draft-]"))) return;
    const keys = { key: "Enter", ctrlKey: true, bubbles: true, cancelable: true };
    clearTimeout(timer);
    timer = window.setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), PAUSE_MS);
  });
}
