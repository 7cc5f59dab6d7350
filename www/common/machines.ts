import type { Machine } from "../player-api.ts";

export const MACHINE_NAMES: Record<Machine, string> = {
  ts2068: "TS2068",
  spectrum: "Spectrum",
  ts1000: "TS1000",
  ts1500: "TS1500",
};

export function isTs1000(machine: Machine | undefined): boolean {
  return machine === "ts1000" || machine === "ts1500";
}
