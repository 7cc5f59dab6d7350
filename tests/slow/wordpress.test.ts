// The plugin, installed from its zip in Debian's WordPress, with a database and a web server of its own.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../scripts/lib/project.mjs";
import { screenShows, test, until } from "../browser/support/fixtures.ts";
import { HOSTILE, playKeys, press } from "../browser/support/host.ts";
import { echoTape } from "../browser/support/tape.ts";
import { exec } from "../support/programs.ts";
import { freePort, needDebian, scratch, start, stopAll } from "./support/system.ts";

test.afterEach(stopAll);

const folder = join(scratch, "wordpress");

async function startDatabase() {
  const socket = join(scratch, "socket");
  const common = ["--no-defaults", `--datadir=${join(scratch, "data")}`, `--user=${userInfo().username}`];
  exec("mariadb-install-db", [...common, "--auth-root-authentication-method=normal"]);
  const server = start("/usr/sbin/mariadbd", [...common, "--skip-networking", `--socket=${socket}`]);
  await until(
    () => server.printed.includes("ready for connections"),
    () => server.printed,
  );
  exec("mariadb", ["--no-defaults", "-uroot", `--socket=${socket}`, "-e", "CREATE DATABASE wordpress"]);
  return socket;
}

/** Gives the address of each post. */
async function startWordPress(posts) {
  const [socket, port] = [await startDatabase(), await freePort()];
  // Debian's copy is full of links into other packages, some of which may not be installed.
  exec("sh", ["-c", 'cp -rL /usr/share/wordpress "$0" 2>/dev/null; test -f "$0/wp-load.php"', folder]);
  const constants = {
    DB_NAME: "wordpress",
    DB_USER: "root",
    DB_PASSWORD: "",
    DB_HOST: `localhost:${socket}`,
    WP_HOME: `http://127.0.0.1:${port}`,
    WP_SITEURL: `http://127.0.0.1:${port}`,
    WP_HTTP_BLOCK_EXTERNAL: true,
    DISABLE_WP_CRON: true,
    FS_METHOD: "direct",
  };
  const defines = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
  for (const [path, text] of Object.entries({
    "wp-config.php": `<?php ${defines.join("")} $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
    "wp-content/mu-plugins/archive.php": `<?php add_action('init', function () { error_reporting(E_ALL);
      register_post_type('computer_media', ['public' => true]); register_taxonomy('model', 'computer_media'); });
      if (isset($_GET['elsewhere'])) add_filter('tsplay_player_url', fn() => 'https://HOST/tsplay/');`,
    "wp-content/themes/plain/style.css": "/* Theme Name: Plain */",
    "wp-content/themes/plain/index.php": `<!doctype html><?php wp_head();
      while (have_posts()) { the_post(); the_content(); } wp_footer();`,
  })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }

  const php = (...args) => exec("php", [join(root, "tests/slow/support/wordpress.php"), folder, ...args]);
  const zip = join(scratch, "tsplay.zip");
  cpSync(join(root, "build/tsplay-wordpress.zip"), zip);
  php("install");
  const links = JSON.parse(php("stock", zip, JSON.stringify(posts)));
  const server = start("php", ["-S", `127.0.0.1:${port}`, "-t", folder]);
  await until(() => server.printed.includes("started"));
  return { links, server };
}

test("the WordPress plugin puts Play on program pages", async ({ page, archive }) => {
  needDebian("wordpress", "mariadb-server", "php-cli", "php-mysql");
  const member = "A (1984)(G & C)/100% [b].tap";
  const url = archive.addZip("A (1984)(G & C)(TS2068).zip", { "a.tap": echoTape("wrong"), [member]: echoTape("own") });
  const club = archive.addZip("Club.zip", {
    "club.tap": Buffer.concat([echoTape("first", "one"), echoTape("second", "Road Race")]),
    "more.tap": echoTape("third"),
  });
  const { links, server } = await startWordPress({
    own: {
      title: "Bob's & co",
      fields: { download_url: url, tsrun_member: member },
      model: ["ts-2068"],
      image: "a.png",
    },
    club: { fields: { download_url: club, tsrun_member: "club.tap" } },
    named: { title: "Road Race", fields: { download_url: "" }, on: "club" },
    filed: { fields: { tsrun_member: "more.tap" }, on: "club" },
    listing: { fields: { download_url: false, source_code: '10 PRINT "a--b...&lt;</pre>\\\\";2*3' } },
    ts1000: { fields: { source_code: "10 PRINT 1" }, model: ["ts-1000"] },
    hostile: { fields: { download_url: url, tsrun_member: HOSTILE } },
    script: { fields: { download_url: "javascript:alert(1)" } },
    moved: { fields: { download_url: url }, content: "Words [tsplay]" },
    related: { fields: { download_url: url }, content: `[tsplay id="ID:own"]` },
    draft: { status: "draft", fields: { download_url: url } },
    article: {
      type: "post",
      content: `[tsplay id="ID:own"]\n\n[tsplay url="${club}" member="more.tap"]\n\n[tsplay id="ID:draft"]`,
    },
  });
  const markup = async (name) => (await fetch(links[name])).text();

  assert.match(await markup("own"), /data-poster="[^"]*\/uploads\/a\.png"/);
  assert.match(await markup("ts1000"), /<pre class="tsplay-listing"[^>]* data-machine="ts1000"/);
  assert.doesNotMatch(await markup("script"), /embed\.js|javascript:/);
  assert.match(await markup("moved"), /^(?!.*a class="tsplay".*Words).*Words.*a class="tsplay"/s);
  assert.equal((await markup("related")).match(/a class="tsplay"/g).length, 2);
  assert.match(await (await fetch(`${links.own}&elsewhere`)).text(), /src="https:\/\/HOST\/tsplay\/embed\.js"/);
  await page.goto(links.hostile);
  assert.equal(await page.locator("a.tsplay").getAttribute("data-member"), HOSTILE);

  for (const [name, shown] of Object.entries({ own: "own", named: "second", filed: "third" })) {
    await page.goto(links[name]);
    await screenShows(await press(playKeys(page)), shown);
  }
  await page.goto(links.listing);
  await screenShows(await press(page.getByRole("button", { name: "Run" })), "a--b...&lt;</pre>\\6");

  await page.goto(links.article);
  await page.getByRole("group", { name: "Bob's & co" }).waitFor();
  assert.equal(await playKeys(page).count(), 2, "a draft is not given away");
  await screenShows(await press(playKeys(page).last()), "third");
  assert.doesNotMatch(server.printed, /PHP (Warning|Notice|Deprecated|Fatal).*plugins\/tsplay/);
});
