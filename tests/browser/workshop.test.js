import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { secondTab } from "./playing.js";
import { IDLE, downloaded, photograph, startRig } from "./rig.js";

const rig = await startRig("--budget", "20000", "-v", "finkel+pieces=2");
after(rig.stop);

const settled = (page) => page.waitForSelector("#room-workshop[aria-busy=false]");

async function openWorkshop(t, original, options) {
  const page = await rig.open(t, options);
  await page.click("#lobby-cancel");
  await page.getByRole("link", { name: "Workshop" }).click();
  await settled(page);
  await page.selectOption("#original", original);
  await page.click("#draft-new");
  await page.locator("#drafts option").nth(1).waitFor({ state: "attached" });
  await settled(page);
  return page;
}

async function validText(page) {
  await settled(page);
  assert.equal(await page.textContent("#draft-error-text"), "");
  return page.inputValue("#toml");
}

test("a round through the workshop: draw, mend, compare, download and play", async (t) => {
  const page = await openWorkshop(t, "finkel+pieces=2");
  await page.click("#cell-B2");
  await page.getByLabel("Light's route").check();
  const drawn = await validText(page);
  await page.click("#route-clear");
  await settled(page);
  await page.click("#draft-undo");
  assert.equal(await validText(page), drawn);
  await page.click("#route-clear");
  for (const square of ["A3", "A1", "B2"]) await settled(page).then(() => page.click(`#cell-${square}`));
  await settled(page);
  assert.match(await page.textContent("#draft-error"), /A1 and B2 are not in one row or column/);
  assert.equal(await page.textContent("#cell-A1 .steps"), "3");
  await page.click("#try");
  await page.locator("#canvas[aria-invalid]").waitFor();
  assert.ok(await page.isHidden("#lobby"));
  await page.click("#route-back");
  for (const square of ["B1", "B6"]) await settled(page).then(() => page.click(`#cell-${square}`));
  await page.fill("[name=dice]", "d3");
  await settled(page);
  // Before the betting, whose comparison would train a bot, which a build for tests is slow at.
  await page.click("#compare");
  await page.locator("#scorecard table").waitFor({ timeout: 90_000 });
  await photograph(page, "comparison");
  await page.click("#comparison-rest summary");
  await page.locator("#charts img").first().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("#charts img").naturalWidth > 0);
  assert.match(await page.textContent("#findings"), /yours/);
  assert.doesNotMatch(await page.textContent("#comparison"), /--/);

  await page.check("#with-betting");
  await page.fill("[name=ante]", "7");
  await settled(page);
  assert.match(await page.textContent("#draft-words"), /3 \(1 in 3\).*pays 7 into the pot/);
  assert.ok(await page.isHidden("#comparison"), "it is of an older draft");
  await page.evaluate(() => scrollTo(0, 0));
  await photograph(page, "workshop");

  const text = readFileSync(await downloaded(page, "#download"), "utf8");
  for (const line of ['route = "A3 A1 B1 B6"', "o * o * o o o o", 'dice = "d3"']) assert.ok(text.includes(line), text);

  await page.fill("#toml", `${text.replace("pieces = 2", "")}\n[[piece]]\nname = "<b>owl</b>"\nenter_roll = 1`);
  await settled(page);
  assert.equal(await page.inputValue("[data-path='piece.0.name']"), "<b>owl</b>");
  await page.click("#try");
  await page.click("#lobby-start");
  await page.waitForSelector(IDLE);
  assert.equal(await page.textContent("#label"), "My finkel+pieces=2 2");
  assert.equal(await page.textContent("#side-0 .chip"), "<b>owl</b> · on a 1");
  assert.deepEqual([await page.textContent("#pot"), await page.locator("#board .rosette").count()], ["Pot 14", 6]);
});

