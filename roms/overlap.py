"""Lists the runs of bytes that our firmware has in common with the original ROMs.

Tables that are facts, such as keywords and reports, must agree. A long run of code must not:
design that routine again. Runs are named by our labels, so nothing of an original is shown.
"""

import argparse
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path

BIN = Path(__file__).resolve().parent / "bin"
SECOND_ROM = 0x4000
FEWEST_VALUES = 4  # a run with fewer different bytes is padding


def labels(image: Path) -> list[tuple[int, str]]:
    """Each label with its offset in the image. Names in capitals are constants."""
    found: list[tuple[int, str]] = []
    for symbols in BIN.glob(f"{image.stem}[.-]*sym"):
        follows_a_first = (BIN / f"{symbols.stem}-first.sym").exists()
        base = SECOND_ROM if "exrom" in symbols.name or follows_a_first else 0
        rows = (line.split() for line in symbols.read_text().splitlines())
        found += [(base + int(address, 16), name) for address, name in rows if name.islower()]
    return sorted(found)


def shared_runs(ours: bytes, originals: bytes, least: int) -> Iterator[tuple[int, int]]:
    """The start and length of each."""
    start = 0
    while start + least <= len(ours):
        end = start + least
        if ours[start:end] not in originals:
            start += 1
            continue
        while end < len(ours) and ours[start : end + 1] in originals:
            end += 1
        if len(set(ours[start:end])) >= FEWEST_VALUES:
            yield start, end - start
        start = end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("originals", type=Path, nargs="+", help="the original ROMs' files")
    parser.add_argument("--least", type=int, default=12, help="the shortest run to list")
    arguments = parser.parse_args()
    originals = b"".join(path.read_bytes() for path in arguments.originals)
    for image in sorted(BIN.glob("*.rom")):
        named = labels(image)
        for start, length in shared_runs(image.read_bytes(), originals, arguments.least):
            after = bisect_right(named, start, key=lambda row: row[0])
            before_end = bisect_left(named, start + length, key=lambda row: row[0])
            names = " ".join(name for _, name in named[after - 1 : before_end])
            print(f"{image.stem:12}{start:04X}{length:4} bytes: {names}")


if __name__ == "__main__":
    main()
