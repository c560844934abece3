#!/usr/bin/env python3
"""Writes seeds and dictionaries into fuzz/corpus, from the project's own files.

Usage: fuzz/seed.py ZXTOWER
"""

import re
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz" / "corpus"
LONGEST = 128
# In the order in which a target's first byte picks them.
MACHINES = ["zx81", "spectrum48", "spectrum128", "ts2068"]


def seed(target: str, inputs: Iterable[bytes]) -> None:
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    for data in inputs:
        if len(data) <= LONGEST:
            (CORPUS / target / f"{zlib.crc32(data):08x}").write_bytes(data)


def dictionary(target: str, words: Iterable[bytes]) -> None:
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(set(words)))
    (CORPUS / f"{target}.dict").write_text("".join(lines))


def literals(*patterns: str) -> list[bytes]:
    """The short strings in some source files, which are the words that their parser knows."""
    text = b"".join(path.read_bytes() for pattern in patterns for path in ROOT.glob(pattern))
    return re.findall(rb'"([^"\n]{1,12})"', text)


def listing_and_program(zxtower: str, scratch: Path) -> None:
    for number, machine in enumerate(MACHINES):
        built = scratch / ("a.p" if machine == "zx81" else "a.tap")
        for path in (ROOT / "tests" / "conformance" / machine).glob("*.bas"):
            for target in ["listing", "typed"]:
                seed(target, (bytes([number]) + line for line in path.read_bytes().splitlines()))
            seed("guess", [path.read_bytes()[:LONGEST]])
            built.unlink(missing_ok=True)
            subprocess.run([zxtower, "build", path, "--machine", machine, "-o", built], check=True, capture_output=True)
            rest = built.read_bytes()[116:-794] if machine == "zx81" else built.read_bytes()[24:-1]
            while rest:
                size = 4 + int.from_bytes(rest[2:4], "little")
                seed("program", [bytes([number]) + rest[:size]])
                rest = rest[size:]
    escapes = [rb"\{=1}", rb"\{=0x0000010000}", rb"\{14}", rb"\{", b"#!", b"@a:", b"@a", b"\\\n", b"\n1 "]
    sources = ["spectrum/keywords", "zx81/mod", "zx81/charset", "source", "notation"]
    for target in ["listing", "typed", "guess"]:
        dictionary(target, literals(*(f"crates/basic/src/{name}.rs" for name in sources)) + escapes)


def counted(width: int, body: bytes) -> bytes:
    return len(body).to_bytes(width, "little") + body


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}H", *numbers)


def framed(*contents: int) -> bytes:
    checksum = 0
    for byte in contents:
        checksum ^= byte
    return counted(2, bytes([*contents, checksum]))


def tapes() -> None:
    line = b"\0\1" + counted(2, b"\xf5\"a\"\r")
    header, data = framed(0, 0, *b"name      ", *words(len(line), 1, len(line))), framed(0xFF, *line)
    program = (b"\xa6" + bytes(3) + words(0x4030, 0, 0x4030, 0, 0x403C)).ljust(52, b"\0")
    seed("tap", [header + data])
    seed("p81", [program, program * 2])

    bursts = words(*[530] * 8, *[0] * 10) + b"\3" + words(*[530] * 18)
    csw = words(1) + (44100).to_bytes(3, "little")
    blocks = [
        b"\x10" + words(9) + header + b"\x10" + words(9) + data,
        b"\x11" + words(2168, 667, 735, 855, 1710, 3223) + b"\x08" + words(9) + counted(3, header[2:]),
        b"\x18" + counted(4, csw + b"\1" + bytes(4) + b"\5\0\1\2\0\0"),
        b"\x18" + counted(4, csw + b"\2" + bytes(4) + zlib.compress(b"\5\6\7")),
        b"\x19" + counted(4, words(1) + struct.pack("<IBBIBB", 1, 1, 1, 4, 1, 3) + b"\0\1\1\0\2\0" + b"\1\2\3" * 3 + b"\x1b"),
        b"\x19" + counted(4, words(1) + struct.pack("<IBBIBB", 0, 0, 0, 16, 18, 2) + b"\3" + bursts + b"\xa6\0"),
        b"\x19" + counted(4, b"\1\0\0\0\0\0\x10\2" + bytes(64) + b"\x08" + words(1) + b"\xa6\0"),
        b"\x33\1\0\7\1\x32" + counted(2, b"\1\0\1a") + b"\x26" + words(1, 1) + b"\x12" + words(9, 9) + b"\x27",
        b"\x28" + counted(2, b"\2\1\0\1a\3\0\1b") + b"\x12" + words(9, 9) + b"\x23" + words(3) + b"\x10" + words(9) + header,
        b"\x32" + words(5) + b"\1\0\1a\x2b" + bytes(5) + b"\x35POKEs     " + counted(4, b"x") + b"\x12" + words(9, 9),
    ]
    seed("tzx", blocks)

    def wav(kind: int, channels: int, rate: int, bits: int, extra: bytes = b"") -> bytes:
        frame = channels * bits // 8
        shape = struct.pack("<HHIIHH", kind, channels, rate, rate * frame, frame, bits)
        return b"fmt " + counted(4, shape + extra) + b"data" + counted(4, bytes(range(0, 256, 43)) * 8)

    seed("wav", [wav(1, 1, 8000, 8), wav(1, 2, 44100, 16), wav(1, 1, 96000, 24), wav(3, 2, 4000, 32)])
    extensible = words(22, 24, 0, 0, 1) + bytes(14)
    seed("wav", [wav(0xFFFE, 1, 8000, 32, extensible), b"LIST" + counted(4, b"x") + b"\0" + wav(7, 1, 8000, 8)])

    def bits(zero: list[int], one: list[int], stream: bytes) -> bytes:
        shape = struct.pack("<IHBB", 1 << 31 | 8 * len(stream), 945, len(zero), len(one))
        return b"DATA" + counted(4, shape + words(*zero, *one) + stream)

    parts = [
        b"PULS" + counted(4, words(0x8000 | 3223, 2168, 667, 735)) + bits([855] * 2, [1710] * 2, header[2:]),
        b"PULS" + counted(4, words(0, 0x8003, 0x8001, 9, 0, 500)) + b"PAUS" + counted(4, words(0, 0x8001)),
        bits([79, 0], [0, 79], b"\x5a") + bits([9], [9, 0, 9], b"\x5a") + b"STOP" + counted(4, words(1)),
        b"BRWS" + counted(4, b"a") + bits([530] * 8, [530] * 18, b"\xa6\0"),
    ]
    seed("pzx", (counted(4, b"\1\0a\0Year\0b") + part for part in parts))
    version_2 = b"\2\0" + struct.pack("<IIBBB", 44100, 0, 2, 1, 0) + bytes(16)
    seed("csw", [b"\1\1" + words(44100, 1) + bytes(3) + b"\x1b" * 70 + b"\0\1\2\0\0", version_2 + zlib.compress(b"\x1b" * 300)])
    seed("plus3dos", [b"\0" + words(len(line), 1, len(line)) + line, b"\3" + words(1, 40000, 0) + b"x"])
    seed("unsupported", [(bytes(8) + words(0x4028, 0x4029)).ljust(40, b"\0") + b"\x80", b"SP" + words(9, 0x4000)])

    def runs(*pairs: tuple[int, int]) -> bytes:
        return b"".join(struct.pack("<BH", *pair) for pair in pairs)

    spectrum = runs((255, 2168), (9, 2168), (2, 700), (16, 1710), (30, 855), (2, 1710), (1, 65535))
    zx81 = runs((17, 530), (1, 5247), (7, 530), (1, 5247)) + b"\0\x08\x14\0\xba\x14"
    seed("pulses", [spectrum, spectrum * 2, zx81])


