// On a projector's page, the teacher shows who sits where by giving the PIN. Only that page gets the names.
// The board uses this, so it must run on a TV's Chromium 68.

import { $, fill, followWithPin, h, ofThisBox, say } from "./parts.js";

const SHOWN_MS = 5 * 60 * 1000; // a projector is soon forgotten

let timer = null;
const refusal = h("span", { role: "alert" });
const field = h("input", { type: "password", autocomplete: "off", required: true, "aria-label": say("settings.pin"), placeholder: say("settings.pin") });
const form = h("form", { hidden: true, onsubmit: submit }, field, " ", h("button", {}, say("settings.unlock")), " ", refusal);
const button = h("button", { type: "button", onclick: toggle }, say("pupils.show"));

function showNames(pin) {
  clearTimeout(timer);
  timer = pin === null ? null : setTimeout(() => showNames(null), SHOWN_MS);
  fill(button, say(pin === null ? "pupils.show" : "pupils.hide"));
  followWithPin(pin, () => showNames(null));
}

function toggle() {
  if (timer !== null) return showNames(null);
  form.hidden = !form.hidden;
  fill(refusal);
  return field.focus();
}

async function submit(event) {
  event.preventDefault();
  const pin = field.value;
  field.value = "";
  try {
    const response = await fetch(ofThisBox("/api/pin"), { headers: { "X-Pin": encodeURIComponent(pin) } });
    if (!response.ok) return fill(refusal, await response.text());
  } catch {
    return fill(refusal, say("common.no-answer"));
  }
  form.hidden = true;
  return showNames(pin);
}

// The page has an element #pupils for the controls.
export function offerPupilsNames(isInClass) {
  if (!button.isConnected) fill($("pupils"), button, " ", form);
  $("pupils").hidden = !isInClass;
}
