// The other tests prove little unless the stand-in is as awkward as archive.org.

import assert from "node:assert/strict";
import { test } from "./support/fixtures.ts";

test("the stand-in lets a page read members and listings, but no zip", async ({ page, host, archive }) => {
  const zip = archive.addZip("A (1984).zip", { "dir/A.tap": "tape" });
  await page.goto(host.put("blank.html", "<title>Blank</title>"));
  const read = (url) =>
    page.evaluate(
      (url) =>
        fetch(url).then(
          async (answer) => [new URL(answer.url).host, answer.headers.get("Content-Length"), await answer.text()],
          (error) => error.name,
        ),
      url,
    );

  assert.equal(await read(zip), "TypeError");
  assert.deepEqual(await read(`${zip}/dir/A.tap`), ["ia601601.us.archive.org", null, "tape"]);
  assert.match((await read(`${zip}/`))[2], /<table class="archext">.*>dir\/A\.tap<\/a><td>/s);
  archive.fail({ body: "cut" });
  assert.equal(await read(`${zip}/dir/A.tap`).catch(() => "cut"), "cut");
});
