// Plays the machine's samples as they come.

const SAMPLE_RATE = 48_000;
/** How far ahead of the speaker the sound is queued, in seconds: at first, and at most. */
const LEAD = 0.06;
const MOST_LEAD = 0.25;

let context: AudioContext | undefined;
let queuedUntil = 0;

// A browser allows sound only after a key or a tap.
for (const type of ["keydown", "pointerup"]) {
  const wake = () => {
    // Firefox refuses where there is no sound device.
    void (context ??= new AudioContext({ sampleRate: SAMPLE_RATE })).resume().catch(() => undefined);
  };
  addEventListener(type, wake, { capture: true });
}

export function canPlay(): boolean {
  return context?.state === "running";
}

export function play(samples: Float32Array): void {
  // The speaker's clock drifts from the page's. Samples that would come too late are dropped.
  if (!context || samples.length === 0 || queuedUntil > context.currentTime + MOST_LEAD) {
    return;
  }
  if (queuedUntil < context.currentTime) {
    queuedUntil = Math.round((context.currentTime + LEAD) * SAMPLE_RATE) / SAMPLE_RATE;
  }
  const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(queuedUntil);
  queuedUntil += buffer.duration;
}
