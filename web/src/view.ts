import type { NamedBytes } from "./files";

/** Play, Write or Learn. */
export interface View {
  root: HTMLElement;
  /** `argument` is what follows the view's name in the address. */
  show(argument: string): void | Promise<void>;
  hide(): void;
  /** For files that are dropped on the page. */
  open(files: NamedBytes[]): void | Promise<void>;
}
