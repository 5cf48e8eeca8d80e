// A guest says who they are, and the box finds them a seat. No page picks one for them.

import "./head_starts.js";
import { $, api, fill, h, named, say, tell, watch } from "./parts.js";

let shown;
let toldOf = null; // whoever the page has said is in line

const inFull = (person) => (person.group ? say("names.in-group", { name: named(person.name), group: named(person.group) }) : named(person.name));
const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);
const typed = () => ({ name: $("name").value, player: "" });

// If the name is more than one player's, it asks which, and sends that.
async function send(path, body, saying) {
  const state = await api(path, body);
  if (!state) return;
  $("asking").hidden = !state.which;
  if (state.which) {
    fill($("namesakes"), state.which.map((person) => button(inFull(person), () => send(path, { ...body, player: person.id }, saying))));
    tell(say("names.which"));
  } else {
    toldOf = null;
    tell(saying(state));
    if (!state.was_in && body.name === $("name").value) $("name").value = "";
  }
  show(state);
}

function sitDown(who) {
  send("/api/queue", who, (state) => {
    toldOf = state.name;
    const id = state.was_in ? "names.already" : state.later.includes(state.name) ? "names.queued" : "names.seated";
    return say(id, { name: named(state.name) });
  });
}

function claim(match, seat) {
  if (!$("name").value.trim()) {
    $("name").focus();
    return tell(say("names.type-first"), true);
  }
  send("/api/queue/claim", { match, seat, ...typed() }, (state) => say("names.claimed", { name: named(state.name), seat }));
}

function show({ match, now, next, later, is_a_rematch, has_a_fixture, regulars, naming, longest }) {
  const state = JSON.stringify([match, now, next, later, is_a_rematch, has_a_fixture, regulars, naming]);
  if (state === shown) return; // or the keyboard would lose its place
  shown = state;
  if (toldOf && (is_a_rematch || ![...next, ...later].some((name) => name === toldOf || name === null))) {
    toldOf = null;
    tell("");
  }
  const leave = (name) => send("/api/queue/leave", { name }, () => say("names.left", { name: named(name) }));
  const aPupil = () => h("li", {}, h("span", { class: "quiet" }, say("names.a-pupil")));
  const inLine = (name) => name === null ? aPupil() : h("li", {}, named(name),
    naming && button(say("names.leave"), () => leave(name), { "aria-label": say("names.leave-name", { name }) }));
  const atTheBox = (name, index) => name === null ? aPupil() : h("li", {}, name ? named(name) : h("span", { class: "quiet" }, say("names.no-name")),
    naming && !name && button(say("names.claim"), () => claim(match, index + 1), { "aria-label": say("names.claim-seat", { seat: index + 1 }) }));
  const about = [!next.length && "names.nobody", is_a_rematch && "names.rematch", has_a_fixture && "names.after-a-fixture"];
  $("about-next").textContent = about.filter(Boolean).map((id) => say(id)).join(" ");
  fill($("next"), next.map(inLine));
  fill($("later"), later.map(inLine));
  fill($("now"), now.map(atTheBox));
  fill($("regulars"), regulars.map((person) => button(inFull(person), () => sitDown({ name: "", player: person.id }))));
  $("name").maxLength = longest;
  $("naming").hidden = $("head-starts").hidden = !naming;
  $("closed").hidden = naming;
  $("waiting").hidden = !later.length;
  $("playing").hidden = !now.length;
  $("known").hidden = !naming || !regulars.length;
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  sitDown(typed());
};
watch(async () => {
  const state = await api("/api/queue");
  if (state) show(state);
});
