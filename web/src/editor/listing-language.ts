// Colours, mistakes and completions for a listing. The tokenizer that runs it gives them all.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { analyseListing, keywords, type Remark, tokenKinds } from "../../generated/tools/core";
import { drawnGraphics } from "./graphics";

/** In characters. A longer listing is analysed only once the typing has paused. */
const LONGEST_AT_ONCE = 20_000;
const PAUSE_MILLISECONDS = 350;
const MOST_REMARKS = 200;

/** The text is as it was, but is to be analysed again, as for another machine. */
export const analyseAgain = StateEffect.define();

interface Analysis {
  machine: string;
  isGuessed: boolean;
  colours: DecorationSet;
  diagnostics: Diagnostic[];
  /** Its variables and labels. */
  names: Set<string>;
  isStale: boolean;
}

export function diagnostic(remark: Remark): Diagnostic {
  const { from, to, message, severity } = remark;
  remark.free();
  return { from, to, message, severity: severity as Diagnostic["severity"] };
}

function analyse(text: string, chosenMachine: string): Analysis {
  const found = analyseListing(text, chosenMachine || undefined);
  const { machine, tokens, remarks } = found;
  found.free();
  const kinds = tokenKinds().map((kind) => ({ kind, mark: Decoration.mark({ class: `token-${kind}` }) }));
  const [marks, names] = [[], new Set<string>()] as [ReturnType<Decoration["range"]>[], Set<string>];
  for (let at = 0; at < tokens.length; at += 3) {
    const [from = 0, to = 0, index = 0] = tokens.subarray(at, at + 3);
    const { kind, mark } = kinds[index] ?? {};
    if (mark && from < to) {
      marks.push(mark.range(from, to));
    }
    if (kind === "variable" || kind === "label") {
      names.add(text.slice(from, to).replace(/:$/, ""));
    }
  }
  // An empty listing has no mistake yet.
  const diagnostics = remarks.map(diagnostic).slice(0, text.trim() ? MOST_REMARKS : 0);
  const isGuessed = !chosenMachine && !/^\s*#!\s*machine/im.test(text);
  return { machine, isGuessed, colours: Decoration.set(marks, true), diagnostics, names, isStale: false };
}

function complete(
  context: CompletionContext,
  { machine, isGuessed, colours, names }: Analysis,
): CompletionResult | null {
  const word = context.matchBefore(/@\w*|(?:(?:go|def|on) )?[a-z][a-z0-9]*\$?/i);
  const inProse: boolean[] = [];
  colours.between(context.pos - 1, context.pos - 1, (_from, _to, { spec }) => {
    inProse.push(/text|comment|directive/.test((spec as { class: string }).class));
  });
  if ((!word && !context.explicit) || inProse.at(-1)) {
    return null;
  }
  // Half a word can sway the guess of the machine: `10 rando` is `RAND O` on a ZX81.
  const all = [...(isGuessed ? keywords("spectrum48") : []), ...keywords(machine)];
  const details = new Map(all.flatMap((label, at) => (at % 2 === 0 ? [[label, all[at + 1]] as const] : [])));
  const options: Completion[] = [...details].map(([label, detail]) => ({ label, detail }));
  options.push(...[...names].filter((name) => name !== word?.text).map((label) => ({ label, boost: 1 })));
  return { from: word?.from ?? context.pos, options };
}

/** `chosenMachine` gives an empty name where the listing decides. `onMachine` hears which that is. */
export function listingLanguage(
  chosenMachine: () => string,
  onMachine: (machine: string) => void,
): Extension {
  const analysis = StateField.define<Analysis>({
    create: ({ doc }) => analyse(doc.toString(), chosenMachine()),
    update(last, { changes, docChanged, effects, newDoc }) {
      if (
        effects.some((effect) => effect.is(analyseAgain)) ||
        (docChanged && newDoc.length <= LONGEST_AT_ONCE)
      ) {
        return analyse(newDoc.toString(), chosenMachine());
      }
      return docChanged ? { ...last, colours: last.colours.map(changes), isStale: true } : last;
    },
    provide: (field) => EditorView.decorations.from(field, ({ colours }) => colours),
  });
  const lint = (view: EditorView) => {
    if (view.state.field(analysis).isStale) {
      view.dispatch({ effects: analyseAgain.of(null) });
    }
    onMachine(view.state.field(analysis).machine);
    return view.state.field(analysis).diagnostics;
  };
  const autocomplete = (context: CompletionContext) => complete(context, context.state.field(analysis));
  const languageData = [{ autocomplete, commentTokens: { line: "#" } }];
  return [
    analysis,
    linter(lint, {
      delay: PAUSE_MILLISECONDS,
      needsRefresh: ({ startState, state }) => startState.field(analysis) !== state.field(analysis),
    }),
    EditorState.languageData.of(() => languageData),
    drawnGraphics,
  ];
}
