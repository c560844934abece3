"""Runs a folder of Spectrum and TS2068 programs on our firmware and on the original ROMs.

Each program is loaded, left alone, and then given the same few keys. Its screen is sampled
before the keys and after them. It agrees if, both times, a sample from one firmware all but
equals a sample from the other, which allows for the phase of an animation. The last sample of
each stage is also kept as a picture, to judge the others by.

Our font is our own, so the runs borrow the original's, in a temporary copy of our image.
Each program lies in a subfolder that is named after its machine.
"""

import argparse
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BIN = Path(__file__).resolve().parent.parent / "roms" / "bin"
# Each machine's build of the firmware.
MACHINES = {"spectrum48": "spectrum", "spectrum128": "spectrum128", "tc2048": "spectrum", "ts2068": "ts2068"}
KINDS = {".tap", ".tzx", ".sna", ".z80", ".szx", ".dck"}
FONT, BANK = 0x3D00, 0x4000
BITMAP, CELLS = 6144, 768
KEYS = ["ENTER", "1", "0", "N", "S", "ENTER"]
SAMPLES = 8
MOST_CELLS_APART = 8


def steps(screens: Path) -> str:
    def samples(stage: str) -> list[str]:
        dumps = [f'wait 13 frames; save "{screens}/{stage}-{number}.scr"' for number in range(SAMPLES)]
        return [*dumps, f'save "{screens}/{stage}.png"']

    keys = [f"hold {key} 300ms; wait 1500ms" for key in KEYS]
    return "; ".join(["wait 10s", *samples("loaded"), *keys, "wait 5s", *samples("played")])


def run(zxtower: str, program: Path, rom: str, screens: Path) -> None:
    screens.mkdir(parents=True, exist_ok=True)
    for old in [*screens.glob("*.scr"), *screens.glob("*.png")]:
        old.unlink()
    command = [zxtower, "run", str(program), "--rom", rom, "--machine", program.parent.name]
    command += ["--do", steps(screens)]
    done = subprocess.run(command, cwd=screens, capture_output=True, check=False)
    (screens / "output.txt").write_bytes(done.stdout + done.stderr)


def cell_at(offset: int, size: int) -> int:
    """The character cell that a byte of a .scr file belongs to."""
    if size == BITMAP + CELLS and offset >= BITMAP:
        return offset - BITMAP
    return offset % BITMAP >> 11 << 8 | offset & 0xFF


def cells_apart(one: bytes, other: bytes) -> int:
    if len(one) != len(other):
        return CELLS
    return len({cell_at(offset, len(one)) for offset, (a, b) in enumerate(zip(one, other)) if a != b})


def distance(ours: Path, original: Path) -> int:
    """How many cells differ between the nearest samples, at the stage where that is most."""

    def nearest(stage: str) -> int:
        these, those = ({file.read_bytes() for file in side.glob(f"{stage}-*")} for side in (ours, original))
        if these & those:
            return 0
        return min((cells_apart(one, other) for one in these for other in those), default=CELLS)

    return max(nearest("loaded"), nearest("played"))


def our_image(machine: str, roms: Path, folder: Path) -> Path:
    """A copy of our firmware for that machine, with the original's font."""
    build = MACHINES[machine]
    original = "ts2068.rom" if machine == "ts2068" else "48.rom"
    image = bytearray((BIN / f"{build}.rom").read_bytes())
    for start in (0, BANK) if machine == "spectrum128" else (0,):
        image[start + FONT : start + BANK] = (roms / original).read_bytes()[FONT:BANK]
    copy = folder / f"{machine}.rom"
    copy.write_bytes(image)
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of programs")
    parser.add_argument("screens", type=Path, help="where the samples go; the originals' are used again")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB", help="some of the programs")
    parser.add_argument("--zxtower", default="zxtower", help="the binary")
    arguments = parser.parse_args()
    roms = Path(os.environ.get("ZXTOWER_ROMS") or parser.error("ZXTOWER_ROMS must hold 48.rom and ts2068.rom"))
    folder = arguments.programs.resolve()
    programs = sorted({p for glob in arguments.only for p in folder.rglob(glob) if p.suffix.lower() in KINDS})

    agreed = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        images = {machine: our_image(machine, roms, Path(scratch)) for machine in MACHINES}

        def compare(program: Path) -> int:
            screens = arguments.screens.resolve() / program.relative_to(folder)
            ours, original = screens / "ours", screens / "original"
            if not any(original.glob("played-*")):
                run(arguments.zxtower, program, "original", original)
            run(arguments.zxtower, program, str(images[program.parent.name]), ours)
            return distance(ours, original)

        for program, apart in zip(programs, pool.map(compare, programs)):
            name = program.relative_to(folder)
            agreed += apart <= MOST_CELLS_APART
            print(f"{'same' if apart <= MOST_CELLS_APART else 'LOOK'} {apart:3} {name}", flush=True)
    print(f"{agreed} of {len(programs)} agree; look at the samples of the others")


if __name__ == "__main__":
    main()
