// The grid of child against total, and the choice of lessons that it and the worksheets share.

import { showSheets } from "./class-sheets.js";
import { $, LOCALE, die, fill, h, named, say } from "./parts.js";
import { ask, downloadsWithThePin } from "./pin.js";
import { redraw } from "./records-parts.js";
import { OPERATIONS, targetOf } from "./targets.js";
import { undated } from "./undated.js";

const DATES = "dates";
const KINDS = { sum: "class.kind-sum", claim: "class.kind-claim", unknown: "class.kind-unknown" };
const NO_TRIES = { right: 0, wrong: 0, answers: [] };

let state, tab;
let asking = null; // the query that is awaited
let sheetsAreOf = null;
let namesShown = [];
let rest = { after: "", until: 0 }; // a year's grid is slow work for a small Pi

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const timesOf = (cell, kind) => sum(cell.answers.filter((answer) => answer.kind === kind).map((answer) => answer.times));

function query() {
  const over = $("over").value;
  const span = over === DATES ? { from: $("from").value, to: $("to").value } : { lesson: over };
  return `${new URLSearchParams({ class: state.class, ...span })}`;
}

function answerRow({ kind, dice, open, lids, moves, times, by }) {
  const what = kind === "unknown" ? say("class.not-kept")
    : kind === "claim" ? say("class.said-no-move")
    : say(lids.length > 1 ? "class.shut-lids" : "class.shut-a-lid", { lids: lids.join(" + "), sum: sum(lids) });
  const instead = moves.length ? say("class.could-shut", { lids: moves[0].join(" + ") }) : say("class.had-no-move");
  return h("li", { class: kind },
    h("span", { class: "throw" }, dice.map((face) => die(face))),
    h("span", {}, by ? [named(by), ": "] : [], h("strong", {}, what), times > 1 && ` ×${times}`,
      kind !== "unknown" && h("small", {}, say("class.were-open", { lids: open.join(" ") }), " ", instead)));
}

const making = (name, { total, operation }) => say(OPERATIONS[operation].named, { name, total });

function openCell(name, target, cell) {
  fill($("cell-title"), making(named(name), target));
  fill($("answers"), h("p", {}, say("class.right-of", { right: cell.right, count: cell.right + cell.wrong })),
    h("ul", {}, cell.answers.map(answerRow)));
  $("cell").showModal();
}

function cellOf(name, key, target, cell = NO_TRIES) {
  const count = cell.right + cell.wrong;
  if (!count) return h("td");
  const look = 8 * cell.wrong < count ? "sure" : 2 * cell.wrong < count ? "shaky" : "weak";
  const kinds = Object.keys(KINDS).filter((kind) => timesOf(cell, kind));
  const label = [
    making(name, target), say("class.right-of", { right: cell.right, count }),
    ...kinds.map((kind) => `${say(KINDS[kind])}: ${timesOf(cell, kind)}`),
  ].join(". ");
  return h("td", {}, h("button", { type: "button", class: look, "aria-label": label, "data-key": `${key} ${target.key}`, onclick: () => openCell(name, target, cell) },
    `${cell.right}/${count}`, h("small", {}, kinds.map((kind) => h("i", { class: kind }, timesOf(cell, kind))))));
}

function together(children, { key }) {
  const cells = children.map((child) => ({ ...(child.cells[key] ?? NO_TRIES), by: child.name }));
  return {
    right: sum(cells.map((cell) => cell.right)),
    wrong: sum(cells.map((cell) => cell.wrong)),
    answers: cells.flatMap(({ answers, by }) => answers.map((answer) => ({ ...answer, by }))),
  };
}

// Every sum has a column, so that they keep their places from one lesson to the next.
function columnsOf(operation, tried) {
  const everySum = Array.from({ length: 11 }, (_, index) => `${index + 2}`);
  return [...new Set([...everySum, ...tried])].map(targetOf)
    .filter((target) => target.operation === operation).sort((a, b) => a.total - b.total);
}

