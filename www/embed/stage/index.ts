/** embed-stage.js: all that embed.js does after the first press. */
import { now } from "../../common/turns.ts";
import type { Pressed } from "../poster.ts";
import { Channel } from "./channel.ts";
import { Guest } from "./guest.ts";

const guests = new WeakMap<HTMLElement, Guest>();

/** `at` is the time of a press that came before this script. */
export function open(poster: Pressed, at?: number): void {
  const guest = guests.get(poster.host) ?? new Guest(poster);
  guests.set(poster.host, guest);
  guest.open(now(at));
}

export function send(frame: HTMLIFrameElement, command: string, value: unknown, at?: number): Promise<unknown> {
  return Channel.to(frame).send(command, value, now(at));
}
