// The binary that URLAB names, serving from an empty folder, and a headless browser to look at it.
// That is Chromium, or Firefox if URLAB_BROWSER is "firefox".

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const IDLE = "#game[aria-busy=false]";
/** What the browser logs of a refusal, and of a request that a test made fail. */
const EXPECTED = /status of (400|409)|ERR_FAILED|ERR_CONNECTION_REFUSED/;

const folder = mkdtempSync(join(tmpdir(), "urlab-browser-"));
// Firefox reports this of a damaged link even though the page catches it.
const HANDLED = /input is ended without reaching the stream end/;
const isFirefox = process.env.URLAB_BROWSER === "firefox";
/** The options of a test that taps. */
export const TOUCH = { skip: isFirefox && "Firefox's driver has no touch screen" };

function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

function launch() {
  if (!isFirefox) return chromium.launch({ executablePath: findProgram("chromium", "chromium-browser") });
  // Playwright is held at a version that asks nothing of Firefox that Debian's build lacks.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  });
}

export async function startRig(...serveArguments) {
  const program = resolve(process.env.URLAB ?? assert.fail("set URLAB to the path of a built urlab"));
  const place = { cwd: folder, env: { ...process.env, URLAB_CACHE: join(folder, "cache") } };
  const browser = await launch();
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

    /** The address of a file that `urlab share` writes. */
    share(name, ...words) {
      execFileSync(program, ["share", ...words, "--out", name], place);
      return pathToFileURL(join(folder, name)).href;
    },

    write: (name, text) => writeFileSync(join(folder, name), text),

    /** A fresh tab. The test fails if the page throws, logs an error, or asks for anything from elsewhere. */
    async open(test, { address = url, prepare, waitsFor = "#lobby", ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      const faults = [];
      page.on("pageerror", (error) => HANDLED.test(error.message) || faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && !EXPECTED.test(message.text()) && !HANDLED.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => [address.split("#")[0], "blob:", "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
      test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      if (prepare) await context.addInitScript(prepare);
      await page.goto(address);
      await page.locator(waitsFor).waitFor();
      return page;
    },

    async restart(meanwhile = () => {}) {
      server.kill();
      await once(server, "exit");
      await meanwhile();
      await serve(new URL(url).port);
    },

    url,

    async stop() {
      server.kill();
      await Promise.all([once(server, "exit"), browser.close()]);
      rmSync(folder, { recursive: true });
    },
  };
}

/** Keeps a picture if SCREENSHOTS names a folder. */
export async function photograph(page, name) {
  // In Firefox a screenshot adds a style, which the page's policy refuses.
  if (!process.env.SCREENSHOTS || isFirefox) return;
  await page.waitForTimeout(800);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Firefox's driver tells of no download that the page makes itself, so this takes the bytes as they are handed over. */
async function handedOver(page, selector) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    // A worker's script is made in the same way.
    globalThis.handedOver = new Promise((take) => (URL.createObjectURL = (blob) => (blob.type === "text/javascript" || take(blob), create(blob))));
  });
  await page.click(selector);
  const bytes = await page.evaluate(async () => [...(await (await globalThis.handedOver).bytes())]);
  const path = join(folder, "download");
  writeFileSync(path, Buffer.from(bytes));
  return path;
}

export async function downloaded(page, selector) {
  if (isFirefox) return handedOver(page, selector);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return download.path();
}
