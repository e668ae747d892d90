import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { nextStep, places, playOn, secondTab, startGame } from "./playing.js";
import { IDLE, TOUCH, downloaded, photograph, startRig } from "./rig.js";

const TWOS = "finkel+pieces=2+dice={2=1}+exit=overshoot";
const CROWDED = "finkel+dark_pieces=1+safe=all+start=[1,3,5,7,9,11,13]+dark.start=[]+dice={1=1}";
const STALLING = "tournament+start=[3,5,7,9,11]+dark.start=[]+dice={1=1}";
const STACKED = "murray+pieces=3+stack=all+start=[6,6]+dark.start=[]+dice={1=1}";
const LOST = "finkel+pieces=1+start=[14]+dark.start=[]+dice={1=1}";
const HAND = "finkel+pieces=2+hand=2+unused=play+dice=d3+square.A3.go=forward 3+square.A3.optional=true";
const rig = await startRig("--budget", "20000", ...[TWOS, CROWDED, STALLING, STACKED, LOST, HAND, "finkel+pieces=2", "finkel+pieces=4"].flatMap((name) => ["-v", name]));
after(rig.stop);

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
  // Four pieces are solved at once, where a review of seven would wait for a network that passes its check.
  await startGame(page, "finkel+pieces=4", "expectimax");
  await page.check("#brisk");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("Escape");
  const enter = () => page.keyboard.press("Enter");
  assert.equal(await playOn(page, enter, 31), false);
  // The table ends a turn by itself and the bot then moves, so the pieces stand still only before the player's roll.
  while ((await nextStep(page)) !== "#roll:enabled") await playOn(page, enter, 1);
  const before = await places(page);
  await page.reload();
  await nextStep(page);
  assert.deepEqual(await places(page), before);
  await photograph(page, "table");
  assert.ok(await playOn(page, enter));
  await photograph(page, "end");
  assert.ok(await page.isVisible("#review"));
  const [file, end] = [await checkEnd(page, 4), await places(page)];

  await page.setInputFiles("#open-file", file);
  await page.getByText("The start.").waitFor();
  const standing = await places(page);
  assert.ok(standing.length > 0 && standing.every((place) => place.endsWith("waiting")));
  const blunder = page.locator("#replay-blunders button").first();
  const turn = Number(/^(Player) lost [\d.]+ points at turn (\d+)$/.exec(await blunder.textContent())[2]);
  await blunder.click();
  assert.match(await page.textContent("#replay-words"), /It cost [\d.]+ points. The better choice/);
  assert.deepEqual([await page.locator(".target").count(), await page.locator("#log li").count()], [1, turn - 1]);
  assert.match(await page.textContent("#replay-players"), /Player, \w+\d+% \(\d+ of \d+\)/);
  assert.ok((await page.locator("#stage").boundingBox()).y >= -1, "the board is in view");
  await photograph(page, "replay");
  await page.press("#replay-slider", "End");
  assert.deepEqual(await places(page), end);
});

test("a whole game of tablet by mouse, in 3D", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, "tablet", "greedy");
  await page.check("#brisk");
  await page.check("#tilt");
  await page.evaluate(() => scrollTo(0, 0));
  assert.match(await page.textContent("#side-0"), /15 counters.*swallow · on a 2.*storm-bird.*raven.*rooster.*eagle/);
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
  assert.ok(purses.includes(Number(/has (\d+) counters/.exec(await page.textContent("#prompt"))[1])));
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

test("at phone width nothing overflows, and the chances are the solver's", TOUCH, async (t) => {
  const page = await rig.open(t, { viewport: { width: 375, height: 740 }, hasTouch: true });
  await startGame(page, "finkel+pieces=2", "greedy", "first");
  await page.check("#hints");
  await page.locator("#meter").waitFor();
  const exact = 100 * rig.json("solve", "finkel+pieces=2").light_win;
  assert.equal(await page.textContent("#meter-light"), `light ${exact.toFixed(1)}%`);
  await page.tap("#roll");
  assert.match(await page.textContent("#choices b"), /\d%$/);
  await photograph(page, "phone");
  for (const room of ["Workshop", "Table"]) {
    await page.getByRole("link", { name: room }).click();
    await page.locator("nav [aria-current=true]", { hasText: room }).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, room);
  }
});

