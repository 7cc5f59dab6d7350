// Just enough of WebAssembly's text format, as wasm-dis prints it, to move whole functions about.

export const NAME = String.raw`\$(?:"(?:[^"\\]|\\.)*"|[^\s()]+)`;
export const FUNCTION = new RegExp(String.raw`\(func (${NAME})((?: \((?:param|result) [^()]*\))*)`);

/** The text of each type, import, function, data segment and so on. */
export const formsOf = (wat) => wat.slice(wat.indexOf("\n"), wat.lastIndexOf(")")).split(/\n(?= \()/);

const ESCAPES = { t: "\t", n: "\n", r: "\r" };

/** Gives a data segment with its bytes changed by `edit(bytes, address)`. */
export function withData(form, edit) {
  const [, head, address, text] = form.match(/^( \(data \S+ \(i32\.const (\d+)\) )"(.*)"\)$/s);
  const character = (_, code) =>
    code.length === 2 ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[code] ?? code);
  const bytes = Buffer.from(text.replace(/\\([0-9a-f]{2}|.)/g, character), "latin1");
  edit(bytes, Number(address));
  return `${head}"${bytes.toString("hex").replace(/../g, "\\$&")}")`;
}
