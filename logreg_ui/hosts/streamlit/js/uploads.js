// A file that was chosen while the connection was dead is chosen again once it is back.

/** Gives the function that does so. A box whose file arrived has been replaced by then. */
export function rememberUploads() {
  /** @type {{box: HTMLInputElement, file: File} | undefined} */
  let chosen;
  /** @param {Event} event */
  function note({ target }) {
    if (target instanceof HTMLInputElement && target.files?.length)
      chosen = { box: target, file: target.files[0] };
  }
  addEventListener("change", note, true);
  return () => {
    if (!chosen?.box.isConnected) return;
    const carrier = new DataTransfer();
    carrier.items.add(chosen.file);
    chosen.box.files = carrier.files;
    chosen.box.dispatchEvent(new Event("change", { bubbles: true }));
  };
}
