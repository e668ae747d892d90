import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloaded, photograph, startRig } from "./rig.js";

const TWOS = "finkel+pieces=2+dice={2=1}+exit=overshoot";
const rig = await startRig("--budget", "20000", "-v", TWOS, "-v", "finkel+pieces=2");
after(rig.stop);

const IDLE = "#game[aria-busy=false]";
const places = (page) => page.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => piece.ariaLabel));

async function startGame(page, rules, opponent, starts = "throw") {
  await page.selectOption("#lobby-rules", rules);
  await page.selectOption("#lobby-second", opponent);
  await page.selectOption("#lobby-starts", starts);
  await page.fill("#lobby-seed", "11");
  await page.click("#lobby-start");
  await page.waitForSelector(IDLE);
}

/** Waits until the player has something to do, and tells what. */
async function nextStep(page) {
  const step = await page.waitForFunction((idle) => {
    const steps = ["#again:not([hidden])", "#roll:enabled", ".target:not(.preview)", ".piece:enabled", "#choices :enabled"];
    return steps.find((selector) => document.querySelector(`${idle} ${selector}`));
  }, IDLE, { polling: 5 });
  return step.jsonValue();
}

/** Makes up to this many steps, and tells whether the game is over. */
async function playOn(page, act, steps = 2000) {
  for (let step = 0; step < steps; step++) {
    const selector = await nextStep(page);
    if (selector.startsWith("#again")) return true;
    await act(selector);
  }
  return false;
}

/** Checks the ended game against its record, as the command line reads that. */
async function checkEnd(page, pieces) {
  const file = await downloaded(page, "#save");
  const { winner, rolls } = rig.json("replay", file);
  assert.match(await page.textContent("#prompt"), new RegExp(`\\(${winner}\\) wins after ${rolls} rolls`));
  const home = (await places(page)).filter((place) => place.toLowerCase().startsWith(winner) && place.endsWith("home"));
  assert.equal(home.length, pieces);
  assert.ok(await page.isVisible("#tally"));
  return file;
}

test("a whole game of finkel by keyboard, across a reload, and then its record replayed", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await photograph(page, "lobby");
  await startGame(page, "finkel", "expectimax");
  await page.check("#brisk");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("Escape");
  const enter = () => page.keyboard.press("Enter");
  assert.equal(await playOn(page, enter, 61), false);
  await nextStep(page);
  const before = await places(page);
  await page.reload();
  await nextStep(page);
  assert.deepEqual(await places(page), before);
  await photograph(page, "table");
  assert.ok(await playOn(page, enter));
  const [file, end] = [await checkEnd(page, 7), await places(page)];
  const waits = await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("games/")).map(({ duration }) => duration));
  waits.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => waits[Math.floor(share * waits.length)]);
  t.diagnostic(`${waits.length} requests: median ${median.toFixed(1)} ms, 95% within ${slow.toFixed(1)} ms`);
  assert.ok(median < 100);

  await page.setInputFiles("#open-file", file);
  await page.getByText("The start.").waitFor();
  assert.ok((await places(page)).every((place) => place.endsWith("waiting")));
  await page.check("#hints");
  await page.locator("#replay-blunders button").first().click();
  assert.match(await page.textContent("#replay-words"), /It cost [\d.]+ points/);
  await photograph(page, "replay");
  await page.press("#replay-slider", "End");
  assert.deepEqual(await places(page), end);
});

test("a whole game of tablet by mouse, in 3D", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, "tablet", "greedy");
  await page.check("#brisk");
  await page.check("#tilt");
  assert.match(await page.textContent("#side-0"), /15 counters.*swallow.*storm-bird.*raven.*rooster.*eagle/);
  assert.equal(await page.textContent("#pot"), "Pot 20");
  const clicked = new Set();
  const click = async (selector) => {
    const box = await page.locator(selector === ".piece:enabled" ? `${selector} i:last-child` : selector).first().boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    clicked.add(selector);
  };
  await playOn(page, click, 24);
  await nextStep(page);
  await photograph(page, "tablet-3d");
  assert.ok(await playOn(page, click, 600));
  assert.equal(clicked.size, 4, "it rolled, moved, picked a launch square and gambled");
  await checkEnd(page, 5);
  const purses = (await page.locator(".side .coins").allTextContents()).map((text) => parseInt(text));
  assert.equal(purses[0] + purses[1], 50);
});

test("a move is previewed, walks its route, waits for the end of the turn, and can be undone", async (t) => {
  const page = await rig.open(t);
  await startGame(page, TWOS, "human", "first");
  await page.uncheck("#automatic");
  await page.click("#roll");
  await page.hover(".piece:enabled >> nth=1 >> i >> nth=-1");
  assert.deepEqual([await page.locator(".passed").count(), await page.getAttribute(".target", "aria-label")], [2, "enter at 2 (A3)"]);
  await page.click("#side-0 .chip >> nth=1");
  await page.locator("#end-turn").waitFor();
  assert.deepEqual((await places(page)).slice(0, 2), ["Light piece 1, waiting", "Light piece 2, A3"]);
  await page.keyboard.press("u");
  await page.getByLabel("Light piece 2, waiting").and(page.locator(":enabled")).waitFor({ state: "attached" });
  await page.keyboard.press("1");
  await page.click("#end-turn");
  await page.locator("#side-1.active").waitFor();
  assert.equal((await places(page))[0], "Light piece 1, A3");
});

