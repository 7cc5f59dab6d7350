/** Files to and from the visitor's device. */

export const STATE_ENDING = ".tsplay";
export const REPLAY_ENDING = ".tsreplay";

const LINK_LIFE_MS = 60_000;
const INPUT_ID = "tsplay-file";

export function saveFile(contents: Blob | Uint8Array | string, title: string, ending: string): void {
  const href = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents as BlobPart]));
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "tsplay";
  Object.assign(document.createElement("a"), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

/** No `accept` list: files are known by their content, and a phone would grey out extensions that it does not know. */
export function chooseFile(chosen: (file: File, ...more: File[]) => void, multiple = false): void {
  // Safari may drop an input that is not in the document, and before 16.4 it does not say when one is cancelled.
  document.getElementById(INPUT_ID)?.remove();
  const input = Object.assign(document.createElement("input"), { type: "file", id: INPUT_ID, multiple });
  input.style.display = "none";
  input.oncancel = () => input.remove();
  input.onchange = () => {
    input.remove();
    const [file, ...more] = input.files ?? [];
    if (file) chosen(file, ...more);
  };
  document.body.append(input);
  input.click();
}
