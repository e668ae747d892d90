// The binary that URLAB names, serving from an empty folder, and a headless Chromium to look at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const IDLE = "#game[aria-busy=false]";
/** What the browser logs of a refusal, and of a request that a test made fail. */
const EXPECTED = /status of (400|409)|ERR_FAILED|ERR_CONNECTION_REFUSED/;

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail("chromium is not on PATH");
}

export async function startRig(...serveArguments) {
  const program = resolve(process.env.URLAB ?? assert.fail("set URLAB to the path of a built urlab"));
  const folder = mkdtempSync(join(tmpdir(), "urlab-browser-"));
  const place = { cwd: folder, env: { ...process.env, URLAB_CACHE: join(folder, "cache") } };
  const browser = await chromium.launch({ executablePath: findChromium() });
  let server;
  const serve = async (port) => {
    const words = ["serve", "--port", port, "--no-open", ...serveArguments];
    server = spawn(program, words, { ...place, stdio: ["ignore", "pipe", "inherit"] });
    return (await once(createInterface(server.stdout), "line"))[0];
  };
  const url = await serve("0");
  return {
    /** What another command of the same binary prints. */
    json: (...command) => JSON.parse(execFileSync(program, [...command, "--json"], place)),

    /** A fresh tab. The test fails if the page throws, logs an error, or asks for anything from elsewhere. */
    async open(test, options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && !EXPECTED.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      await page.goto(url);
      await page.locator("#lobby").waitFor();
      return page;
    },

    async restart() {
      server.kill();
      await once(server, "exit");
      await serve(new URL(url).port);
    },

    async stop() {
      server.kill();
      await Promise.all([once(server, "exit"), browser.close()]);
      rmSync(folder, { recursive: true });
    },
  };
}

/** Keeps a picture if SCREENSHOTS names a folder. */
export async function photograph(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(800);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return download.path();
}
