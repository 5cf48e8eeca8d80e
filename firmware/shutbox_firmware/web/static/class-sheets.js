// A page of questions for each child, and then the answers to them all.

import { $, die, fill, h, named, say } from "./parts.js";
import { redraw } from "./records-parts.js";

const INSTRUCTIONS = { dice: "class.add-the-dice", missing: "class.find-the-missing", lids: "class.ring-the-lids" };

let sheets = [];
let className = "";

const blank = () => h("span", { class: "blank" });

function question({ kind, total, dice, given, open }, lids) {
  if (kind === "missing") return [`${given} +`, blank(), `= ${total}`];
  if (kind === "dice") return [die(dice[0]), "+", die(dice[1]), "=", blank()];
  const lid = (_, index) => (open.includes(index + 1) ? h("span", { class: "open" }, index + 1) : h("span"));
  return [
    h("span", { class: "throw" }, dice.map((face) => die(face))),
    h("span", { class: "box" }, Array.from({ length: lids }, lid)),
    h("span", { class: "no-move" }, say("class.no-move")),
  ];
}

function sheet({ name, lids, questions }) {
  const part = ([kind, instruction]) => {
    const items = questions.flatMap((each, index) =>
      each.kind === kind ? [h("li", {}, h("small", {}, `${index + 1}.`), question(each, lids))] : []);
    return items.length ? [h("h3", {}, say(instruction)), h("ol", { class: `ask-${kind}` }, items)] : [];
  };
  return h("article", { class: "paper sheet" },
    h("header", {}, h("h2", {}, named(name)), h("p", {}, say("class.sheet-title"), className !== "" && [" · ", named(className)])),
    Object.entries(INSTRUCTIONS).flatMap(part));
}

function answer({ kind, total, dice, given, answers }) {
  const strong = (text) => h("strong", {}, text);
  if (kind === "dice") return [`${dice.join(" + ")} = `, strong(total)];
  if (kind === "missing") return [`${given} + `, strong(total - given), ` = ${total}`];
  if (!answers.length) return strong(say("class.no-move"));
  const lids = strong(answers[0].join(" + "));
  return answers.length > 1 ? say("class.or-any", { lids, total }) : lids;
}

function answerKey(shown) {
  const entry = ({ name, weak, questions }) => h("div", {},
    h("h3", {}, named(name)),
    h("p", {}, weak.length ? say("class.practises", { totals: weak.join(", ") }) : say("class.no-weak-totals")),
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
