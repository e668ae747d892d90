import { get } from "./api.js";
import { button, complain, part } from "./dom.js";
import { openLobby, setUpLobby } from "./lobby.js";
import { refit, resume, setUpTable } from "./table.js";
import { setUpWorkshop } from "./workshop.js";

function showRoom() {
  const room = location.hash === "#workshop" ? "workshop" : "play";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("href")?.slice(1);
    link.ariaCurrent = String(name === room);
    part(`room-${name}`).hidden = name !== room;
  }
  refit();
  if (room === "play" && part("game").hidden) openLobby();
}

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
button("alert-close").onclick = () => (part("alert").hidden = true);

const menu = await get("menu").catch(complain);
setUpTable();
setUpLobby(menu);
await Promise.all([resume(), setUpWorkshop(menu)]);
addEventListener("hashchange", showRoom);
showRoom();
