import { Box } from "./box.js";
import { h, say } from "./parts.js";

const LID_KEYS = "1234567890-=";
const sound = document.getElementById("sound");
let buzzer;

function buzz(pitch) {
  if (!sound.checked) pitch = null;
  if (pitch && !buzzer) {
    const audio = new AudioContext();
    buzzer = { tone: new OscillatorNode(audio, { type: "square" }), volume: new GainNode(audio) };
    buzzer.tone.connect(buzzer.volume).connect(audio.destination);
    buzzer.tone.start();
  }
  if (!buzzer) return;
  if (pitch) buzzer.tone.frequency.value = pitch;
  buzzer.volume.gain.value = pitch ? 0.03 : 0;
}

function listKeys() {
  const key = (name) => h("kbd", {}, name);
  const more = h("span", { id: "more-keys", hidden: true }, ", ", key("0"), " ", key("-"), " ", key("="));
  document.getElementById("keys").append(
    h("li", {}, say("sim.keys-for-lids", { first: key("1"), last: key("9"), more })),
    h("li", {}, say("sim.key-for-button", { key: key(say("sim.space")) })),
    h("li", {}, say("sim.key-for-lifting", { key: key(say("sim.backspace")) })),
    h("li", { class: "at-a-table" }, say("sim.keys-for-boxes", { left: key("←"), right: key("→") })),
  );
}

listKeys();
const names = await (await fetch("/sim/boxes")).json();
let box; // the one that the keys play
const boxes = names.map((name, index) => new Box(`/sim/pins/${index}`, name, (pitch) => boxes[index] === box && buzz(pitch)));

function choose(chosen) {
  if (box !== chosen) box?.press(false);
  box = chosen;
  for (const each of boxes) each.element.classList.toggle("chosen", each === box);
}

choose(boxes[0]);
for (const each of boxes) {
  for (const type of ["pointerdown", "focusin"]) each.element.addEventListener(type, () => choose(each));
}
document.getElementById("boxes").append(...boxes.map((each) => each.element));
document.body.classList.toggle("table", boxes.length > 1);

const cards = document.getElementById("cards");
cards.checked = new URLSearchParams(location.search).get("look") === "cards";
cards.onchange = () => document.body.classList.toggle("cards", cards.checked);
cards.onchange();

// Space is the box's button, except on a tick box reached by keyboard, which has no other key.
const isButton = (event) => event.key === " " && !event.target.matches("input:focus-visible");

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) choose(boxes.at((boxes.indexOf(box) + step) % boxes.length));
  const lid = LID_KEYS.indexOf(event.key) + 1;
  if (!lid && !isButton(event) && event.key !== "Backspace") return;
  event.preventDefault();
  if (event.repeat) return;
  if (lid) box.flip(lid);
  else if (isButton(event)) box.press(true);
  else box.liftAll();
});
addEventListener("keyup", (event) => {
  if (!isButton(event)) return;
  event.preventDefault();
  box.press(false);
});
addEventListener("blur", () => box.press(false));
// After a mouse click, give Space back to the box.
addEventListener("click", (event) => {
  if (event.detail > 0) setTimeout(() => document.activeElement.blur());
});
