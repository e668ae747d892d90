import { parsed, request } from "./api.js";
import { button, clearComplaint, complain, part } from "./dom.js";
import { takeLink } from "./links.js";
import { openLobby, setUpLobby, startWith } from "./lobby.js";
import { designs, hasWorkshop } from "./shared.js";
import { openRecord, refit, resume, setUpTable } from "./table.js";
import { enterWorkshop, openLinkedDraft, setUpWorkshop } from "./workshop.js";

/** @param {boolean} opensLobby Whether an empty table asks for a new game. */
async function showRoom(opensLobby) {
  const room = location.hash === "#workshop" && hasWorkshop ? "workshop" : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("href")?.slice(1);
    link.ariaCurrent = String(name === room);
    part(`room-${name}`).hidden = name !== room;
  }
  document.body.className = room;
  refit();
  if (room === "workshop") await enterWorkshop();
  else if (part("game").hidden && opensLobby) openLobby();
}

async function followLink() {
  const link = await takeLink();
  if (link?.kind === "game") await openRecord(link.text);
  else if (link && hasWorkshop) await openLinkedDraft(JSON.parse(link.text));
  else if (link) await startWith(JSON.parse(link.text));
}

addEventListener("error", ({ error }) => error && complain(error));
addEventListener("unhandledrejection", ({ reason }) => complain(reason));
button("alert-close").onclick = clearComplaint;
part("rooms").hidden = !hasWorkshop;

const menu = parsed(await request("GET", "menu"));
setUpTable();
setUpLobby(menu);
setUpWorkshop(menu);
await resume().catch(complain);
await followLink().catch(complain);
if (designs.length > 0 && part("game").hidden && location.hash !== "#workshop") await startWith({ name: designs[0] });
part("loading").hidden = true;
addEventListener("hashchange", async ({ isTrusted }) => {
  // The lobby itself announces the change when it has a game to put on the table.
  if (isTrusted) await followLink().catch(complain);
  showRoom(isTrusted);
});
showRoom(true);
