// The programs to start from.

import hanoi from "../../../programs/hanoi/hanoi.bas";
import bounce from "../../examples/bounce.bas";
import bounceTests from "../../examples/bounce.zxt";
import guess from "../../examples/guess.bas";
import guessTests from "../../examples/guess.zxt";
import pattern from "../../examples/pattern.bas";
import patternTests from "../../examples/pattern.zxt";
import tune from "../../examples/tune.bas";
import tuneTests from "../../examples/tune.zxt";
import type { Program } from "../storage/drafts";

/** The first is what a newcomer sees. */
export const EXAMPLES: (Partial<Program> & Pick<Program, "name">)[] = [
  { name: "Guess the number", text: guess, tests: guessTests },
  { name: "String art", text: pattern, tests: patternTests },
  { name: "A tune", text: tune, tests: tuneTests },
  { name: "Bouncing block for the ZX81", text: bounce, tests: bounceTests },
  { name: "Towers of Hanoi for the ZX81", text: hanoi, tests: 'type "3Y"\nwait "SOLVED"\nexpect NN = 7\n' },
];
