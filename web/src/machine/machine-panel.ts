// A machine on the page: its screen, its buttons and its keys.

import type { Player } from "../../generated/player/core";
import { button, element, setText } from "../dom";
import { titleOf } from "../machines";
import { attempt, complain, messageOf, tell } from "../notices";
import { Gamepads } from "./gamepad";
import { Pacer } from "./pacer";
import { Picture } from "./picture";
import { ScreenReader } from "./screen-reader";
import { arrowPad, keyboard } from "./touch-keys";
import { typingField } from "./typing";

/** In milliseconds: how often the text, the notices and the rest are read. */
const INSPECTION_INTERVAL = 200;

export interface Controls {
  /** Which touch keys to show on a phone. */
  touch: "keyboard" | "arrows";
  /** The keys beside the arrows, as `arrowPad` takes them. */
  extras?: Record<string, string>;
}

export const KEYBOARD: Controls = { touch: "keyboard" };
export const TOWER_ARROWS: Controls = {
  touch: "arrows",
  extras: { "3 discs": "3\n", "5 discs": "5\n", Solve: "s", Restart: "r" },
};
const GAME_KEYS = { Fire: "Home", Space: " ", Enter: "Enter" };

export class MachinePanel {
  player: Player | undefined;
  readonly keys = typingField(() => (this.isPaused ? undefined : this.player));
  readonly root: HTMLElement;

  private readonly picture = new Picture((shape) => this.root.style.setProperty("--shape", String(shape)));
  private readonly reader = new ScreenReader();
  private readonly status = element("span", { class: "status" });
  private readonly touchKeys = element("div", { class: "touch-keys" });
  private readonly gamepads = new Gamepads();
  private readonly pacer = new Pacer(
    (player, time) => this.present(player, time),
    (problem) => complain(`The emulator has failed, and the page must be reloaded: ${messageOf(problem)}`),
  );
  private readonly toggles;
  private controls = KEYBOARD;
  private touch: Controls["touch"] | undefined;
  private isPaused = false;
  private isShown = false;
  private inspected = { time: 0, frames: 0 };

  /** `onInspect` is called some times a second while the machine runs, and when it is left. */
  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly onInspect: (player: Player) => void = () => undefined,
  ) {
    const toggle = (label: string, flip: () => void, shortcut?: string) => {
      const onClick = (event: MouseEvent) => {
        flip();
        this.refresh();
        // After a click the next key is for the machine. One who came by Tab stays on the button.
        if (event.detail > 0) {
          this.focus();
        }
      };
      return button(label, onClick, { "aria-keyshortcuts": shortcut, title: shortcut });
    };
    this.toggles = {
      pause: toggle("Pause", () => (this.isPaused = !this.isPaused), "F8"),
      turbo: toggle("Turbo", () => (this.pacer.isTurbo = !this.pacer.isTurbo), "F4"),
      mute: toggle("Mute", () => (this.pacer.isMuted = !this.pacer.isMuted)),
      keyboard: toggle("Keys", () => this.showTouchKeys(this.touch === "keyboard" ? undefined : "keyboard")),
      arrows: toggle("Arrows", () => this.showTouchKeys(this.touch === "arrows" ? undefined : "arrows")),
      fullScreen: toggle("Full screen", () => attempt(() => this.toggleFullScreen())),
    };
    this.root = element(
      "section",
      { class: "machine", "aria-label": "Machine" },
      element(
        "div",
        { class: "screen" },
        this.picture.root,
        this.keys,
        element("p", { class: "hint" }, "Click here to type"),
      ),
      this.reader.root,
      this.touchKeys,
      element("div", { class: "toolbar" }, ...Object.values(this.toggles), this.status),
    );
    this.root.addEventListener("keydown", (event) => {
      const shortcut = Object.values(this.toggles).find((one) => one.ariaKeyShortcuts === event.key);
      if (shortcut && !event.altKey && !event.ctrlKey) {
        event.preventDefault();
        shortcut.click();
      }
    });
    this.root.addEventListener("fullscreenchange", () => this.refresh());
    addEventListener("pagehide", () => this.player && this.onInspect(this.player));
    this.refresh();
  }

  /** Takes the place of the machine that was running. */
  start(player: Player, controls: Controls): void {
    if (this.player) {
      attempt(() => this.player?.finish());
      this.inspect(this.player, performance.now());
      this.player.free();
    }
    const wantsTouchKeys = this.player ? this.touch !== undefined : matchMedia("(pointer: coarse)").matches;
    [this.player, this.controls, this.isPaused] = [player, controls, false];
    this.showTouchKeys(wantsTouchKeys ? controls.touch : undefined);
    this.refresh();
  }

  /** A machine that is not shown does not run. */
  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (this.player) {
      this.onInspect(this.player);
    }
    this.refresh();
  }

  focus(): void {
    this.keys.focus({ preventScroll: true });
  }

  private refresh(): void {
    const states = {
      pause: this.isPaused,
      turbo: this.pacer.isTurbo,
      mute: this.pacer.isMuted,
      keyboard: this.touch === "keyboard",
      arrows: this.touch === "arrows",
      fullScreen: this.root.classList.contains("filling") || document.fullscreenElement === this.root,
    };
    for (const [name, isOn] of Object.entries(states)) {
      this.toggles[name as keyof typeof states].setAttribute("aria-pressed", String(isOn));
    }
    this.root.classList.toggle("full", states.fullScreen);
    this.root.classList.toggle("empty", !this.player);
    if (this.isPaused) {
      this.player?.keyUp();
      setText(this.status, "Paused");
    }
    this.pacer.run(this.isShown && !this.isPaused ? this.player : undefined);
  }

  /** An iPhone has no full screen, so there the machine fills the page. */
  private async toggleFullScreen(): Promise<void> {
    if (!document.fullscreenEnabled) {
      this.root.classList.toggle("filling");
    } else {
      await (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen());
    }
  }

  private showTouchKeys(touch: Controls["touch"] | undefined): void {
    const { player } = this;
    this.touch = player && touch;
    const keys =
      player &&
      touch &&
      (touch === "arrows" ? arrowPad(player, this.controls.extras ?? GAME_KEYS) : keyboard(player));
    this.touchKeys.replaceChildren(keys ?? "");
  }

  private present(player: Player, time: number): void {
    this.gamepads.read(player, this.controls.touch === "arrows");
    const address = player.changedPicture();
    if (address !== undefined) {
      const { width, height } = player;
      const pixels = new Uint8ClampedArray(this.memory.buffer, address, 4 * width * height);
      this.picture.draw(new ImageData(pixels, width, height));
    }
    if (time >= this.inspected.time + INSPECTION_INTERVAL) {
      this.inspect(player, time);
    }
  }

  private inspect(player: Player, time: number): void {
    const { frames } = this.pacer;
    const speed =
      ((frames - this.inspected.frames) * player.frameMilliseconds) / (time - this.inspected.time);
    this.inspected = { time, frames };
    setText(this.status, titleOf(player.machine) + (speed >= 2 ? ` ×${Math.round(speed)}` : ""));
    // For the benchmark.
    Object.assign(this.root.dataset, { frames, time });
    this.reader.update(player.screenText(), time);
    for (const notice of player.takeNotices()) {
      (/^(error|warning):/.test(notice) ? complain : tell)(notice);
    }
    this.onInspect(player);
  }
}
