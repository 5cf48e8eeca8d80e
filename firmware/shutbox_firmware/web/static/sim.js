// The simulator's page: its boxes, which of them the keys play, the buzzer and the help.

import { Box } from "./box.js";
import { listKeys, playByKeys } from "./keys.js";
import { $ } from "./parts.js";

let buzzer;

function buzz(pitch) {
  if (!$("sound").checked) pitch = null;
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

const get = async (path) => (await fetch(path)).json();
const [names, about] = await Promise.all([get("/sim/boxes"), get("/sim/about")]);
let box; // the one that the keys play
const boxes = names.map((name, index) => new Box(`/sim/pins/${index}`, name, about, {
  onPitch: (pitch) => boxes[index] === box && buzz(pitch),
  onLids: listKeys,
}));

function choose(chosen) {
  if (box === chosen) return;
  box?.button.forget();
  buzz(null);
  box = chosen;
  for (const each of boxes) each.element.classList.toggle("chosen", each === box);
}

function chooseAlong(step) {
  if (boxes.length === 1) return;
  document.activeElement.blur(); // or Space would work a control of the box that was left
  choose(boxes.at((boxes.indexOf(box) + step) % boxes.length));
  box.element.scrollIntoView({ block: "nearest" });
}

choose(boxes[0]);
for (const each of boxes) {
  for (const type of ["pointerdown", "focusin"]) each.element.addEventListener(type, () => choose(each), true);
}
$("boxes").append(...boxes.map((each) => each.element));
document.body.classList.toggle("table", boxes.length > 1);
playByKeys(() => box, chooseAlong);
addEventListener("blur", () => box.button.forget());
document.addEventListener("visibilitychange", () => box.button.forget());

$("cards").checked = new URLSearchParams(location.search).get("look") === "cards";
$("cards").onchange = () => document.body.classList.toggle("cards", $("cards").checked);
$("cards").onchange();

$("open-help").onclick = (event) => {
  box.button.forget();
  if (event.detail > 0) $("open-help").blur(); // so that Space is the box's again when the help closes
  $("help-hint").hidden = box.element.dataset.way !== "box";
  $("help-no-move").hidden = !$("help-hint").hidden;
  $("help").showModal();
};
$("close-help").onclick = () => $("help").close();