test("a newcomer gets a game in two clicks, sees the routes, and is taught each rule once", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  assert.ok(await page.isHidden("#lobby-seed"));
  await page.getByRole("radio", { name: "A short game" }).check();
  await page.locator("#lobby-seed").evaluate((folded) => (folded.value = "11"));
  await page.click("#lobby-start");
  await page.waitForSelector(IDLE);
  assert.match(await page.textContent("#game"), /Easy bot/);
  assert.equal(await page.textContent("#label"), "A short game");
  assert.ok(await page.locator(".labels .step").first().isHidden());
  assert.deepEqual([await page.locator(".route .entry").count(), await page.locator(".route .exit").count()], [2, 2]);
  assert.match(await page.textContent("#rules"), /Light goes from A4 to A1 to B1 to B8 to A8 to A7.*Count the dots/);
  await page.check("#brisk");
  const lessons = [];
  await playOn(page, async (selector) => {
    if (await page.isVisible("#lesson")) lessons.push(await page.textContent("#lesson b"));
    if (lessons.length === 2) await photograph(page, "lesson");
    await page.locator(selector).first().dispatchEvent("click");
  });
  assert.deepEqual(lessons, [...new Set(lessons)]);
  for (const topic of ["The race", ...(await page.locator("#rules dt").allTextContents()).slice(2, -1)]) assert.ok(lessons.includes(`${topic}. `), topic);

  await page.click("#new-game");
  await startGame(page, TWOS, "greedy", "first");
  // The finished game is idle too, until the new one takes its place.
  await page.waitForSelector(`${IDLE} #roll:enabled`);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "1 Enter" }).waitFor();
});

test("on a phone no square is covered or out of view, and a first tap only previews", TOUCH, async (t) => {
  for (const [width, height] of [[360, 640], [844, 390]]) {
    const page = await rig.open(t, { viewport: { width, height }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
    await photograph(page, `lobby-${width}`);
    await startGame(page, CROWDED, "greedy", "first");
    await page.check("#hints");
    await page.evaluate(() => scrollTo(0, 0));
    await page.tap("#roll");
    await page.locator("#choices b").nth(5).waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    const hidden = await page.locator(".face .square").evaluateAll((squares) => squares.filter((square) => {
      const { left, top, right, bottom } = square.getBoundingClientRect();
      const isInView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return !isInView || !document.elementFromPoint((left + right) / 2, (top + bottom) / 2).closest("#stage");
    }).length);
    assert.equal(hidden, 0, `at ${width}`);
    const heights = await page.locator("#turn button:visible, .toolbar button:visible").evaluateAll((all) => all.map((each) => each.offsetHeight));
    assert.ok(Math.min(...heights) >= 44);

    const before = await places(page);
    await page.tap("#choices button >> nth=0");
    await page.locator(".target").waitFor();
    await photograph(page, `crowded-${width}`);
    assert.deepEqual(await places(page), before);
    await page.tap("#choices button >> nth=0");
    await page.locator("#log li").nth(1).waitFor();
  }
});

test("a stack shows its size and its key, and a piece on a returning route its way", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, STACKED, "human", "first");
  await page.click("#roll");
  await page.locator("#choices button").first().waitFor();
  await photograph(page, "stack");
  assert.equal(await page.locator(".piece.seat-0", { hasText: "×2" }).getAttribute("aria-label"), "Light piece 3, B2");
  assert.equal(await page.textContent("#choices button:has-text('Move') kbd"), "3");
  assert.ok(await page.locator(".piece.seat-0", { hasText: "×2" }).locator(".way").isVisible());
});

test("perfect play on unsolved rules is refused in the lobby, with an offer to solve", async (t) => {
  const page = await rig.open(t);
  await page.getByRole("radio", { name: "Perfect" }).check();
  await page.getByRole("radio", { name: "finkel", exact: true }).check();
  await page.click("#lobby-start");
  await page.locator("#lobby-solve").waitFor();
  assert.match(await page.textContent("#lobby-error"), /finkel is not solved yet/);
});

