// What passes between the page and the worker that runs tests and marks.

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export type Request =
  | { job: "test"; files: NamedBytes[]; script: string; program: string; machine: string; update: boolean }
  | { job: "mark"; assignment: string; submission: NamedBytes };

export interface TestOutcome {
  name: string;
  failure: string | undefined;
  output: string;
  picture: Uint8Array | undefined;
}

export type Reply =
  | { kind: "progress"; done: number; total: number; tests: TestOutcome[] }
  | { kind: "tested"; written: NamedBytes[] }
  | { kind: "marked"; total: number; failedCase: string | undefined; reason: string | undefined }
  | { kind: "error"; message: string };
