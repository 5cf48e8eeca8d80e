// A competition's bracket and table, and the panel that the board shows between matches.
// The board uses this, so it must run on a TV's Chromium 68.

import { api, fill, h, named, namedBriefly, say, signed } from "./parts.js";

export const KINDS = { knockout: "league.knockout", "round-robin": "league.round-robin", league: "league.league" };
const TIES = { knockout: "league.knockout-ties", "round-robin": "league.round-robin-ties", league: "league.league-ties" };
const ROUNDS = { 2: "league.final", 4: "league.semi-finals", 8: "league.quarter-finals" };
const PAGE_MS = 8000;
const LINES_A_COLUMN = 8;
const CALLS_A_PAGE = 4;

export const titleOf = (night) => (night.season ? say("league.night-of", { season: named(night.season) }) : say(KINDS[night.kind]));
export const tiesOf = (night) => h("p", { class: "draw-ties" }, say(TIES[night.kind]));
export const versus = (night, { pair }) => say("league.versus", { one: namedBriefly(night.names[pair[0]]), other: namedBriefly(night.names[pair[1]]) });

export function stateOf(night) {
  if (night.state === "called-off") return say("league.called-off");
  if (night.state === "paused") return say("league.paused");
  if (night.champion) return say(night.season ? "league.won-the-night" : "league.champion", { name: namedBriefly(night.names[night.champion]) });
  return night.over ? say("league.ended") : say("league.progress", { done: night.done, all: night.in_all });
}

export function whereIs({ box, begun, silent }) {
  if (silent) return say("league.box-is-silent", { box: named(box) });
  if (!box) return say(begun ? "league.playing" : "league.up-now");
  return say(begun ? "league.playing-on" : "league.up-on", { box: named(box) });
}

