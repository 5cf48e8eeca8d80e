// The form shows the box's settings as they now are, except in the fields that have been edited here.

import { $, fill, h, say } from "./parts.js";

const CAN_CLASH = ["dice", "chips", "ends"];
const NOT_A_NUMBER = "?"; // a field that holds letters reads as blank, which would pass for a choice

let box; // the settings, as the box last gave them
const edits = new Map();
let chosenGame = null;
let suspects = []; // of the keys that a class hides, those that may be why a save was refused

const asInAField = (value) => (typeof value === "boolean" ? value : String(value ?? ""));
const onTheBox = (key) => asInAField({ ...box.game, ...box.table }[key]);
const wanted = (key) => edits.get(key) ?? onTheBox(key);
const ofANamedGame = () => Object.keys(box.game).filter((key) => !box.kept_by_a_named_game.includes(key));
const isOfTheChosenGame = (key) => chosenGame !== null && ofANamedGame().includes(key);

// As `InClass.fixed_rules` in shutbox/play/play_modes.py.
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

function buildField(id, { label, help, type, min, choices }, oninput) {
  const attributes = { id, oninput, "aria-describedby": `about-${id}` };
  const input = type === "select"
    ? h("select", attributes, choices.map((choice) => h("option", { value: choice.value }, choice.label)))
    : h("input", { ...attributes, type, ...(min !== null && { min }) });
  return h("div", { class: "field" },
    h("label", {}, h("span", {}, label), input),
    h("small", { id: `about-${id}` }, help));
}

function build() {
  $("game").append(buildField("named", box.form.name, ({ target }) => chooseGame(target.value)));
  for (const section of ["game", "table"]) {
    for (const field of box.form[section]) {
      $(section).append(buildField(field.key, field, ({ target }) => edit(field.key, target)));
    }
  }
}

function drawField(id, value, choices, isEdited) {
  const property = $(id).type === "checkbox" ? "checked" : "value";
  if ($(id)[property] !== value && value !== NOT_A_NUMBER) $(id)[property] = value;
  $(id).closest(".field").classList.toggle("edited", isEdited);
  const choice = choices.find((each) => each.value === value);
  if (choice) fill($(`about-${id}`), h("span", {}, choice.detail), " ", h("span", {}, choice.more));
}

function draw() {
  drawField("named", chosenGame ?? box.name, box.form.name.choices, chosenGame !== null);
  for (const { key, choices, help } of [...box.form.game, ...box.form.table]) {
    drawField(key, wanted(key), choices, wanted(key) !== onTheBox(key));
    $(key).closest(".field").hidden = !isOffered(key);
    if (key === "target") fill($("about-target"), wanted("ends") === "target" ? help : say("settings.about-knockout"));
  }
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
  const changes = (section) => Object.fromEntries([...sent].filter(([key]) => key in box[section] && counts(key)));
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
