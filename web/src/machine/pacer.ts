// Runs a machine at its true speed, or as fast as it can, in slices short enough to keep the page alive.

import type { Player } from "../../generated/player/core";
import { canPlay, play } from "./sound";

/** In milliseconds. After a longer gap, as in a hidden tab, the lost time is not made up. */
const MOST_OWED = 200;
const LONGEST_SLICE = 12;
/** How often a picture is drawn in haste. */
const HASTY_PICTURE_INTERVAL = 50;
/** The frame in which drawing starts is partly undrawn, and a ZX81's picture straddles two. */
const FRAMES_FOR_PICTURE = 3;

export class Pacer {
  isTurbo = false;
  isMuted = false;
  /** How many have been run. */
  frames = 0;

  private player: Player | undefined;
  private request = 0;
  private lastTime = 0;
  private owed = 0;
  private drawnAt = 0;
  private isHurrying = false;
  /** A message comes at once, where a timer would wait some milliseconds. */
  private readonly slices = new MessageChannel();

  /** `onPicture` is called for each of the browser's frames. */
  constructor(
    private readonly onPicture: (player: Player, time: number) => void,
    private readonly onCrash: (problem: unknown) => void,
  ) {
    this.slices.port1.onmessage = () => this.guarded((player) => this.hurry(player));
  }

  /** With no player, it stops. */
  run(player: Player | undefined): void {
    cancelAnimationFrame(this.request);
    [this.player, this.lastTime, this.owed] = [player, performance.now(), 0];
    if (player) {
      this.awaitPicture();
    }
  }

  private guarded(work: (player: Player) => void): void {
    this.isHurrying &&= this.player !== undefined;
    try {
      if (this.player) {
        work(this.player);
      }
    } catch (problem) {
      this.run(undefined);
      this.onCrash(problem);
    }
  }

  private awaitPicture(): void {
    this.request = requestAnimationFrame((time) => {
      this.awaitPicture();
      this.guarded((player) => {
        this.keepTime(player, time);
        this.onPicture(player, time);
      });
    });
  }

  private keepTime(player: Player, time: number): void {
    this.owed = this.isHurrying ? 0 : Math.min(this.owed + Math.max(0, time - this.lastTime), MOST_OWED);
    this.lastTime = time;
    for (const length = player.frameMilliseconds; this.owed >= length; this.owed -= length) {
      player.runFrame(true, !this.isMuted && canPlay());
      this.frames++;
    }
    play(player.takeSamples());
    if (!this.isHurrying && player.needsHaste(this.isTurbo)) {
      this.isHurrying = true;
      this.slices.port2.postMessage(null);
    }
  }

  private hurry(player: Player): void {
    const end = performance.now() + LONGEST_SLICE;
    do {
      player.runFrame(false, false);
      this.frames++;
      this.isHurrying = player.needsHaste(this.isTurbo) && !document.hidden;
    } while (this.isHurrying && performance.now() < end);
    if (!this.isHurrying || end > this.drawnAt + HASTY_PICTURE_INTERVAL) {
      for (let frame = 0; frame < FRAMES_FOR_PICTURE; frame++, this.frames++) {
        player.runFrame(true, false);
      }
      this.drawnAt = end;
    }
    if (this.isHurrying) {
      this.slices.port2.postMessage(null);
    }
  }
}
