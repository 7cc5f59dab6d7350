/** Times in words. */

/** Such as 1:05. */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Such as "5 minutes ago". */
export function ago(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  if (minutes < 1) return "a moment ago";
  const [unit, size] =
    minutes < 60 ? (["minute", 1] as const) : minutes < 1440 ? (["hour", 60] as const) : (["day", 1440] as const);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-Math.floor(minutes / size), unit);
}
