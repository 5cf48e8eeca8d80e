// The form shows the box's settings as they now are, except in the fields that have been edited here.

import { $, fill, h, say } from "./parts.js";

// Each key's label, and its explanation. The server explains those that have a list of choices.
// A rule that is not here is added at the end of its section.
const FIELDS = {
  game: {
    players: ["settings.players", "settings.about-players"],
    ends: ["settings.ends"],
    rounds: ["settings.rounds"],
    target: ["settings.target", "settings.about-target"],
    flips: ["settings.flips"],
    one_die: ["settings.one-die"],
    scoring: ["settings.scoring"],
    chips: ["settings.chips"],
    dice: ["settings.dice"],
    outright: ["settings.outright", "settings.about-outright"],
  },
  table: {
    rival: ["settings.rival"],
    chances: ["settings.chances", "settings.about-chances"],
    mode: ["settings.mode"],
    level: ["settings.level"],
    lesson: ["settings.lesson", "settings.about-lesson"],
    team: ["settings.team", "settings.about-team"],
    locked: ["settings.locked", "settings.about-locked"],
    naming: ["settings.naming", "settings.about-naming"],
    hints: ["settings.hints", "settings.about-hints"],
    review: ["settings.review", "settings.about-review"],
    large: ["settings.large", "settings.about-large"],
    sound: ["settings.sound", "settings.about-sound"],
    voice: ["settings.voice", "settings.about-voice"],
    language: ["settings.language"],
  },
};
const KEPT_BY_A_NAMED_GAME = ["players", "rounds", "dice"];
const CAN_CLASH = ["dice", "chips", "ends"];
const NOT_A_NUMBER = "?"; // a field that holds letters reads as blank, which would pass for a choice

let box; // the settings, as the box last gave them
const edits = new Map();
let chosenGame = null;
let suspects = []; // of the keys that a class hides, those that may be why a save was refused

const asInAField = (value) => (typeof value === "boolean" ? value : String(value ?? ""));
const onTheBox = (key) => asInAField({ ...box.game, ...box.table }[key]);
const wanted = (key) => edits.get(key) ?? onTheBox(key);
const ofANamedGame = () => Object.keys(box.game).filter((key) => !KEPT_BY_A_NAMED_GAME.includes(key));
const isOfTheChosenGame = (key) => chosenGame !== null && ofANamedGame().includes(key);

// As `InClass.fixed_rules` in shutbox/play/ways.py.
function fixedByTheClass() {
  if (wanted("mode") !== "class") return {};
  return {
    chips: "off",
    dice: "box",
    ...(wanted("level") === "six-lids" && { one_die: "always" }),
    ...(wanted("team") && { players: "1", ends: "rounds", outright: false }),
  };
}

// One that would do nothing is left out, unless the box may have refused because of it.
function isOffered(key) {
  const fixed = fixedByTheClass();
  const inPlay = (other) => fixed[other] ?? wanted(other);
  if (key in fixed) return suspects.includes(key);
  if (["level", "lesson", "team"].includes(key)) return wanted("mode") === "class";
  if (key === "rounds") return inPlay("ends") === "rounds";
  if (key === "target") return inPlay("ends") !== "rounds";
  if (key === "rival") return !("players" in fixed);
  if (key === "chances") return wanted("mode") !== "class";
  if (key === "review") return inPlay("dice") === "box";
  return true;
}

function edit(key, input) {
  const value = input.type === "checkbox" ? input.checked : input.validity.badInput ? NOT_A_NUMBER : input.value;
  if (value === onTheBox(key) && !isOfTheChosenGame(key)) edits.delete(key);
  else edits.set(key, value);
  draw();
}

function chooseGame(name) {
  chosenGame = name;
  for (const key of ofANamedGame()) edits.set(key, asInAField(box.games[name][key]));
  draw();
}

function field(id, label, choices, oninput, about) {
  const attributes = { id, oninput, "aria-describedby": `about-${id}` };
  const input = choices
    ? h("select", attributes, choices.map(({ value, short }) => h("option", { value }, short)))
    : h("input", { ...attributes, ...(typeof onTheBox(id) === "boolean" ? { type: "checkbox" } : { type: "number", min: 1 }) });
  return h("div", { class: "field" },
    h("label", {}, h("span", {}, say(label)), input),
    h("small", { id: `about-${id}` }, about ? say(about) : ""));
}

function build() {
  for (const key of Object.keys(box.game)) FIELDS.game[key] ??= [`settings.${key.replaceAll("_", "-")}`];
  $("game").append(field("named", "settings.game", box.choices.name, ({ target }) => chooseGame(target.value)));
  for (const [section, fields] of Object.entries(FIELDS)) {
    for (const [key, [label, about]] of Object.entries(fields)) {
      $(section).append(field(key, label, box.choices[key], ({ target }) => edit(key, target), about));
    }
  }
}

function drawField(id, value, choices, isEdited) {
  const property = $(id).type === "checkbox" ? "checked" : "value";
  if ($(id)[property] !== value && value !== NOT_A_NUMBER) $(id)[property] = value;
  $(id).closest(".field").classList.toggle("edited", isEdited);
  const choice = choices?.find((each) => each.value === value);
  if (choice) fill($(`about-${id}`), h("span", {}, choice.detail), " ", h("span", {}, choice.more));
}

function draw() {
  drawField("named", chosenGame ?? box.name, box.choices.name, chosenGame !== null);
  for (const key of Object.values(FIELDS).flatMap(Object.keys)) {
    drawField(key, wanted(key), box.choices[key], wanted(key) !== onTheBox(key));
    $(key).closest(".field").hidden = !isOffered(key);
  }
  fill($("about-target"), say(wanted("ends") === "target" ? "settings.about-target" : "settings.about-knockout"));
}

export function showSettings(state) {
  const isFirst = !box;
  box = state;
  if (isFirst) build();
  draw();
}

// `send` is given only what was changed here, and resolves to the settings, or to nothing if refused.
export async function saveSettings(send) {
  const [sent, sentGame] = [new Map(edits), chosenGame];
  const counts = (key) => isOffered(key) || isOfTheChosenGame(key);
  const changes = (section) => Object.fromEntries([...sent].filter(([key]) => key in FIELDS[section] && counts(key)));
  const state = await send({ game: changes("game"), table: changes("table") });
  const fixed = fixedByTheClass();
  suspects = state ? [] : CAN_CLASH.filter((key) => suspects.includes(key) || (key in fixed && wanted(key) !== fixed[key]));
  if (state) {
    for (const [key, value] of sent) if (edits.get(key) === value) edits.delete(key); // not what was typed since
    if (chosenGame === sentGame) chosenGame = null;
  }
  showSettings(state ?? box);
  return Boolean(state);
}
