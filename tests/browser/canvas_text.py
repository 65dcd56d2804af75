"""What the player writes on its canvases, which the page's own text does not show."""

#: Records each text since its canvas was last cleared, and each rectangle that clips drawing.
RECORD = """{
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect, drawImage, rect } = context;
  context.clearRect = function (...area) {
    this.canvas.texts = [];
    clearRect.apply(this, area);
  };
  context.drawImage = function (source, ...place) {
    this.canvas.texts?.push(...(source.texts ?? []));
    drawImage.call(this, source, ...place);
  };
  context.rect = function (x, y, width, height) {
    const zoom = this.getTransform().a;
    this.canvas.axes = [x, y, width, height].map((value) => value * zoom);
    rect.call(this, x, y, width, height);
  };
  context.fillText = function (words, x, y) {
    const { a, b, e } = this.getTransform();
    const [zoom, { width }] = [Math.hypot(a, b), this.measureText(words)];
    const left = e - a * width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
    const size = zoom * parseFloat(this.font.match(/[\\d.]+px/)[0]);
    if (words) this.canvas.texts?.push({ words, size, left, right: left + a * width });
    fillText.call(this, words, x, y);
  };
}"""

#: Text in the player that is under 12 px or cut off, and data plots that are too small to read.
FAULTS = """() => {
  const player = document.querySelector("[data-testid=player]"), faults = [];
  for (const canvas of player.querySelectorAll("canvas")) {
    if (!canvas.checkVisibility()) continue;
    if (!canvas.texts?.length) faults.push("a blank panel");
    for (const { words, size, left, right } of canvas.texts ?? []) {
      if (size < 11.95) faults.push(`${words}: ${size.toFixed(1)} px`);
      if (left < -1 || right > canvas.width + 1) faults.push(`${words}: cut off`);
    }
    const [, , width, height] = canvas.axes ?? [];
    if (canvas.dataset.testid === "data-plot" && (width < 140 || height < 100))
      faults.push(`a data plot of ${Math.round(width)} by ${Math.round(height)}`);
  }
  for (const node of player.querySelectorAll("*")) {
    const hasText = [...node.childNodes].some((child) => child.data?.trim());
    const size = parseFloat(getComputedStyle(node).fontSize);
    if (hasText && node.checkVisibility() && size < 11.95)
      faults.push(`${node.textContent}: ${size} px`);
  }
  return faults;
}"""
