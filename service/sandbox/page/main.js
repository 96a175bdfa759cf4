import { drawComposer } from "./composer.js";
import { byId } from "./dom.js";
import { drawMessages } from "./messages.js";
import { drawApp } from "./mini-app.js";
import "./profile-photo.js";
import "./voice-notes.js";
import { drawPeople } from "./people.js";
import { connect, events, world } from "./session.js";
import { drawThreads } from "./threads.js";

const offline = byId("offline", HTMLElement);

events.addEventListener("change", () => {
  offline.hidden = true;
  document.title = `${world.me.name} · Oyako sandbox`;
  document.body.classList.add("connected");
  drawPeople();
  drawThreads();
  drawComposer();
  drawMessages();
  drawApp();
});

events.addEventListener("offline", () => {
  offline.hidden = false;
});

connect();
