import { get } from "./api.js";
import { button, clearComplaint, complain, part } from "./dom.js";
import { openLobby, setUpLobby } from "./lobby.js";
import { refit, resume, setUpTable } from "./table.js";
import { setUpWorkshop } from "./workshop.js";

/** @param {boolean} opensLobby Whether an empty table asks for a new game. */
function showRoom(opensLobby) {
  const room = location.hash === "#workshop" ? "workshop" : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("href")?.slice(1);
    link.ariaCurrent = String(name === room);
    part(`room-${name}`).hidden = name !== room;
  }
  refit();
  if (room === "play" && part("game").hidden && opensLobby) openLobby();
}

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
button("alert-close").onclick = clearComplaint;

const menu = await get("menu").catch(complain);
setUpTable();
setUpLobby(menu);
await Promise.all([resume(), setUpWorkshop(menu)]);
// The lobby itself announces the change when it has a game to put on the table.
addEventListener("hashchange", ({ isTrusted }) => showRoom(isTrusted));
showRoom(true);
