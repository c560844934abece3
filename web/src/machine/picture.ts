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
/** How dark the middle of the gap between two lines is, out of 255. */
const LINE_GAP = 90;
/** In pixels. A wider canvas is slow to draw. */
const WIDEST_TELEVISION = 2000;

export class Picture {
  readonly root = element("canvas", { "aria-hidden": "true" });
  private readonly source = element("canvas");
  /** One column of the shadows between a television's lines, and the number of lines that it has. */
  private readonly gaps = { column: element("canvas"), lines: 0 };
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
    const [scale, { television }] = [this.shownWidth / width, settings];
    const isPixelated = scale >= LARGE_SCALE && !television;
    const factor = isPixelated ? 1 : Math.max(1, Math.round(scale));
    // A television's lines are drawn at the size shown, since scaling them would give bands.
    const across = television
      ? Math.round(Math.min(this.shownWidth || width, WIDEST_TELEVISION))
      : factor * width;
    const down = television ? Math.round(across / this.shape) : factor * height;
    this.root.style.imageRendering = isPixelated ? "pixelated" : "auto";
    this.root.classList.toggle("television", television);
    const context = resized(this.root, across, down);
    if (context) {
      context.imageSmoothingEnabled = television;
      context.drawImage(this.source, left, top, width, height, 0, 0, across, down);
      if (television) {
        context.drawImage(this.lineGaps(height, down), 0, 0, across, down);
      }
    }
  }

  /** They fade out where a line has too few rows to show them. */
  private lineGaps(lines: number, rows: number): HTMLCanvasElement {
    const { column } = this.gaps;
    if (column.height !== rows || this.gaps.lines !== lines) {
      const shadows = new ImageData(1, rows);
      const depth = LINE_GAP * Math.min(1, Math.max(0, 2 * (rows / lines - 1.9)));
      for (let row = 0; row < rows; row++) {
        shadows.data[4 * row + 3] = (depth * (1 + Math.cos((2 * Math.PI * (row + 0.5) * lines) / rows))) / 2;
      }
      resized(column, 1, rows)?.putImageData(shadows, 0, 0);
      this.gaps.lines = lines;
    }
    return column;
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
