// Building the page. A string that is given as a child is always text, never markup.

type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      made.setAttribute(name, value === true ? "" : String(value));
    }
  }
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

export function button(
  label: Child,
  action: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** `choices` has a label for each value. */
export function select(
  choices: Record<string, string>,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const options = Object.entries(choices).map(([value, label]) => element("option", { value }, label));
  const made = element("select", {}, ...options);
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return element("label", { class: "field" }, element("span", {}, label), control);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return element("section", { class: "card" }, element("h2", {}, title), ...children);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { class: "row" }, ...children);
}

/** Leaves equal text alone, so that a screen reader keeps its place and a selection stays. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

export function picture(png: Uint8Array, alt: string): HTMLImageElement {
  const src = URL.createObjectURL(new Blob([png.slice()], { type: "image/png" }));
  const image = element("img", { src, alt, class: "picture" });
  image.addEventListener("load", () => URL.revokeObjectURL(src));
  return image;
}

/** A card that shows only its title until it is opened. */
export function foldedCard(title: string, ...children: Child[]): HTMLDetailsElement {
  const summary = element("summary", {}, element("h2", {}, title));
  return element("details", { class: "card" }, summary, element("div", { class: "folded" }, ...children));
}

export function checkbox(label: string, onChange: (isOn: boolean) => void): [HTMLElement, HTMLInputElement] {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => onChange(box.checked));
  return [element("label", { class: "inline" }, box, label), box];
}
