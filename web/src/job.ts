// One long job at a time, in a worker, with its progress bar and a button that stops it.

import { button, element } from "./dom";
import type { Reply, Request } from "./job-messages";

export class Job {
  private readonly bar: HTMLProgressElement;
  readonly root: HTMLElement;
  private worker: Worker | undefined;
  private onReply: (reply: Reply) => void = () => undefined;

  constructor(label: string) {
    this.bar = element("progress", { "aria-label": label });
    const stop = button("Stop", () => this.receive({ kind: "error", message: "Stopped before the end." }));
    this.root = element("div", { class: "row job", hidden: true }, this.bar, stop);
  }

  /** Any job that is running is dropped. */
  start(request: Request, onReply: (reply: Reply) => void): void {
    this.cancel();
    this.onReply = onReply;
    this.worker = new Worker("worker.js", { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = () =>
      this.receive({ kind: "error", message: "The browser could not start the job." });
    this.worker.postMessage(request);
    this.bar.removeAttribute("value");
    this.root.hidden = false;
  }

  cancel(): void {
    if (this.worker) {
      this.worker.onmessage = null;
      this.worker.terminate();
    }
    this.root.hidden = true;
  }

  private receive(reply: Reply): void {
    if (reply.kind === "progress") {
      this.bar.value = reply.done / Math.max(reply.total, 1);
    } else {
      this.cancel();
    }
    this.onReply(reply);
  }
}