def snapshots() -> None:
    def packed(start: bytes, size: int) -> bytes:
        return counted(4, start + zlib.compress(bytes(size), 9))

    spectrum = b"\1\5\0\0Z80R" + counted(4, bytes(37)) + b"RAMP" + packed(b"\1\0\5", 0x4000)
    timex = b"\1\5\x0c\0SCLD" + counted(4, b"\1\2") + b"DOCK" + packed(b"\5\0\4", 0x2000)
    seed("szx", [spectrum, timex])


def symbols() -> None:
    plain = [b"a EQU 08000H", b"a.b: EQU 0x00008000", b"02:0001 a", b"8000: ._a", b"8000 a", b"DEF Fa$b$0$0 0x200"]
    z88dk = [b"DEFC a = $8000", b"_a = $8000 ; addr, local, , a, code, a.c:1"]
    sld = [b"\1a.asm|1:2||0|2|32768|T|", b"\1a.asm|1||0|2|32768|L|m,a,b,+local"]
    seed("symbols", [b"\0" + line for line in plain + z88dk] + sld + [b"\2_DATA 0 2 bytes (REL)\n  00008000  _a  a"])
    dictionary("symbols", literals("crates/runner/src/machine_code/symbol_file/mod.rs"))


def recordings() -> None:
    def block(kind: int, body: bytes) -> bytes:
        return struct.pack("<BI", kind, len(body) + 5) + body

    frames = words(4, 1) + b"\xbf" + words(4, 0xFFFF)
    plain, packed = (block(0x80, struct.pack("<IBII", 2, 0, 9, flags) + data) for flags, data in [(0, frames), (2, zlib.compress(frames))])
    z80 = words(0, 0, 0, 0x8000, 0, 0, 0x2000).ljust(30, b"\0") + b"\xed\xed\xff\0" * 192 + b"\xed\xed\xc0\0\0\xed\xed\0"
    embedded = block(0x30, b"\2\0\0\0z80\0" + struct.pack("<I", len(z80)) + zlib.compress(z80))
    external = block(0x30, b"\1\0\0\0sna\0" + bytes(8) + b"a\\b.sna\0")
    seed("rzx", [block(0x10, bytes(24)) + plain + block(0x21, b"a"), embedded + packed, external + plain])
    registers = bytes(19) + b"\4" + bytes(4) + b"\x80\1\0"
    seed("replay", (registers + code.ljust(32, b"\0") + b"\x09\0\0" * 6 for code in [b"\xfb\x76", b"\xed\x57\xd3\xfe\xdb\xfe"]))
    seed("pok", [b"NLives\nM 8 40000 0 53\nZ 3 49152 256 0\nY\n"])


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        listing_and_program(sys.argv[1], Path(scratch))
    tapes()
    snapshots()
    recordings()
    symbols()
    seed("script", (line for path in ROOT.glob("tests/**/*.zxt") for line in path.read_bytes().splitlines()))
    dictionary("script", literals("crates/runner/src/script/*.rs", "crates/media/src/model.rs"))


main()
