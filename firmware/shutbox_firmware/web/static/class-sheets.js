// A page of questions for each child, and then the answers to them all.

import { $, die, fill, h, named, say } from "./parts.js";
import { redraw } from "./records-parts.js";
import { listOfTargets } from "./targets.js";

const INSTRUCTIONS = { dice: "class.add-the-dice", missing: "class.find-the-missing", lids: "class.ring-the-lids" };
const NOT_ONLY_SUMS = { ...INSTRUCTIONS, dice: "class.work-out-the-dice", lids: "class.ring-the-answer" };

let sheets = [];
let className = "";

const blank = () => h("span", { class: "blank" });

function question({ kind, total, sign, dice, given, open }, lids, showsSigns) {
  if (kind === "missing") return [`${given} ${sign}`, blank(), `= ${total}`];
  if (kind === "dice") return [die(dice[0]), sign, die(dice[1]), "=", blank()];
  const lid = (_, index) => (open.includes(index + 1) ? h("span", { class: "open" }, index + 1) : h("span"));
  return [
    h("span", { class: showsSigns ? "throw signed" : "throw" }, die(dice[0]), dice.length > 1 && [showsSigns && sign, die(dice[1])]),
    h("span", { class: "box" }, Array.from({ length: lids }, lid)),
    h("span", { class: "no-move" }, say("class.no-move")),
  ];
}

function sheet({ name, lids, questions }) {
  const showsSigns = questions.some(({ operation }) => operation !== "sum");
  const part = ([kind, instruction]) => {
    const items = questions.flatMap((each, index) =>
      each.kind === kind ? [h("li", {}, h("small", {}, `${index + 1}.`), question(each, lids, showsSigns))] : []);
    return items.length ? [h("h3", {}, say(instruction)), h("ol", { class: `ask-${kind}` }, items)] : [];
  };
  return h("article", { class: "paper sheet" },
    h("header", {}, h("h2", {}, named(name)), h("p", {}, say(showsSigns ? "class.mixed-sheet-title" : "class.sheet-title"), className !== "" && [" · ", named(className)])),
    Object.entries(showsSigns ? NOT_ONLY_SUMS : INSTRUCTIONS).flatMap(part));
}

function answer({ kind, total, sign, dice, given, missing, answers }) {
  const strong = (text) => h("strong", {}, text);
  if (kind === "dice") return [`${dice.join(` ${sign} `)} = `, strong(total)];
  if (kind === "missing") return [`${given} ${sign} `, strong(missing), ` = ${total}`];
  if (!answers.length) return strong(say("class.no-move"));
  const lids = strong(answers[0].join(" + "));
  return answers.length > 1 ? say("class.or-any", { lids, total }) : lids;
}

function answerKey(shown) {
  const entry = ({ name, weak, questions }) => h("div", {},
    h("h3", {}, named(name)),
    h("p", {}, weak.length ? say("class.practises", { totals: listOfTargets(weak) }) : say("class.no-weak-totals")),
    h("ol", {}, questions.map((each) => h("li", {}, answer(each)))));
  return h("article", { class: "paper key" },
    h("header", {}, h("h2", {}, say("class.answers")), h("p", {}, say("class.about-answers"))),
    h("div", { class: "entries" }, shown.map(entry)));
}

function draw() {
  const shown = sheets.filter(({ id, name }) => ["", id || name].includes($("whose").value));
  fill($("sheets"), shown.length ? [...shown.map(sheet), answerKey(shown)] : h("p", {}, say("class.no-tries")));
  $("print").disabled = !shown.length;
}

export function showSheets(latest, ofClass) {
  [sheets, className] = [latest, ofClass];
  const picked = $("whose").value;
  const people = [["", say("class.everybody")], ...sheets.map(({ id, name }) => [id || name, name])];
  redraw($("whose"), people, () => people.map(([value, name]) => h("option", { value, selected: value === picked }, name)));
  draw();
}

$("whose").onchange = draw;
$("print").disabled = true;
$("print").onclick = () => print();
