// The machines' block graphics: drawn, since most fonts lack the ZX81's greys, and offered in a picker.

import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import { graphics } from "../../generated/tools/core";
import { button, element } from "../dom";

const QUARTERS = ["top left", "top right", "bottom left", "bottom right"];
/** Each quarter is `#` for ink, `:` for grey or a space for paper. */
const SHAPES: Record<string, string> = {
  "▘": "#   ", "▝": " #  ", "▀": "##  ", "▖": "  # ", "▌": "# # ", "▞": " ## ", "▛": "### ",
  "▗": "   #", "▚": "#  #", "▐": " # #", "▜": "## #", "▄": "  ##", "▙": "# ##", "▟": " ###", "█": "####",
  "▒": "::::", "🮏": "  ::", "🮎": "::  ", "🮐": ";;;;", "🮑": "::##", "🮒": "##::",
}; // prettier-ignore
const FILLS: Record<string, string> = { "#": "ink", ":": "grey", ";": "inverse grey" };

function describe(shape: string): string {
  const parts = QUARTERS.flatMap((quarter, at) => {
    const fill = FILLS[shape.charAt(at)];
    return fill ? [`${fill} ${quarter}`] : [];
  });
  return `Block: ${parts.join(", ")}`;
}

function drawn(shape: string): HTMLElement {
  const quarters = QUARTERS.map((_, at) => element("i", { class: FILLS[shape.charAt(at)] }));
  return element("span", { class: "block", role: "img", "aria-label": describe(shape) }, ...quarters);
}

class Block extends WidgetType {
  constructor(private readonly shape: string) {
    super();
  }

  override eq(other: Block): boolean {
    return other.shape === this.shape;
  }

  toDOM(): HTMLElement {
    return drawn(this.shape);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

export function decorating(decorator: MatchDecorator): Extension {
  return ViewPlugin.define(
    (view) => ({
      decorations: decorator.createDeco(view),
      update(update: ViewUpdate) {
        this.decorations = decorator.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

export const drawnGraphics = decorating(
  new MatchDecorator({
    regexp: /[🮏🮎🮐🮑🮒]/gu,
    decoration: ([character]) => Decoration.replace({ widget: new Block(SHAPES[character] ?? "") }),
  }),
);

/** A button for each graphic of the machine. */
export function graphicButtons(machine: string, insert: (character: string) => void): HTMLElement[] {
  return Array.from(graphics(machine), (character) => {
    const shape = SHAPES[character];
    const letter = character.normalize("NFKC");
    const label = shape ? describe(shape) : `User-defined graphic ${letter}`;
    return button(shape ? drawn(shape) : letter, () => insert(character), {
      "aria-label": label,
      title: label,
      class: shape ? undefined : "user-graphic",
    });
  });
}
