import { $, api, h, listMatches, named, say, tell } from "./parts.js";

// Each key's label. The server sends the choices of those that have a list of them.
const FIELDS = {
  game: {
    players: "settings.players",
    ends: "settings.ends",
    rounds: "settings.rounds",
    target: "settings.target",
    flips: "settings.flips",
    one_die: "settings.one-die",
    scoring: "settings.scoring",
    chips: "settings.chips",
    dice: "settings.dice",
    outright: "settings.outright",
  },
  table: {
    mode: "settings.mode",
    level: "settings.level",
    lesson: "settings.lesson",
    team: "settings.team",
    locked: "settings.locked",
    naming: "settings.naming",
    hints: "settings.hints",
    review: "settings.review",
    large: "settings.large",
    sound: "settings.sound",
  },
};
const OF_A_NAMED_GAME = ["ends", "flips", "one_die", "scoring", "chips", "outright", "target"];

let shown; // each field's value as the box last gave it

const ask = (path, body) => api(path, body, { "X-Pin": encodeURIComponent($("pin").value) });
const select = (id, choices, chosen) =>
  h("select", { id }, choices.map(({ value, label }) => h("option", { value, selected: value === chosen }, label)));

function field(key, label, value, choices) {
  const input = typeof value === "boolean"
    ? { type: "checkbox", checked: value }
    : { type: "number", min: 1, value: value ?? "" };
  return h("label", {}, label, choices ? select(key, choices, value) : h("input", { id: key, ...input }));
}

function valueOf(key) {
  const input = $(key);
  return input.type === "checkbox" ? input.checked : input.value;
}

function show(state) {
  $("unlock").hidden = true;
  $("open").hidden = false;
  for (const [section, keys] of Object.entries(FIELDS)) {
    const fields = Object.entries(keys).map(([key, id]) => field(key, say(id), state[section][key], state.choices[key]));
    $(section).replaceChildren($(section).firstElementChild, ...fields);
  }
  $("game").firstElementChild.after(h("label", {}, say("settings.game"), select("named", state.choices.name, state.name)));
  shown = new Map(Object.values(FIELDS).flatMap(Object.keys).map((key) => [key, valueOf(key)]));
  $("named").onchange = () => {
    const rules = state.games[$("named").value];
    for (const key of OF_A_NAMED_GAME) shown.delete(key); // so that the whole game is sent
    for (const key of OF_A_NAMED_GAME) $(key)[key === "outright" ? "checked" : "value"] = rules[key] ?? "";
  };
  $("who").replaceChildren(h("option", { value: "" }, say("settings.choose-a-name")),
    ...state.names.map((name) => h("option", { value: name }, name)));
  listMatches(({ id, struck }, heading) => {
    const done = say(struck ? "settings.restored" : "settings.struck");
    const onclick = () => act("/api/strike", { match: id, struck: !struck }, done);
    return h("div", { class: "strike" }, heading,
      h("button", { type: "button", onclick }, say(struck ? "settings.restore" : "settings.strike")));
  });
}

async function act(path, body, done) {
  const state = await ask(path, body);
  if (!state) return;
  show(state);
  tell(done);
}

const onSubmit = (id, submit) => $(id).addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

onSubmit("unlock", () => act("/api/settings", undefined, ""));
onSubmit("settings", () => {
  // Only what was changed here, so as not to undo what somebody has chosen in the menu since.
  const changed = (section) => Object.keys(FIELDS[section]).filter((key) => valueOf(key) !== shown.get(key));
  const values = (section) => Object.fromEntries(changed(section).map((key) => [key, valueOf(key)]));
  act("/api/settings", { game: values("game"), table: values("table") }, say("settings.saved"));
});
onSubmit("erase-name", () => {
  const name = $("who").value;
  if (confirm(say("settings.confirm-erase-name", { name }))) {
    act("/api/erase-name", { name }, say("settings.name-erased", { name: named(name) }));
  }
});
$("erase-all").onclick = () => {
  if (confirm(say("settings.confirm-erase-all"))) {
    act("/api/erase-all", { confirm: "erase" }, say("settings.all-erased"));
  }
};
