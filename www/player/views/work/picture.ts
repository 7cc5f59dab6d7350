import { fromBase64 } from "../../../common/base64.ts";
import { context, newCanvas, THUMBNAIL } from "../../../common/canvas.ts";
import type { Item } from "../../../work/item.ts";
import { database, keyOf } from "../../../work/records.ts";
import { work } from "../../../work/store.ts";

async function draw(canvas: HTMLCanvasElement, { id }: Item): Promise<void> {
  const picture = work.pending.get(id)?.picture ?? (await database.get(keyOf("picture", id)));
  const png = fromBase64(String(picture).replace(/.*,/, ""));
  context(canvas).drawImage(await createImageBitmap(new Blob([png])), 0, 0, canvas.width, canvas.height);
}

/** A canvas, since a page's policy may refuse a data: image. It stays blank for an item with no picture. */
export function pictureOf(item: Item): HTMLCanvasElement {
  const canvas = newCanvas(THUMBNAIL.width, THUMBNAIL.height);
  draw(canvas, item).catch(() => {});
  return canvas;
}
