// Colours, mistakes and completions for a script of tests.

import type { CompletionContext } from "@codemirror/autocomplete";
import { linter } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, MatchDecorator } from "@codemirror/view";
import { analyseScript, stepNames } from "../../generated/tools/core";
import { decorating, drawnGraphics } from "./graphics";
import { diagnostic } from "./listing-language";

const KINDS = ["text", "comment", "statement", "label", "number"];
/** A group for each of the kinds. It only colours: the steps are parsed in Rust. */
const TOKENS = /("(?:[^"\\]|\\.)*"?)|(#.*)|((?<=^\s*|;\s*)[a-z]+)|(\{\w+\$?\})|\b(\d[\d.]*)/gi;

function autocomplete(context: CompletionContext) {
  const word = context.matchBefore(/(?<=^\s*|;\s*)[a-z]+/i);
  return word && { from: word.from, options: stepNames().map((label) => ({ label })) };
}

export function scriptLanguage(): Extension {
  const marks = KINDS.map((kind) => Decoration.mark({ class: `token-${kind}` }));
  const decoration = (match: RegExpExecArray) => marks[match.slice(1).findIndex(Boolean)] ?? null;
  const languageData = [{ autocomplete, commentTokens: { line: "#" } }];
  return [
    decorating(new MatchDecorator({ regexp: TOKENS, decoration })),
    linter(({ state }) => analyseScript(state.doc.toString()).map(diagnostic)),
    EditorState.languageData.of(() => languageData),
    drawnGraphics,
  ];
}
