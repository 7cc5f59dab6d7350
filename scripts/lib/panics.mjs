// Takes the wording of panics out of the wasm, which saves 10 kB and the paths of the machine that built it. A panic
// still traps, and the command line gives its words for the same input. Stable Rust has no switch for this.

import { FUNCTION, withData } from "./wat.mjs";

/** What only a panic reaches, and the closures that js-sys always links and we never make. */
const TRAPS =
  /^\$"?(core(\[\w+\])?::(panicking::|\w+::(unwrap|expect)_failed|.*_fail\b)|.*::(fmt::Debug>|panicking::panic_handler|convert::closures::_::invoke|futures::jspi|handle_alloc_error|default_alloc_error_hook|capacity_overflow|assert_failed))/;

/** A `core::panic::Location` is a file's name, as an address and a length, then a line and a column. */
const LOCATION_BYTES = 16;

function eraseLocations(bytes, base) {
  const names = [];
  for (let at = 0; at + LOCATION_BYTES <= bytes.length; at += 4) {
    const start = bytes.readUInt32LE(at) - base;
    const end = start + bytes.readUInt32LE(at + 4);
    if (start >= 0 && bytes[end] === 0 && /^[ -~]+\.rs$/.test(bytes.toString("latin1", start, end))) {
      names.push([start, end]);
      bytes.fill(0, at, at + LOCATION_BYTES);
    }
  }
  for (const [start, end] of names) bytes.fill(0, start, end);
}

export function withoutPanicWording(form) {
  if (form.startsWith(" (data $.rodata ")) return withData(form, eraseLocations);
  const [head, name] = form.startsWith(" (func ") ? form.match(FUNCTION) : [];
  return name && TRAPS.test(name) ? ` ${head} (unreachable))` : form;
}
