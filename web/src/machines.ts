/** The title of each machine, by its name in zxtower. */
export const MACHINES: Record<string, string> = {
  zx81: "ZX81",
  ts1000: "TS1000",
  ts1500: "TS1500",
  spectrum16: "Spectrum 16K",
  spectrum48: "Spectrum 48K",
  spectrum128: "Spectrum 128K",
  plus2a: "Spectrum +2A",
  pentagon: "Pentagon 128",
  tc2048: "TC2048",
  ts2068: "TS2068",
  tc2068: "TC2068",
};

export function titleOf(machine: string): string {
  return MACHINES[machine] ?? machine;
}

export function isZx81(machine: string): boolean {
  return ["zx81", "ts1000", "ts1500"].includes(machine);
}
