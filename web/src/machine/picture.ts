// The machine's picture, with even pixels at any size.
//
// Scaled straight to the page, some rows would be thicker than others, or missing on a phone. So it is enlarged by
// a whole number first, and the browser smooths only the rest.

import { element } from "../dom";
import { settings, settingsEvents } from "../storage/settings";

/** From this scale on, the unevenness cannot be seen. */
const LARGE_SCALE = 3.5;
/** In square pixels. A picture may have twice as many across, which are half as wide. */
const WHOLE_WIDTH = 352;
const SCREEN = { width: 256, height: 192 };
/** The most that is shown on each side. */
const BORDERS: Record<string, number> = { thin: 16, none: 0 };
const LINE_GAP = "rgb(0 0 0 / 35%)";

export class Picture {
  readonly root = element("canvas", { "aria-hidden": "true" });
  private readonly source = element("canvas");
  private shownWidth = 0;
  private shape = 0;

  /** `onShape` is given the width over the height of what is shown, when that changes. */
  constructor(private readonly onShape: (shape: number) => void) {
    new ResizeObserver(() => {
      this.shownWidth = this.root.clientWidth * devicePixelRatio;
      this.enlarge();
    }).observe(this.root);
    settingsEvents.addEventListener("change", () => this.enlarge());
  }

  draw(image: ImageData): void {
    resized(this.source, image.width, image.height)?.putImageData(image, 0, 0);
    this.enlarge();
  }

  private enlarge(): void {
    if (this.source.width < WHOLE_WIDTH) {
      return;
    }
    const { left, top, width, height } = this.visiblePart();
    const scale = this.shownWidth / width;
    const isPixelated = scale >= LARGE_SCALE && !settings.television;
    const factor = isPixelated ? 1 : Math.min(4, Math.max(settings.television ? 2 : 1, Math.round(scale)));
    this.root.style.imageRendering = isPixelated ? "pixelated" : "auto";
    this.root.classList.toggle("television", settings.television);
    const context = resized(this.root, factor * width, factor * height);
    if (context) {
      context.imageSmoothingEnabled = settings.television;
      context.drawImage(this.source, left, top, width, height, 0, 0, factor * width, factor * height);
      context.fillStyle = LINE_GAP;
      for (let line = 1; settings.television && line <= height; line++) {
        context.fillRect(0, line * factor - 1, factor * width, 1);
      }
    }
  }

  /** The screen and the border that is wanted, in the pixels of the source. */
  private visiblePart(): { left: number; top: number; width: number; height: number } {
    const border = BORDERS[settings.border] ?? Infinity;
    const across = Math.min(WHOLE_WIDTH, SCREEN.width + 2 * border);
    const height = Math.min(this.source.height, SCREEN.height + 2 * border);
    if (across / height !== this.shape) {
      this.shape = across / height;
      this.onShape(this.shape);
    }
    const width = (across * this.source.width) / WHOLE_WIDTH;
    return { left: (this.source.width - width) / 2, top: (this.source.height - height) / 2, width, height };
  }
}

function resized(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D | null {
  if (canvas.width !== width || canvas.height !== height) {
    [canvas.width, canvas.height] = [width, height];
  }
  return canvas.getContext("2d");
}
