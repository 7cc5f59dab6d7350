import { sharedFile } from "../../support/shared.ts";
import type { Archive } from "./archive.ts";

/** Puts Pelmanism in the stand-in, under the `download_url` and `tsrun_member` of its real page. */
export function addPelmanism(archive: Archive) {
  const page = sharedFile("corpus/pages/pelmanism.page.md").toString();
  const field = (name) => new RegExp(`${name}: "([^"]+)"`).exec(page)[1];
  const [url, member] = [field("download_url"), field("tsrun_member")];
  archive.addZip(decodeURIComponent(url.split("/").at(-1)), { [member]: sharedFile("corpus/pages/pelmanism.tap") });
  return { url, member, query: `?url=${encodeURIComponent(`${url}#${member}`)}` };
}