export function chunks(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

// Gives it the biggest type, up to `most` pixels, in which nothing sticks out of it.
export function fit(element, most) {
  const fits = (size) => {
    element.style.fontSize = `${size}px`;
    return element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight;
  };
  let [small, big] = [4, most];
  if (fits(big)) return;
  while (big - small > 0.2) {
    const middle = (small + big) / 2;
    if (fits(middle)) small = middle;
    else big = middle;
  }
  fits(small);
}

// A button, if `onPick` is given and the match has two players.
export function matchCard(night, match, onPick = null) {
  const side = (player, at) => {
    const hasWon = player && player === match.winner && !match.forfeited;
    const wasAbsent = !hasWon && (match.how === "no-show" || match.how === "left");
    const mark = match.totals.length ? match.totals[at] : wasAbsent ? say("league.absent") : "";
    const nobody = h("i", {}, match.how === "bye" ? say("league.bye") : "\u00a0");
    return h("span", { class: hasWon ? "won" : match.winner ? "lost" : false },
      player ? namedBriefly(night.names[player]) : nobody, h("span", {}, hasWon ? `✓ ${mark}` : mark));
  };
  const isUp = night.up.some(({ number }) => number === match.number);
  const look = { class: `draw-match${isUp ? " up" : ""}` };
  if (!(onPick && match.pair.every(Boolean))) return h("div", look, match.pair.map(side));
  const pick = { type: "button", id: `match-${match.number}`, onclick: () => onPick(match) };
  return h("button", Object.assign(look, pick), match.pair.map(side));
}

// The rounds that lead to match `root`. The winners of matches 2n and 2n + 1 meet in match n.
export function bracket(night, onPick = null, root = 1, mostRounds = Infinity) {
  const rounds = [];
  for (let width = 1; root * width <= night.matches.length && rounds.length < mostRounds; width *= 2) {
    rounds.unshift(night.matches.slice(root * width - 1, (root + 1) * width - 1));
  }
  const heading = ({ places }) => (ROUNDS[places] ? say(ROUNDS[places]) : say("league.last", { count: places }));
  return h("div", { class: "draw-bracket" }, rounds.map((matches) =>
    h("div", { class: "draw-round" }, h("h3", {}, heading(matches[0])),
      matches.map((match) => h("div", { class: "draw-slot" }, matchCard(night, match, onPick))))));
}

const MISSED = { head: () => say("league.missed"), cell: (line) => line.missed };
const FIGURES = [
  { head: () => say("league.won"), cell: (line) => line.won },
  { head: () => say("league.lost"), cell: (line) => line.lost },
  MISSED,
  { head: () => say("league.difference"), cell: (line) => signed(line.score_difference) },
  { head: () => say("league.points"), cell: (line) => line.points },
];
export const NIGHTS = { head: () => say("league.nights"), cell: (line) => line.nights };

// `of` is a night or a season. Each of `more` is a column, with a `head` and a `cell` for a line.
export function standings(of, lines = of.table, more = []) {
  const columns = [...more, ...FIGURES].filter((column) => column !== MISSED || of.table.some((line) => line.missed));
  const name = ({ player }) => [namedBriefly(of.names[player]), (of.gone || []).includes(player) && h("small", {}, " ", say("league.gone"))];
  const head = (text, look = false) => h("th", { scope: "col", class: look }, text);
  return h("table", { class: "draw-table" },
    h("thead", {}, h("tr", {}, head(say("league.place")), head(say("common.player"), "name"),
      columns.map((column) => head(column.head(), column.look)))),
    h("tbody", {}, lines.map((line) => h("tr", {}, h("td", {}, line.place), h("th", { scope: "row", class: "name" }, name(line)),
      columns.map((column) => h("td", { class: column.look || false }, column.cell(line)))))));
}

// Three rounds at a time, from the first that is still being played.
function bracketPages(night) {
  const toPlay = night.matches.filter((match) => !match.winner);
  const width = Math.max(...toPlay.map(({ places }) => places / 2));
  if (width <= 4) return [() => bracket(night, null, 1, 3)];
  const roots = Array.from({ length: width / 4 }, (_, at) => width / 4 + at);
  const isLive = (root) => toPlay.some(({ number, pair }) => pair.every(Boolean) && [number, number >> 1, number >> 2].includes(root));
  return roots.filter(isLive).map((root) => () => bracket(night, null, root, 3));
}

function tablePages(night) {
  const pageCount = Math.ceil(night.table.length / (2 * LINES_A_COLUMN));
  const perPage = Math.ceil(night.table.length / pageCount);
  const perColumn = perPage > LINES_A_COLUMN ? Math.ceil(perPage / 2) : perPage;
  return chunks(night.table, perPage).map((lines) => () =>
    h("div", { class: "draw-columns" }, chunks(lines, perColumn).map((column) => standings(night, column))));
}

// Those who should go to a box, or be ready to: each is a label and a pair.
export function callsToHeed(night) {
  const called = night.up.filter(({ begun, silent }) => !begun || silent).map((call) => [whereIs(call), versus(night, call)]);
  return [...called, ...night.next.slice(0, 1).map((match) => [say("league.then"), versus(night, match)])];
}

function whoIsUp(night, turn) {
  const entry = (label, match) => h("li", {}, h("b", {}, label), " ", versus(night, match));
  const entries = night.up.map((call) => entry(whereIs(call), call));
  if (night.next.length && entries.length < CALLS_A_PAGE) entries.push(entry(say("league.then"), night.next[0]));
  const pages = chunks(entries, CALLS_A_PAGE);
  return pages.length > 0 && h("ul", { class: "draw-up" }, pages[turn % pages.length]);
}

const panel = h("section", { class: "draw" });
let shown = null;
let turn = 0;

function fitThePanel() {
  if (panel.clientHeight) fit(panel, panel.clientHeight / 14);
}

function drawThePanel() {
  const pages = shown.kind === "knockout" ? bracketPages(shown) : tablePages(shown);
  const page = turn % pages.length;
  fill(panel,
    h("div", { class: "draw-head" }, h("h2", {}, titleOf(shown)), h("p", {}, stateOf(shown)),
      pages.length > 1 && h("small", {}, say("league.page", { page: page + 1, pages: pages.length }))),
    whoIsUp(shown, turn), pages[page](), tiesOf(shown));
  fitThePanel();
}

let pageTurner = null;
export const nightOnThePanel = () => shown;

// Always the same element, which fits itself to the room that it is given, and turns its own pages.
export async function competitionPanel() {
  const answer = await api("/api/league/night?brief");
  if (answer) shown = answer.night && answer.night.state !== "paused" ? answer.night : null;
  if (!shown) return null;
  if (!pageTurner) {
    new ResizeObserver(fitThePanel).observe(panel);
    pageTurner = setInterval(() => {
      turn += 1;
      if (shown && panel.clientHeight) drawThePanel();
    }, PAGE_MS);
  }
  drawThePanel();
  return panel;
}
