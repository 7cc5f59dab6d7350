// Splits a wasm module in two, as text: what a first play needs, and what is reached only through `rarely` in
// src/rare.rs. The two share one memory, and the first calls the second through a table that the second fills.
// Binaryen's wasm-split would do this, but its npm package leaves that tool out.

import { FUNCTION, NAME } from "./wat.mjs";

const CALL = new RegExp(String.raw`\((?:call|ref\.func) (${NAME})`, "g");
const GATE = /^\$"?tsplay(\[\w+\])?::rare::gate\b/;
/** Takes a module's forms, and gives the text of the two modules. */
export function split(forms) {
  const ofKind = (...kinds) => forms.filter((form) => kinds.some((kind) => form.startsWith(` (${kind} `)));
  const functions = new Map(ofKind("import", "func").map((form) => [form.match(FUNCTION)[1], form]));
  const callsOf = (name) => Array.from(functions.get(name).matchAll(CALL), (call) => call[1]);
  const signatureOf = (name) =>
    functions
      .get(name)
      .match(FUNCTION)[2]
      .replaceAll(/\$\S+ /g, "");

  // Anything in a table might be called from anywhere, so it stays, as the exports and the imports do.
  const roots = ofKind("export", "elem", "start", "import").flatMap((form) => form.match(new RegExp(NAME, "g")));
  const first = new Set(roots.filter((name) => functions.has(name)));
  for (const name of first) if (!GATE.test(name)) for (const callee of callsOf(name)) first.add(callee);
  const gates = [...first].filter((name) => GATE.test(name));
  if (gates.length === 0) throw new Error("The wasm has no function named rare::gate at which to split it.");
  const second = new Set(gates);
  const shared = new Set();
  for (const name of second) {
    for (const callee of callsOf(name)) (first.has(callee) && !GATE.test(callee) ? shared : second).add(callee);
  }

  const stub = (name, slot) => {
    const values = (signatureOf(name).match(/\(param /g) ?? []).map((_, index) => `(local.get ${index})`).join(" ");
    return ` (func ${name}${signatureOf(name)} (call_indirect $gates${signatureOf(name)} ${values} (i32.const ${slot})))`;
  };
  // Each is lent to the second module under its place in this list. www/core/core.ts uses the stack pointer too.
  const lent = [
    ["memory", "$0", "1"],
    ["table", "$0", "1 funcref"],
    ["table", "$gates", `${gates.length} funcref`],
    ["global", "$__stack_pointer", "(mut i32)"],
    ...[...shared].map((name) => ["func", name, signatureOf(name)]),
  ];
  const module = (...parts) => `(module\n${parts.flat().join("\n")}\n)\n`;
  const defined = (names) => [...names].map((name) => functions.get(name)).filter((form) => form.startsWith(" (func"));
  return [
    module(
      ofKind("type", "import", "global", "memory", "data", "table", "elem", "export", "start"),
      ` (table $gates ${gates.length} funcref)`,
      lent.map(([kind, name], place) => ` (export "_${place}" (${kind} ${name}))`),
      defined([...first].filter((name) => !GATE.test(name))),
      gates.map(stub),
    ),
    module(
      ofKind("type"),
      lent.map(([kind, name, type], place) => ` (import "first" "_${place}" (${kind} ${name} ${type}))`),
      ` (elem (table $gates) (i32.const 0) func ${gates.join(" ")})`,
      defined(second),
    ),
  ];
}
