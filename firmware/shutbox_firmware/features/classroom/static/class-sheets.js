// A page of questions for each child, and then the answers to them all.

import { $, die, fill, h, named, say } from "./parts.js";
import { redraw } from "./records-parts.js";
import { listOfTargets } from "./targets.js";

const INSTRUCTIONS = { dice: "class.add-the-dice", missing: "class.find-the-missing", lids: "class.ring-the-lids" };
const NOT_ONLY_SUMS = { ...INSTRUCTIONS, dice: "class.work-out-the-dice", lids: "class.ring-the-answer" };

let sheets = [];
let className = "";
let words; // of the sheets' language, which is the box's unless the teacher chooses another
let chosenLanguage = null;

const onPaper = (id, values) => say(id, values, words);
const blank = () => h("span", { class: "blank" });

function question({ kind, total, sign, dice, given, open }, lids, showsSigns) {
  if (kind === "missing") return [`${given} ${sign}`, blank(), `= ${total}`];
  if (kind === "dice") return [die(dice[0]), sign, die(dice[1]), "=", blank()];
  const lid = (_, index) => (open.includes(index + 1) ? h("span", { class: "open" }, index + 1) : h("span"));
  return [
    h("span", { class: showsSigns ? "throw signed" : "throw" }, die(dice[0]), dice.length > 1 && [showsSigns && sign, die(dice[1])]),
    h("span", { class: "box" }, Array.from({ length: lids }, lid)),
    h("span", { class: "no-move" }, onPaper("class.no-move")),
  ];
}

function sheet({ name, lids, questions }) {
  const showsSigns = questions.some(({ operation }) => operation !== "sum");
  const part = ([kind, instruction]) => {
    const items = questions.flatMap((each, index) =>
      each.kind === kind ? [h("li", {}, h("small", {}, `${index + 1}.`), question(each, lids, showsSigns))] : []);
    return items.length ? [h("h3", {}, onPaper(instruction)), h("ol", { class: `ask-${kind}` }, items)] : [];
  };
  return h("article", { class: "paper sheet", lang: onPaper("common.language") },
    h("header", {}, h("h2", {}, named(name)), h("p", {}, onPaper(showsSigns ? "class.mixed-sheet-title" : "class.sheet-title"), className !== "" && [" · ", named(className)])),
    Object.entries(showsSigns ? NOT_ONLY_SUMS : INSTRUCTIONS).flatMap(part));
}

function answer({ kind, total, sign, dice, given, missing, answers }) {
  const strong = (text) => h("strong", {}, text);
  if (kind === "dice") return [`${dice.join(` ${sign} `)} = `, strong(total)];
  if (kind === "missing") return [`${given} ${sign} `, strong(missing), ` = ${total}`];
  if (!answers.length) return strong(onPaper("class.no-move"));
  const lids = strong(answers[0].join(" + "));
  return answers.length > 1 ? onPaper("class.or-any", { lids, total }) : lids;
}

function answerKey(shown) {
  const entry = ({ name, weak, questions }) => h("div", {},
    h("h3", {}, named(name)),
    h("p", {}, weak.length ? onPaper("class.practises", { totals: listOfTargets(weak, words) }) : onPaper("class.no-weak-totals")),
    h("ol", {}, questions.map((each) => h("li", {}, answer(each)))));
  return h("article", { class: "paper key", lang: onPaper("common.language") },
    h("header", {}, h("h2", {}, onPaper("class.answers")), h("p", {}, onPaper("class.about-answers"))),
    h("div", { class: "entries" }, shown.map(entry)));
}

async function draw() {
  const language = $("sheets-language").value;
  const loaded = await import(`./words.js?language=${language}`);
  if (language !== $("sheets-language").value) return;
  words = loaded.default;
  const shown = sheets.filter(({ id, name }) => ["", id || name].includes($("whose").value));
  fill($("sheets"), shown.length ? [...shown.map(sheet), answerKey(shown)] : h("p", {}, say("class.no-tries")));
  $("print").disabled = !shown.length;
}

export function showSheets({ sheets: latest, language, languages }, ofClass) {
  [sheets, className] = [latest, ofClass];
  redraw($("sheets-language"), languages, () => Object.entries(languages).map(([tag, name]) => h("option", { value: tag, lang: tag }, name)));
  $("sheets-language").value = chosenLanguage ?? language;
  const picked = $("whose").value;
  const people = [["", say("class.everybody")], ...sheets.map(({ id, name }) => [id || name, name])];
  redraw($("whose"), people, () => people.map(([value, name]) => h("option", { value, selected: value === picked }, name)));
  draw();
}

$("whose").onchange = draw;
$("sheets-language").onchange = ({ target }) => {
  chosenLanguage = target.value;
  draw();
};
$("print").disabled = true;
$("print").onclick = () => print();