function tableOf(children, operation, targets) {
  const row = ({ id, name, cells, weak }) => h("tr", {},
    h("th", { scope: "row" }, name ? named(name) : say("records.no-name")),
    targets.map((target) => cellOf(name, id || name, target, cells[target.key])),
    h("td", { class: "practise" },
      weak.map(targetOf).filter((target) => target.operation === operation).map(({ total }) => total).join(", ")));
  const everybody = say("class.everybody");
  const heads = [say("class.total"), ...targets.map(({ total }) => total), say("class.practise")];
  return h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": say(OPERATIONS[operation].heading), "data-key": operation },
    h("table", {},
      h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
      h("tbody", {}, children.map(row)),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, everybody),
        targets.map((target) => cellOf(everybody, "", target, together(children, target))), h("td")))));
}

// A table for each operation that has been tried.
function grid(children) {
  const tried = [...new Set(children.flatMap((child) => Object.keys(child.cells)))];
  if (!tried.length) return h("p", {}, say("class.no-tries"));
  const operations = Object.keys(OPERATIONS).filter((operation) => tried.some((key) => targetOf(key).operation === operation));
  const kinds = Object.keys(KINDS).filter((kind) => kind !== "unknown" || tried.some((key) => timesOf(together(children, { key }), kind)));
  return [
    h("p", { class: "legend quiet" }, h("span", {}, say("class.about-grid")),
      kinds.map((kind) => h("span", {}, h("i", { class: kind }), " ", say(KINDS[kind])))),
    ...operations.flatMap((operation) => [
      operations.some((each) => each !== "sum") && h("h2", {}, say(OPERATIONS[operation].heading)),
      tableOf(children, operation, columnsOf(operation, tried)),
    ]),
  ];
}

function drawGrid(children) {
  const tables = () => [...$("grid").querySelectorAll(".scrolls")];
  const places = new Map(tables().map((table) => [table.dataset.key, [table.scrollLeft, table.scrollTop]]));
  redraw($("grid"), children, () => grid(children));
  if (!namesShown.every((name) => children.some((child) => child.name === name))) $("cell").close(); // It may name an erased child.
  namesShown = children.map((child) => child.name);
  for (const table of tables()) table.scrollTo(...(places.get(table.dataset.key) ?? [0, 0]));
}

// The worksheets are made again only when the grid has changed.
async function refresh() {
  const [wanted, shown, began] = [query(), tab, performance.now()];
  if (asking === wanted || (rest.after === shown + wanted && began < rest.until)) return;
  asking = wanted;
  const answer = await ask(`/api/class/grid?${wanted}`);
  const isOf = answer && JSON.stringify([wanted, answer.children]);
  const made = answer && tab === "sheets" && isOf !== sheetsAreOf && (await ask(`/api/class/sheets?${wanted}`));
  if (asking === wanted) asking = null;
  rest = { after: shown + wanted, until: began + 5 * (performance.now() - began) };
  if (!answer || wanted !== query()) return;
  drawGrid(answer.children);
  redraw($("coverage"), answer.coverage, () => answer.coverage.join(" "));
  if (made) {
    sheetsAreOf = isOf;
    showSheets(made, state.class);
  }
}

function showSpans() {
  const picked = $("over").value;
  const date = (evening, at) => undated(evening, true) || new Date(at * 1000).toLocaleDateString(LOCALE, { day: "numeric", month: "short" });
  const lessons = state.lessons.map(({ number, evening, at }) => [`${number}`, say("class.lesson-on", { number, date: date(evening, at) })]);
  const spans = [["", say("class.every-lesson")], [DATES, say("class.between-dates")], ...lessons];
  redraw($("over"), spans, () => spans.map(([value, label]) => h("option", { value, selected: value === picked }, label)));
  for (const label of $("span").querySelectorAll(".dates")) label.hidden = $("over").value !== DATES;
}

export function showResults(latest, shownTab) {
  [state, tab] = [latest, shownTab];
  const isShown = tab === "results" || tab === "sheets";
  $("span").hidden = $("coverage").hidden = !isShown;
  $("print").hidden = $("whose-label").hidden = $("language-label").hidden = tab !== "sheets";
  if (!isShown) return;
  showSpans();
  refresh();
}

for (const id of ["over", "from", "to"]) $(id).onchange = () => showResults(state, tab);
for (const link of $("exports").children) downloadsWithThePin(link);
$("cell").onclose = () => [$("cell-title"), $("answers")].forEach((part) => fill(part));
$("cell").onclick = ({ target }) => {
  if (target === $("cell") || target === $("close")) $("cell").close(); // the first is its backdrop
};
