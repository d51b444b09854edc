// Serves the site that scripts/web has built, as a plain static host does, and starts headless Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const SITE = "../target/site";
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Returns the browser and the site's address. `extraFiles` has the paths of files to serve beside the site's. */
export async function openSite(extraFiles = {}) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html").slice(1);
    const path = extraFiles[name] ?? `${SITE}/${name}`;
    if (!existsSync(path)) return response.writeHead(404).end();

    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(path));
  }).listen(0, "127.0.0.1");

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--use-fake-device-for-media-stream"],
  });
  after(() => Promise.all([browser.close(), server.close()]));
  return { browser, address: `http://127.0.0.1:${server.address().port}/` };
}

export function runKeyon(...words) {
  execFileSync("../target/debug/keyon", words, { stdio: "pipe" });
}
