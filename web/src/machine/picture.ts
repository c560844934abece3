// The machine's picture, with even pixels at any size.
//
// Scaled straight to the page, some rows would be thicker than others, or missing on a phone. So it is enlarged by
// a whole number first, and the browser smooths only the rest.

import { element } from "../dom";

/** From this scale on, the unevenness cannot be seen. */
const LARGE_SCALE = 3.5;

export class Picture {
  readonly root = element("canvas", { "aria-hidden": "true" });
  private readonly source = element("canvas");
  private shownWidth = 0;

  constructor() {
    new ResizeObserver(() => {
      this.shownWidth = this.root.clientWidth * devicePixelRatio;
      this.enlarge();
    }).observe(this.root);
  }

  draw(image: ImageData): void {
    resized(this.source, image.width, image.height)?.putImageData(image, 0, 0);
    this.enlarge();
  }

  private enlarge(): void {
    const { width, height } = this.source;
    const scale = this.shownWidth / width;
    const factor = scale >= LARGE_SCALE ? 1 : Math.max(1, Math.round(scale));
    this.root.style.imageRendering = scale >= LARGE_SCALE ? "pixelated" : "auto";
    const context = resized(this.root, factor * width, factor * height);
    if (context) {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.source, 0, 0, factor * width, factor * height);
    }
  }
}

function resized(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D | null {
  if (canvas.width !== width || canvas.height !== height) {
    [canvas.width, canvas.height] = [width, height];
  }
  return canvas.getContext("2d");
}