test("a game outlasts a failed request, a new tab, a restart of the server, and saving", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, "finkel+pieces=2", "greedy", "second");
  await page.route("**/api/game", (route) => route.abort(), { times: 1 });
  await page.locator("#alert").waitFor();
  await page.locator("#roll:enabled").waitFor();
  assert.ok(await page.isHidden("#alert"));
  await page.uncheck("#automatic");
  await page.click("#roll");
  await page.locator("#roll:enabled").waitFor({ state: "hidden" });
  const state = async (tab) => {
    await tab.waitForSelector(IDLE);
    return [await places(tab), ...(await Promise.all(["#dice output", "#whose", "#side-0 h2", "#rules dd:last-child"].map((id) => tab.textContent(id))))];
  };
  const before = await state(page);

  const tab = await secondTab(page);
  assert.deepEqual(await state(tab), before);
  const file = await downloaded(page, "#save");
  await rig.restart();
  await tab.reload();
  assert.deepEqual(await state(tab), before);
  await tab.setInputFiles("#open-file", file);
  await tab.waitForTimeout(300);
  assert.deepEqual(await state(tab), before);
});

test("where the network fails its check, the page says why and shows no chances", { timeout: 60_000 }, async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, STALLING, "human", "first");
  await page.check("#hints");
  await page.locator("#advice-note", { hasText: "failed its check" }).waitFor();
  await page.click("#roll");
  await page.waitForSelector(`${IDLE} #choices :enabled`);
  await photograph(page, "no-chances");
  assert.match(await page.textContent("#advice-note"), /stall/);
  assert.equal(await page.locator("#choices b").count(), 0);
  assert.ok(await page.isHidden("#meter"));
});

test("a move can be played while the chances are still being worked out", { timeout: 60_000 }, async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  // Firefox's driver drops the body of a request that it reroutes, so the answers are changed inside the page.
  await page.evaluate(() => {
    const ask = fetch;
    globalThis.polls = 0;
    globalThis.fetch = async (address, options) => {
      const response = await ask(address, options);
      if (!address.endsWith("advice")) return response;
      globalThis.polls += 1;
      return Response.json({ note: "Getting ready", isWaiting: true, light: null, worths: [], review: null });
    };
  });
  await startGame(page, TWOS, "human", "first");
  await page.check("#hints");
  await page.click("#roll");
  await page.waitForSelector(`${IDLE} #choices :enabled`);
  await page.waitForFunction((seen) => globalThis.polls >= seen + 2, await page.evaluate(() => globalThis.polls));
  await page.click("#choices :enabled");
  await page.waitForFunction(() => document.querySelectorAll("#log li").length > 1);
});

test("two tabs share a game, and neither a restart nor the older tab takes it back", async (t) => {
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await startGame(page, TWOS, "human", "first");
  await page.uncheck("#automatic");
  const tab = await secondTab(page);
  await tab.waitForSelector(`${IDLE} #roll:enabled`);
  await page.bringToFront();
  await page.click("#roll");
  await page.click("#side-0 .chip:enabled >> nth=1");
  await page.locator("#end-turn").waitFor();
  const moved = await places(page);
  assert.equal(moved[1], "Light piece 2, A3");
  await tab.bringToFront();
  await tab.locator("#end-turn").waitFor();
  await rig.restart(async () => {
    assert.match(readFileSync(await downloaded(tab, "#save"), "utf8"), /light 2: 0 to 2/);
    await tab.click("#end-turn");
    await tab.locator("#alert").waitFor();
  });
  for (const each of [tab, page]) {
    await each.bringToFront();
    await each.locator("#side-1.active").waitFor();
    assert.deepEqual(await places(each), moved);
  }
});

test("a lost game comes back as a lost game, and an earlier release's game opens", async (t) => {
  const stored = JSON.stringify({ id: "00ab", record: readFileSync("tests/samples/record-1-saved/finkel.toml", "utf8") });
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await page.evaluate((text) => localStorage.setItem("game", text), stored);
  await page.reload();
  await page.waitForSelector(IDLE);
  assert.equal(await page.textContent("#dice output"), "2");
  await page.click("#new-game");
  await startGame(page, LOST, "greedy", "second");
  await page.locator("#again").waitFor();
  await rig.restart();
  await page.reload();
  await page.locator("#again").waitFor();
  assert.match(await page.textContent("#whose"), /^You lost/);
  assert.deepEqual([await page.locator("#turn.won").count(), await page.textContent("#side-0 h2 small")], [0, "light · bot"]);
});

