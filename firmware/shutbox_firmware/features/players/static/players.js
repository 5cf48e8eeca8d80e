import { confirmErasing } from "./erasing.js";
import { importList } from "./name_list.js";
import { $, api, fill, h, named, ofThisBox, say, tell, watch } from "./parts.js";
import { redraw } from "./records-parts.js";

const MOST_LISTED = 100;
const LOOK_MS = 10000;
let players = [];
const entries = new Map(); // by id: each player as last drawn, and their element, which may be half edited

const label = (person) => (person.group ? say("names.in-group", person) : person.name);
const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

const ask = (path, body) => api(path, body, { "X-Pin": encodeURIComponent($("pin").value) });
const act = async (path, body, saying) => showAnswer(await ask(path, body), saying);

function showAnswer(answer, saying) {
  if (!answer) return false;
  if (saying) tell(saying(answer));
  players = answer.players;
  redraw($("notes"), answer.notes, () => answer.notes.join(" "));
  show();
  return true;
}

const howMany = (answer) => say("players.added", answer);
const addList = async (list) => showAnswer(await importList(list, ask), howMany);

function renaming(person) {
  const name = h("input", { dir: "auto", required: true, value: person.name });
  const group = h("input", { dir: "auto", list: "groups", value: person.group });
  const save = () => act("/api/players/rename", { id: person.id, name: name.value, group: group.value },
    () => say("players.saved", { name: named(name.value) }));
  return h("form", { class: "fields", onsubmit: submitting(save) },
    h("label", {}, say("players.name"), name), h("label", {}, say("players.group"), group), h("button", {}, say("players.save")));
}

function merging(person) {
  const others = players.filter((other) => other.id !== person.id);
  const into = h("select", { required: true }, h("option", { value: "" }, say("players.choose")),
    others.map((other) => h("option", { value: other.id }, label(other))));
  const merge = () => {
    const both = { name: label(person), other: into.selectedOptions[0].text };
    if (confirm(say("players.confirm-merge", both))) {
      act("/api/players/merge", { id: person.id, into: into.value }, () => say("players.merged", both));
    }
  };
  return h("form", { class: "fields", onsubmit: submitting(merge) },
    h("label", {}, say("players.same-as"), into), h("button", {}, say("players.merge")));
}

async function erase(person) {
  if (await confirmErasing(say("players.confirm-erase", { name: label(person) }), ask)) {
    act("/api/players/erase", { id: person.id }, () => say("players.erased", { name: named(person.name) }));
  }
}

// Its forms are made as it is opened, since each lists every other player.
function entry(person) {
  const drawn = entries.get(person.id);
  if (drawn && label(drawn.person) === label(person)) return drawn.element;
  const inside = h("div");
  const ontoggle = () => fill(inside, !element.open ? [] : [
    renaming(person),
    merging(person),
    h("p", { class: "row" }, h("button", { type: "button", onclick: () => erase(person) }, say("players.erase")),
      h("a", { href: ofThisBox(`/player?id=${person.id}`) }, say("players.page"))),
  ]);
  const element = h("details", { ontoggle }, h("summary", {}, named(person.name), " ", h("small", { dir: "auto" }, person.group)), inside);
  entries.set(person.id, { person, element });
  return element;
}

function show() {
  const wanted = $("search").value.trim().toLowerCase();
  const found = players.filter((person) => label(person).toLowerCase().includes(wanted));
  const listed = found.slice(0, MOST_LISTED).map(entry);
  // Those that stay are not moved, or the keyboard would lose its place.
  for (const element of [...$("roster").children]) if (!listed.includes(element)) element.remove();
  listed.forEach((element, place) => {
    const there = $("roster").children[place];
    if (there !== element) $("roster").insertBefore(element, there ?? null);
  });
  $("count").textContent = say("players.count", { count: players.length });
  $("more").textContent = found.length > MOST_LISTED ? say("players.more", { count: found.length - MOST_LISTED }) : "";
  const groups = [...new Map(players.filter(({ group }) => group).map(({ group, is_pupil }) => [group, is_pupil]))];
  fill($("groups"), groups.map(([value]) => h("option", { value })));
  $("grouping").hidden = !groups.length;
  redraw($("classes"), groups, () => groups.map(classTick));
}

function classTick([group, checked]) {
  const onchange = async ({ target }) => {
    const saying = () => say("players.saved", { name: named(group) });
    if (!(await act("/api/players/class", { group, is_class: target.checked }, saying))) target.checked = checked;
  };
  return h("label", { class: "tick" }, h("input", { type: "checkbox", checked, "data-key": group, onchange }), named(group));
}

// An import from a terminal comes with no word from the box.
let nextLook;
async function refresh() {
  const isAnswered = !document.hidden && (await act("/api/players"));
  clearTimeout(nextLook);
  if (isAnswered) nextLook = setTimeout(refresh, LOOK_MS);
}

$("unlock").onsubmit = submitting(async () => {
  if (!(await act("/api/players", undefined, () => "")) || $("unlock").hidden) return;
  $("unlock").hidden = true;
  $("open").hidden = false;
  watch(refresh);
});
$("add").onsubmit = submitting(async () => {
  if (await act("/api/players", { name: $("name").value, group: $("group").value }, howMany)) $("name").value = "";
});
$("paste").onsubmit = submitting(async () => {
  if (await addList(new Blob([$("pasted").value]))) $("pasted").value = "";
});
$("file").onchange = async () => {
  if ($("file").files.length) await addList($("file").files[0]);
  $("file").value = "";
};
$("search").oninput = show;