test("at phone width nothing overflows, and the chances are the solver's", async (t) => {
  const page = await rig.open(t, { viewport: { width: 375, height: 740 }, hasTouch: true });
  await startGame(page, "finkel+pieces=2", "greedy", "first");
  await page.check("#hints");
  await page.locator("#meter").waitFor();
  const exact = 100 * rig.json("solve", "finkel+pieces=2").light_win;
  assert.equal(await page.textContent("#meter-light"), `light ${exact.toFixed(1)}%`);
  await page.tap("#roll");
  assert.match(await page.textContent("#choices button"), /\d%$/);
  await photograph(page, "phone");
  for (const room of ["Workshop", "Table"]) {
    await page.getByRole("link", { name: room }).click();
    await page.locator("nav [aria-current=true]", { hasText: room }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, room);
  }
});

test("a round through the workshop: draw, mend, compare, download and play", async (t) => {
  const page = await rig.open(t);
  const settled = () => page.waitForSelector("#room-workshop[aria-busy=false]");
  await page.click("#lobby-cancel");
  await page.getByRole("link", { name: "Workshop" }).click();
  await page.selectOption("#original", "finkel+pieces=2");
  await settled();
  await page.click("#cell-B2");
  await page.getByLabel("Light's route").check();
  await page.click("#route-clear");
  for (const square of ["A3", "A1", "B2"]) await settled().then(() => page.click(`#cell-${square}`));
  await settled();
  assert.match(await page.textContent("#draft-error"), /A1 and B2 are not in one row or column/);
  assert.ok(await page.isDisabled("#try"));
  await page.click("#route-back");
  for (const square of ["B1", "B6"]) await settled().then(() => page.click(`#cell-${square}`));
  await page.fill("[name=dice]", "d3");
  await settled();
  // Before the betting, whose comparison would train a bot, which a build for tests is slow at.
  await page.click("#compare");
  await page.locator("#charts img").first().waitFor({ timeout: 90_000 });
  await page.waitForFunction(() => document.querySelector("#charts img").naturalWidth > 0);
  assert.match(await page.textContent("#findings"), /yours/);
  await photograph(page, "comparison");

  await page.check("#with-betting");
  await page.fill("[name=ante]", "7");
  await settled();
  assert.match(await page.textContent("#draft-words"), /3 \(1 in 3\).*pays 7 into the pot/);
  await page.evaluate(() => scrollTo(0, 0));
  await photograph(page, "workshop");

  const text = readFileSync(await downloaded(page, "#download"), "utf8");
  for (const line of ['route = "A3 A1 B1 B6"', "o * o * o o o o", 'dice = "d3"']) assert.ok(text.includes(line), text);

  await page.fill("#toml", `${text.replace("pieces = 2", "")}\n[[piece]]\nname = "<b>owl</b>"\nenter_roll = 1`);
  await settled();
  assert.equal(await page.inputValue("[name=name]"), "<b>owl</b>");
  await page.click("#try");
  await page.click("#lobby-start");
  await page.waitForSelector(IDLE);
  assert.equal(await page.textContent("#side-0 .chip"), "<b>owl</b>");
  assert.deepEqual([await page.textContent("#pot"), await page.locator("#board .rosette").count()], ["Pot 14", 6]);
});

test("the workshop's form adds and removes tables, and writes each kind of value", async (t) => {
  const page = await rig.open(t);
  const settled = () => page.waitForSelector("#room-workshop[aria-busy=false]");
  const validText = async () => {
    await settled();
    assert.equal(await page.textContent("#draft-error"), "");
    return page.inputValue("#toml");
  };
  await page.click("#lobby-cancel");
  await page.getByRole("link", { name: "Workshop" }).click();
  await page.selectOption("#original", "finkel");
  await settled();
  assert.ok(await page.isChecked("[name=overtake]"));

  await page.uncheck("[name=overtake]");
  await page.selectOption("[name=exit]", "bounce");
  await page.fill("[name=repeat_rolls]", "1, 4");
  await page.fill("[name=dice]", "1=3, 2=1, 4=1");
  const edited = await validText();
  for (const line of ["overtake = false", 'exit = "bounce"', "repeat_rolls = [1, 4]", "[dice]\n1 = 3"]) {
    assert.ok(edited.includes(line), edited);
  }

  await page.click("#reset");
  await settled();
  await page.check("#with-gamble");
  await page.check("#with-betting");
  await page.click("#add-piece");
  await page.click("#add-piece");
  assert.match(await validText(), /name = "bird 2"\nenter_roll = 2/);
  assert.equal(await page.locator("[name=pieces]").count(), 0);
  await page.locator("#add-piece").scrollIntoViewIfNeeded();
  await photograph(page, "form");

  await page.uncheck("#with-gamble");
  await page.getByRole("button", { name: "Remove" }).first().click();
  assert.doesNotMatch(await validText(), /bird 1|\[gamble/);
  await page.getByRole("button", { name: "Remove" }).click();
  assert.doesNotMatch(await validText(), /\[\[piece/);
  assert.ok(await page.isVisible("[name=pieces]"));
});
