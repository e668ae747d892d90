// The binary that URLAB names, serving from an empty folder, and a headless Chromium to look at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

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
  const words = ["serve", "--port", "0", "--no-open", ...serveArguments];
  const server = spawn(program, words, { ...place, stdio: ["ignore", "pipe", "inherit"] });
  const [url] = await once(createInterface(server.stdout), "line");
  return {
    /** What another command of the same binary prints. */
    json: (...command) => JSON.parse(execFileSync(program, [...command, "--json"], place)),

    /** A fresh tab. The test fails if the page throws, logs an error, or asks for anything from elsewhere. */
    async open(test, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && !message.text().includes("400") && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
      test.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
      });
      await page.goto(url);
      await page.locator("#lobby").waitFor();
      return page;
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
