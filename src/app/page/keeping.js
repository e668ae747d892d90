// Keeping the game in the browser, so that it outlasts the tab and the server.

/** @import { Game } from "./views.js" */
import { Refusal, get, request } from "./api.js";

/** A tab goes on with its own game, and a new tab with the last one played. */
const STORES = [sessionStorage, localStorage];

/** @param {Game} game */
export async function keep({ id }) {
  const record = await (await request(`games/${id}/record`)).text();
  for (const store of STORES) store.setItem("game", JSON.stringify({ id, record }));
}

/**
 * @param {BodyInit} body
 * @returns {Promise<Game>}
 */
export async function openRecord(body) {
  return (await request("records", { method: "POST", body })).json();
}

/**
 * The kept game, from its record if the server no longer has it.
 * @returns {Promise<{ game: Game, isRestored: boolean } | null>}
 */
export async function recall() {
  const kept = STORES.map((store) => store.getItem("game")).find((text) => text?.startsWith("{"));
  if (!kept) return null;
  const { id, record } = JSON.parse(kept);
  try {
    return { game: await get(`games/${id}`), isRestored: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { game: await openRecord(record), isRestored: true };
  }
}
