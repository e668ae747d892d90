import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { nextStep, playOn, startGame } from "./playing.js";
import { IDLE, downloaded, photograph, startRig } from "./rig.js";

const NAME = "Ferry </script> & <b>co</b>";
const rig = await startRig();
after(rig.stop);
rig.write("ferry.toml", `name = "${NAME}"\npieces = 2\n[[square]]\nat = "B2"\nname = "Ferry"\ngo = "forward 3"`);
const FERRY = { address: rig.share("ferry.html", "ferry.toml"), waitsFor: IDLE, reducedMotion: "reduce" };
const WORKSHOP = { address: rig.share("workshop.html", "rapids", "--workshop"), waitsFor: IDLE, reducedMotion: "reduce" };

const clicking = (page) => (selector) => page.locator(selector).first().dispatchEvent("click");
const turnsOf = async (page) => /turns = \[[^\]]*/.exec(readFileSync(await downloaded(page, "#save"), "utf8"))[0];

test("a shared file opens on the designer's game, plays it to the end, and sends it back", async (t) => {
  const page = await rig.open(t, FERRY);
  t.diagnostic(`playable after ${Math.round(await page.evaluate(() => performance.now()))} ms`);
  assert.equal(await page.textContent("#label"), NAME);
  assert.deepEqual([await page.textContent(".effect em"), await page.locator(".ride").count(), await page.isVisible("nav")], ["Ferry", 1, false]);
  await page.check("#brisk");
  await playOn(page, clicking(page), 9);
  await nextStep(page);
  await photograph(page, "shared");
  await page.reload();
  assert.ok(await playOn(page, clicking(page)));
  await page.setViewportSize({ width: 390, height: 760 });
  await photograph(page, "shared-over");
  await page.click("#rate");
  await page.waitForFunction(() => document.querySelector("#save-all").getBoundingClientRect().bottom < innerHeight);
  await page.getByLabel("Good").check();
  await page.click("#remark");
  await page.keyboard.type("The ferry rules, 1 up!");
  await photograph(page, "shared-end");
  const file = await downloaded(page, "#save-all");
  const { opinions, players } = rig.json("review", file);
  assert.deepEqual([opinions[0].rating, opinions[0].remark, players.length], [4, "The ferry rules, 1 up!", 2]);

  await page.click("#review");
  await page.locator("#replay-players table").waitFor();
  await page.click("#replay-toggle");
  await page.click("#game-link");
  await page.locator("#link").waitFor();
  const linked = await rig.open(t, { ...FERRY, address: await page.inputValue("#link-text") });
  await linked.getByText("The start.").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await turnsOf(linked), await turnsOf(page));
  await linked.goto(`${FERRY.address}#game=eJx`);
  await linked.getByText("The link is damaged").waitFor();
});

test("a seed gives the same game in the file as from the server", async (t) => {
  const pages = [await rig.open(t, { reducedMotion: "reduce" }), await rig.open(t, WORKSHOP)];
  await pages[1].click("#new-game");
  const games = [];
  for (const page of pages) {
    await page.bringToFront();
    await page.locator("#brisk").evaluate((box) => (box.checked = true));
    await page.locator("#lobby-first").evaluate((list) => (list.value = "human-bot"));
    await startGame(page, "finkel+pieces=3", "perfect");
    await page.locator("#again").waitFor({ timeout: 60_000 });
    games.push(await turnsOf(page));
  }
  assert.equal(games[0], games[1]);
  assert.ok(games[0].split("\n").length > 20);
});

test("the file's workshop has figures, a comparison that can be cancelled, print, and links", { timeout: 240_000 }, async (t) => {
  const page = await rig.open(t, WORKSHOP);
  await page.getByRole("link", { name: "Workshop" }).click();
  await page.locator("#figures:not(.stale) table").waitFor();
  await page.click("#compare");
  await page.locator("#comparing", { hasText: "%" }).waitFor();
  await page.click("#cancel");
  await page.selectOption("#original", "finkel+pieces=3");
  await page.click("#reset");
  await page.waitForFunction(() => document.querySelector("[name=pieces]").value === "3");
  await page.fill("[name=pieces]", "2");
  let started = Date.now();
  await page.click("#compare");
  await page.locator("#scorecard table").waitFor({ timeout: 120_000 });
  t.diagnostic(`compared in ${Date.now() - started} ms`);
  await photograph(page, "shared-workshop");
  started = Date.now();
  assert.equal(readFileSync(await downloaded(page, "#print"), "latin1").slice(0, 4), "%PDF");
  t.diagnostic(`printed in ${Date.now() - started} ms`);
  await page.click("#draft-link");
  await page.locator("#link").waitFor();
  const linked = await rig.open(t, { address: await page.inputValue("#link-text"), waitsFor: "#room-workshop[aria-busy=false]" });
  assert.equal(await linked.inputValue("#toml"), await page.inputValue("#toml"));
});
