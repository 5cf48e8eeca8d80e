import { $, api, h, listMatches, named, say } from "./parts.js";

// Each key's label, and its choices if it has a list of them.
const FIELDS = {
  game: {
    players: ["Players"],
    ends: ["Ends by", "rounds", "target", "knockout"],
    rounds: ["Rounds"],
    target: ["Target (blank: the usual)"],
    flips: ["Flips", "any-sum", "two-at-most", "sum-or-faces", "one-lid"],
    one_die: ["One die", "never", "six-or-less", "choice"],
    scoring: ["Scoring", "sum", "count", "digital"],
    chips: ["Chips", "off", "pot", "second-chip", "difference"],
    dice: ["Dice", "box", "real"],
    outright: ["A shut box wins outright"],
  },
  table: {
    mode: ["Mode", "game", "class"],
    level: ["Class level", "six-lids", "pips", "numerals"],
    lesson: ["Lesson (blank: own dice)"],
    team: ["The class is one team"],
    locked: ["Lock the box's menu"],
    naming: ["Guests may name seats"],
    hints: ["Hints"],
    review: ["Review each turn"],
    large: ["Large type"],
    sound: ["Sound"],
  },
};
const OF_A_NAMED_GAME = ["ends", "flips", "one_die", "scoring", "chips", "outright", "target"];

const ask = (path, body) => api(path, body, { "X-Pin": encodeURIComponent($("pin").value) });
const select = (id, choices, chosen) =>
  h("select", { id }, choices.map((value) =>
    h("option", { value, selected: value === chosen }, value.replaceAll("-", " "))));

function field(key, [label, ...choices], value) {
  const input = typeof value === "boolean"
    ? { type: "checkbox", checked: value }
    : { type: "number", min: 1, value: value ?? "" };
  return h("label", {}, label, choices.length ? select(key, choices, value) : h("input", { id: key, ...input }));
}

function valueOf(key) {
  const input = $(key);
  return input.type === "checkbox" ? input.checked : input.value;
}

function show(state) {
  $("unlock").hidden = true;
  $("open").hidden = false;
  for (const [section, keys] of Object.entries(FIELDS)) {
    const fields = Object.entries(keys).map(([key, about]) => field(key, about, state[section][key]));
    $(section).replaceChildren($(section).firstElementChild, ...fields);
  }
  $("game").firstElementChild.after(h("label", {}, "Game", select("named", Object.keys(state.games), state.name)));
  $("named").onchange = () => {
    const rules = state.games[$("named").value];
    for (const key of OF_A_NAMED_GAME) $(key)[key === "outright" ? "checked" : "value"] = rules[key] ?? "";
  };
  $("who").replaceChildren(h("option", { value: "" }, "Choose a name"),
    ...state.names.map((name) => h("option", { value: name }, name)));
  listMatches(({ id, struck }, heading) => {
    const onclick = () => act("/api/strike", { match: id, struck: !struck }, struck ? "Restored." : "Struck out.");
    return h("div", { class: "strike" }, heading, h("button", { type: "button", onclick }, struck ? "Restore" : "Strike out"));
  });
}

async function act(path, body, done) {
  const state = await ask(path, body);
  if (!state) return;
  show(state);
  say(done);
}

const onSubmit = (id, submit) => $(id).addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

onSubmit("unlock", () => act("/api/settings", undefined, ""));
onSubmit("settings", () => {
  const values = (section) => Object.fromEntries(Object.keys(FIELDS[section]).map((key) => [key, valueOf(key)]));
  act("/api/settings", { game: values("game"), table: values("table") }, "Saved. A match that is under way keeps its rules.");
});
onSubmit("erase-name", () => {
  const name = $("who").value;
  if (confirm(`Erase ${name} from every record?`)) act("/api/erase-name", { name }, [named(name), " is erased."]);
});
$("erase-all").onclick = () => {
  if (confirm("Erase every match and every lesson's marks, for good?")) {
    act("/api/erase-all", { confirm: "erase" }, "All records are erased.");
  }
};