test("the workshop's form adds and removes tables, and writes each kind of value", async (t) => {
  const page = await openWorkshop(t, "finkel");
  assert.ok(await page.isChecked("[name=overtake]"));

  await page.uncheck("[name=overtake]");
  await page.selectOption("[name=exit]", "bounce");
  await page.fill("[name=repeat_rolls]", "1, 4");
  await page.fill("[name=dice]", "1=3, 2=1, 4=1");
  const edited = await validText(page);
  for (const line of ["overtake = false", 'exit = "bounce"', "repeat_rolls = [1, 4]", "dice = { 1 = 3, 2 = 1, 4 = 1 }"]) {
    assert.ok(edited.includes(line), edited);
  }

  await page.click("#reset");
  await page.locator("[name=overtake]:checked").waitFor();
  await page.check("#with-gamble");
  await page.check("#with-betting");
  await page.click("#add-piece");
  await page.click("#add-piece");
  assert.match(await validText(page), /name = "bird 2"\nenter_roll = 2/);
  assert.equal(await page.locator("[name=pieces]").count(), 0);
  await page.locator("#add-piece").scrollIntoViewIfNeeded();
  await photograph(page, "form");

  await page.uncheck("#with-gamble");
  await page.getByRole("button", { name: "Remove" }).first().click();
  assert.doesNotMatch(await validText(page), /bird 1|\[gamble/);
  await page.getByRole("button", { name: "Remove" }).click();
  assert.doesNotMatch(await validText(page), /\[\[piece/);
  assert.ok(await page.isVisible("[name=pieces]"));
});

test("nothing typed is lost to the form, to starting anew, to a closed tab or to a silent server", async (t) => {
  const page = await openWorkshop(t, "finkel");
  const typed = "# My idea\nextends = 'finkel'\npieces = 4 # short\n";
  await page.fill("#toml", typed);
  await page.fill("#draft-name", "Short");
  await settled(page);
  await page.fill("[name=pieces]", "5");
  assert.equal(await validText(page), typed.replace("4", "5"));
  await page.click("#draft-undo");
  assert.equal(await validText(page), typed);
  await page.click("#draft-redo");

  await page.selectOption("#original", "blitz");
  assert.equal(await validText(page), typed.replace("4", "5"));
  await page.route("**/api/drafts", (route) => route.abort());
  await page.fill("[name=pieces]", "6");
  await page.locator("#alert").waitFor();
  const tab = await page.context().newPage();
  const address = page.url();
  await page.close();
  await tab.goto(address);
  assert.equal(await validText(tab), typed.replace("4", "6"));
  await tab.selectOption("#original", "blitz");
  await tab.click("#draft-new");
  await tab.locator("#drafts option", { hasText: "My blitz" }).waitFor({ state: "attached" });
  await tab.selectOption("#drafts", { label: "Short" });
  assert.equal(await validText(tab), typed.replace("4", "6"));
});

test("steps that look reversible are, and cause no error by themselves", async (t) => {
  const page = await openWorkshop(t, "tablet");
  const words = async () => validText(page).then(() => page.textContent("#draft-words"));
  const before = await words();
  for (const box of ["#with-betting", "#with-gamble"]) {
    await page.uncheck(box);
    await (box === "#with-betting" ? validText(page) : settled(page));
    await page.check(box);
    assert.equal(await words(), before, box);
  }
  for (const columns of ["9", "12"]) {
    await page.fill("#columns", columns);
    await page.press("#columns", "Tab");
    await settled(page);
  }
  assert.equal(await words(), before);
  await page.click("#add-piece");
  assert.match(await validText(page), /bird 1/);

  await page.fill("#toml", "pieces = 4");
  await settled(page);
  await page.click("#add-piece");
  await validText(page);
  await page.getByRole("button", { name: "Remove" }).click();
  assert.equal((await validText(page)).trim(), "pieces = 4");
});

test("an error is marked at its field and its line, and moves nothing", async (t) => {
  const page = await openWorkshop(t, "aseb");
  const top = () => page.locator("[name=rerolls]").evaluate((field) => field.getBoundingClientRect().top);
  await page.locator("[name=rerolls]").scrollIntoViewIfNeeded();
  const before = await top();
  await page.fill("[name=rerolls]", "two");
  await page.locator("[name=rerolls][aria-invalid] ~ .fault").waitFor();
  await photograph(page, "fault");
  assert.equal(await top(), before);
  const line = Number(await page.textContent("#lines .faulty"));
  assert.equal((await page.inputValue("#toml")).split("\n")[line - 1], 'rerolls = "two"');
  await page.fill("[name=rerolls]", "");
  await page.fill("[name=dice]", "{ 1 = 1, 2 = 3 }");
  await page.check("[name=launch_order]").then(() => page.locator(".idle, .fault").first().waitFor());
  await page.uncheck("[name=launch_order]");
  const text = await validText(page);

  await page.fill("#toml", `${text}\n[`);
  await page.locator("#draft-error").waitFor();
  await page.reload();
  await settled(page);
  assert.ok(await page.isVisible("#cell-B12"), "the board is still Aseb's");
  await page.click("#cell-B2");
  assert.match(await validText(page), /o \* o \*/);
  await page.click("#draft-undo");
  assert.equal(await page.inputValue("#toml"), `${text}\n[`);
});

test("effects are painted, figures follow, and a click just after typing plays or prints that draft", async (t) => {
  const page = await openWorkshop(t, "finkel", { viewport: { width: 390, height: 720 } });
  await page.getByLabel("Effects").check();
  await page.selectOption("#effect", "Back 3");
  await page.click("#cell-B6");
  assert.match(await validText(page), /\[\[square\]\]\nat = "B6"\ngo = "back 3"/);
  assert.equal(await page.textContent("#cell-B6 .effect"), "back 3");
  await photograph(page, "workshop-390");

  const started = Date.now();
  await page.fill("[name=pieces]", "2");
  await page.locator("#figures:not(.stale) table").waitFor();
  t.diagnostic(`the figures followed in ${Date.now() - started} ms`);
  const [original, yours] = (await page.locator("#figures tr:nth-child(2) td").allTextContents()).slice(1).map(parseFloat);
  assert.ok(original > 150 && yours < 60, `${original} and ${yours}`);

  assert.equal(readFileSync(await downloaded(page, "#print"), "latin1").slice(0, 4), "%PDF");
  await page.fill("[name=pieces]", "3");
  await page.click("#try");
  await page.click("#lobby-cancel");
  await page.fill("[name=pieces]", "4");
  await settled(page);
  await page.getByRole("link", { name: "Table" }).click();
  await page.click("#lobby-start");
  await page.waitForSelector(IDLE);
  assert.equal(await page.locator(".piece.seat-0").count(), 4);
});

/** Key by key, slowly enough for an answer to come between the keys. */
async function type(page, selector, words) {
  await page.click(selector);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  for (const key of words) await settled(page).then(() => page.keyboard.type(key));
  await settled(page);
  assert.equal(await page.inputValue(`${selector}:focus`), words);
}

test("what is typed key by key stays, with the focus and the file's comments", async (t) => {
  const page = await openWorkshop(t, "finkel");
  await page.fill("#toml", "# Mine\nextends = 'finkel'\n# odd\ndice = { 1 = 20, 2 = 40, 3 = 40 } # three\nrosettes = 'B4'\n");
  await settled(page);
  await type(page, "[name=dice]", "1=1, 2=2, 3=3");
  await page.click("#cell-B2");
  assert.match(await validText(page), /^# Mine\nextends = 'finkel'\n# odd\ndice = { 1 = 1, 2 = 2, 3 = 3 } # three\n/);
  assert.match(await page.textContent("#draft-words"), /Rosettes are on B2 and B4/);
  await type(page, "[name=dice]", "0=1, 1=3, 4=2");
  await type(page, "[name=safe]", "B4 B8");
  await page.click("#add-piece");
  await type(page, "[data-path='piece.0.name']", "big bird");
  assert.match(await page.textContent("#draft-words"), /big bird.*0 \(1 in 6\), 1 \(3 in 6\) or 4 \(2 in 6\).*B4 or B8 is safe/);

  await page.click("#add-square");
  await type(page, "[data-path='square.0.name']", "Old ferry");
  await page.check("[name=pass]");
  await type(page, "[name=dark_pieces]", "x");
  await page.locator("[name=dark_pieces][aria-invalid] ~ .fault").waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await settled(page);
  assert.ok(await page.isChecked("[name=pass]"), "the text box undid only its own typing");
  assert.match(await page.textContent("#canvas"), /Old ferry/);
});

test("an error that is mended in the form leaves the rest of the file as it was typed", async (t) => {
  const page = await openWorkshop(t, "finkel");
  await page.fill("#toml", "pieces = 'x'\nrosettes = 'A1 C1 B6'\nrerolls = 2");
  await settled(page);
  assert.equal(await page.inputValue("[name=rerolls]"), "2");
  await type(page, "[name=pieces]", "3");
  await page.focus("#cell-A1");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await validText(page);
  assert.match(await page.textContent("#draft-words"), /Rosettes are on A1, B2, B6 and C1/);
  await page.selectOption("#original", "senet");
  await page.click("#reset");
  assert.match(await validText(page), /House of Beauty/);
});

test("a second tab neither undoes an edit nor shows another's comparison", async (t) => {
  const page = await openWorkshop(t, "finkel+pieces=2");
  const tab = await secondTab(page);
  await settled(tab);
  await page.bringToFront();
  // The tab that only follows gets its answers first.
  await page.route("**/api/drafts", (route) => setTimeout(() => route.continue(), 400), { times: 2 });
  await type(page, "[name=pieces]", "1");
  await page.click("#compare");
  await page.locator("#scorecard table").waitFor({ timeout: 90_000 });
  await tab.bringToFront();
  await tab.getByRole("link", { name: "Table" }).click();
  await tab.click("#lobby-cancel");
  await tab.getByRole("link", { name: "Workshop" }).click();
  await tab.reload();
  assert.match(await validText(tab), /pieces = 1/);
  assert.ok(await tab.isHidden("#comparison"));
  await tab.click("#draft-undo");
  await page.bringToFront();
  await page.waitForFunction(() => document.querySelector("[name=pieces]").value === "2");
  assert.ok(await page.isHidden("#comparison"));
});

test("figures and a comparison go on after a failed request, and a phone has all of the board", async (t) => {
  const page = await openWorkshop(t, "finkel+pieces=2", { viewport: { width: 360, height: 640 } });
  await page.locator("#figures:not(.stale) table").waitFor();
  for (const path of ["figures", "comparison"]) await page.route(`**/api/${path}`, (route) => route.abort(), { times: 1 });
  await page.fill("[name=pieces]", "1");
  await page.getByText("does not answer").waitFor();
  await page.locator("#figures:not(.stale) table").waitFor();
  const [corner, figures] = await Promise.all(["#cell-C8", "#figures"].map((id) => page.locator(id).boundingBox()));
  assert.ok(corner.x + corner.width <= 360 && figures.y - corner.y < 300);
  await page.locator("#sketch").scrollIntoViewIfNeeded();
  await photograph(page, "workshop-360");
  await page.click("#compare");
  await page.locator("#scorecard table").waitFor({ timeout: 90_000 });
});

test("an earlier release's draft opens with its history", async (t) => {
  const page = await rig.open(t);
  const draft = readFileSync("tests/samples/browser-1/draft.json", "utf8");
  await page.evaluate((text) => localStorage.setItem(`draft ${JSON.parse(text).id}`, text), draft);
  await page.click("#lobby-cancel");
  await page.getByRole("link", { name: "Workshop" }).click();
  assert.match(await validText(page), /pieces = 5/);
  await page.click("#draft-undo");
  assert.match(await validText(page), /pieces = 7/);
});