test("a stored game with its rating, and links to a game and to a draft, open as they were made", async (t) => {
  const [storage, links] = ["storage", "links"].map((name) => JSON.parse(readFileSync(`tests/samples/browser-2/${name}.json`, "utf8")));
  const page = await rig.open(t, { reducedMotion: "reduce" });
  await page.evaluate((items) => void Object.assign(localStorage, items), storage);
  await page.reload();
  await page.getByText("greedy (light) wins after 43 rolls.").first().waitFor();
  assert.deepEqual([await page.getByLabel("Good").isChecked(), await page.inputValue("#remark")], [true, "Short"]);
  const game = await rig.open(t, { address: rig.url + links.game, waitsFor: "#replay" });
  assert.equal(rig.json("replay", await downloaded(game, "#save")).rolls, 43);
  const draft = await rig.open(t, { address: rig.url + links.variant, waitsFor: "#room-workshop[aria-busy=false]" });
  assert.match(await draft.inputValue("#toml"), /"B6"[^]*miss_turn = true/);
});

test("storage that is blocked or full is told of, and the game goes on", async (t) => {
  const blocked = () => Object.defineProperty(globalThis, "localStorage", { get: () => JSON.parse("") });
  const full = () => (Storage.prototype.setItem = () => JSON.parse(""));
  for (const prepare of [blocked, full]) {
    const page = await rig.open(t, { reducedMotion: "reduce", prepare });
    await startGame(page, TWOS, "greedy", "first");
    await page.click("#roll");
    await page.click("#choices :enabled");
    await page.locator("#log li").nth(2).waitFor();
    assert.match(await page.locator("#unsaved:visible").textContent(), /not keeping/);
  }
});

test("on a phone every choice and every lesson is in sight, all game long", TOUCH, async (t) => {
  for (const [width, height] of [[360, 640], [844, 390]]) {
    for (const rules of ["tournament", "tablet", "senet"]) {
      const page = await rig.open(t, { viewport: { width, height }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
      await page.locator("#brisk").evaluate((box) => (box.checked = true));
      await startGame(page, rules, "greedy", "first");
      let step = 0;
      await playOn(page, async (selector) => {
        const cut = await page.locator("#turn button:visible, #lesson:visible, .face .square").evaluateAll((all) => all.filter((each) => {
          const { right, bottom } = each.getBoundingClientRect();
          return right > innerWidth || bottom > Math.min(innerHeight, each.closest("#turn, #stage").getBoundingClientRect().bottom) + 1;
        }).map((each) => each.textContent));
        assert.deepEqual(cut, [], `${rules} at ${width}`);
        if (++step === 12) await photograph(page, `${rules}-${width}`);
        await page.locator(selector).last().dispatchEvent("click");
      }, 40);
    }
  }
});

test("a roll of a hand is picked on a phone, and the game is played to its end", TOUCH, async (t) => {
  const page = await rig.open(t, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });
  await page.locator("#brisk").evaluate((box) => (box.checked = true));
  await startGame(page, HAND, "greedy", "first");
  let picks = 0;
  await playOn(page, async (selector) => {
    const [low, high] = await page.locator("#hand button:enabled").allTextContents();
    if (selector !== ".piece:enabled" || !high || low === high) return page.locator(selector).first().dispatchEvent("click");
    await page.tap("#hand button >> nth=0");
    assert.equal(await page.textContent("#hand [aria-pressed=true]"), low);
    if (picks++ === 0) await photograph(page, "hand");
    await page.tap("#choices button >> nth=0");
    await page.tap("#choices button >> nth=0");
    await page.locator("#log li", { hasText: new RegExp(`^Player.* with the ${low}`) }).first().waitFor({ state: "attached" });
  });
  assert.ok(picks > 0);
  await checkEnd(page, 2);
});
