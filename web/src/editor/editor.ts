// The code editor, which listings and scripts share.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, drawSelection, EditorView, keymap } from "@codemirror/view";
import { element } from "../dom";
import { complain } from "../notices";
import { MOST_TEXT } from "../tools";

const setReportedLine = StateEffect.define<number | undefined>();

/** The line at which BASIC has stopped with an error, until the text changes. */
const reportedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, { docChanged, effects, state }) {
    const effect = effects.find<StateEffect<number | undefined>>((one) => one.is(setReportedLine));
    const line = effect?.value;
    if (line !== undefined && line <= state.doc.lines) {
      return Decoration.set(Decoration.line({ class: "reported" }).range(state.doc.line(line).from));
    }
    return docChanged || effect ? Decoration.none : marked;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const lengthLimit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length > MOST_TEXT) {
    complain("That is too much for the editor, which takes 1 MiB of text.");
  }
  return newDoc.length <= MOST_TEXT;
});

export class Editor {
  readonly root = element("div", { class: "editor" });
  readonly view = new EditorView({ parent: this.root });
  private readonly extensions: Extension;

  /** `onChange` hears of each change that the user makes. Ctrl+Enter calls `onRun`. */
  constructor(label: string, language: Extension, onChange: (text: string) => void, onRun: () => void) {
    const run = () => {
      onRun();
      return true;
    };
    this.extensions = [
      language,
      history(),
      drawSelection(),
      // Enter at the end of a name must start a line, not take a longer name.
      autocompletion({ selectOnOpen: false, icons: false }),
      lintGutter(),
      reportedLine,
      lengthLimit,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(this.text)),
    ];
    this.load("");
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, so that Undo cannot bring another program's text into this one. */
  load(text: string): void {
    const anchor = Math.min(this.view.state.selection.main.head, text.replaceAll("\r\n", "\n").length);
    this.view.setState(EditorState.create({ doc: text, selection: { anchor }, extensions: this.extensions }));
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** `line` counts the lines of the text from 1. */
  markReport(line: number | undefined): void {
    const { doc } = this.view.state;
    const shown =
      line !== undefined && line <= doc.lines ? [EditorView.scrollIntoView(doc.line(line).from)] : [];
    this.view.dispatch({ effects: [setReportedLine.of(line), ...shown] });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({
      selection: { anchor: doc.line(Math.min(line, doc.lines)).from },
      scrollIntoView: true,
    });
    this.view.focus();
  }
}
