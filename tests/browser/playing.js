// Playing at the table as a person does.

import { IDLE } from "./rig.js";

export const places = (page) => page.locator(".piece").evaluateAll((pieces) => pieces.map((piece) => piece.ariaLabel));

export async function startGame(page, rules, opponent, starts = "throw") {
  await page.locator("#lobby-more").evaluate((folded) => (folded.open = true));
  await page.selectOption("#lobby-rules", rules);
  await page.selectOption("#lobby-second", opponent);
  await page.selectOption("#lobby-starts", starts);
  await page.fill("#lobby-seed", "11");
  await page.click("#lobby-start");
  await page.locator("#lobby").waitFor({ state: "hidden" });
  await page.waitForSelector(IDLE);
}

/** Waits until the player has something to do, and tells what. */
export async function nextStep(page) {
  const step = await page.waitForFunction((idle) => {
    const steps = ["#again:not([hidden])", "#roll:enabled", "#end-turn:enabled", ".target:not(.preview)", ".piece:enabled", "#choices :enabled"];
    return steps.find((selector) => document.querySelector(`${idle} ${selector}`));
  }, IDLE, { polling: 5 });
  return step.jsonValue();
}

/** Makes up to this many steps, and tells whether the game is over. */
export async function playOn(page, act, steps = 2000) {
  for (let step = 0; step < steps; step++) {
    const selector = await nextStep(page);
    if (selector.startsWith("#again")) return true;
    // The table may end the turn by itself at any moment, so this button need not be there still.
    await (selector.startsWith("#end-turn") ? page.locator("#end-turn").evaluate((end) => end.click()) : act(selector));
  }
  return false;
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}
