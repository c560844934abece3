// A position of the puzzle, as a picture.

import { element } from "../dom";

/** `name` is that of a case of the assignment, such as `n=3 p()=2 1 1`: the peg of each disc, from the smallest. */
export function positionPicture(name: string): HTMLElement | undefined {
  const pegs = /p\(\)=([123](?: [123])*)/.exec(name)?.[1]?.split(" ").map(Number);
  if (!pegs) {
    return undefined;
  }
  const stacks = [1, 2, 3].map((peg) => pegs.flatMap((on, index) => (on === peg ? [index + 1] : [])));
  const words = stacks.map(
    (discs, index) => `Peg ${index + 1}: ${discs.length > 0 ? `disc ${discs.join(", ")}` : "empty"}`,
  );
  const disc = (size: number) => {
    const drawn = element("span", { class: `disc colour-${size % 5}` }, String(size));
    drawn.style.width = `${22 + (74 * size) / Math.max(pegs.length, 3)}%`;
    return drawn;
  };
  const peg = (discs: number[], index: number) =>
    element(
      "div",
      {},
      element("div", { class: "stack" }, ...discs.map(disc)),
      element("span", {}, `peg ${index + 1}`),
    );
  const picture = element(
    "div",
    { class: "position", role: "img", "aria-label": words.join(". ") },
    ...stacks.map(peg),
  );
  picture.style.setProperty("--discs", String(Math.max(pegs.length, 3)));
  return picture;
}
