// Head starts for the next match, on the page where guests sit down. Nothing is asked until it is opened.

import { $, api, h, named, say, tell, watch } from "./parts.js";
import { redraw } from "./records-parts.js";

let shown, told;
// Each player's input, by name. A redraw uses it again, so that a change from another phone
// disturbs neither what is being typed nor the caret.
const fields = new Map();

async function give(name, points) {
  const state = await api("/api/head-starts", { name, points });
  if (!state) return;
  // An input that has been typed in ignores its defaultValue until its form is reset.
  fields.get(name).form?.reset();
  show(state);
  tell(say(points ? "names.has-a-head-start" : "names.has-no-head-start", { name: named(name), points }));
  told = $("said").textContent;
}

function fieldFor(name, points) {
  if (!fields.has(name)) {
    fields.set(name, h("input", { type: "number", min: 0, max: 999, required: true,
      "data-key": name, "aria-label": say("names.points-for", { name }) }));
  }
  const field = fields.get(name);
  // The saved points go in defaultValue, which never overwrites typing. It is set only when it
  // changes, because setting it unselects the text that somebody is about to type over.
  if (field.defaultValue !== `${points}`) field.defaultValue = points;
  return field;
}

function entry({ name, points, suggested }) {
  const field = fieldFor(name, points);
  const onsubmit = (event) => {
    event.preventDefault();
    give(name, field.valueAsNumber);
  };
  const advice = suggested === null ? "names.no-record" : suggested ? "names.suggested" : "names.needs-none";
  const isOffered = suggested !== null && suggested !== points;
  return h("li", {}, h("form", { onsubmit },
    h("span", {}, named(name), h("small", { class: "quiet" }, say(advice, { points: suggested }))),
    isOffered && h("button", { type: "button", onclick: () => give(name, suggested) }, say("names.use-it", { points: suggested })),
    field, h("button", {}, say("names.set"))));
}

function show(state) {
  if (JSON.stringify(state) === shown) return;
  shown = JSON.stringify(state);
  if (told === $("said").textContent) tell(""); // it may no longer be so
  $("no-head-starts").textContent = state.why_not;
  redraw($("starters"), state.players, () => state.players.map(entry));
}

async function refresh() {
  const state = $("head-starts").open && (await api("/api/head-starts"));
  if (state) show(state);
}

$("head-starts").ontoggle = refresh;
watch(refresh);
