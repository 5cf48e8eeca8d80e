// The board's score sheet. To make room for names, it gives up old rounds, then takes the whole
// width and more columns, whichever leaves the largest type.

import { shrinkToFit } from "./board_fit.js";
import { keyFor, percent } from "./board_plot.js";
import { $, fill, h, namedBriefly, say, signed } from "./parts.js";

const MOST_ROUNDS = 4;
const MOST_TABLES = 4;
const A_CROWD = 12; // players
// Sizes of type, in hundredths of a 16:9 screen's width.
const LARGEST = 4.2;
const LARGE_ENOUGH = 2.4;
// How much smaller the type may be for the sake of each.
const WORTH_OF_A_ROUND = 0.05;
const WORTH_OF_THE_FELT = 0.25;
const MEASURED_AT_PX = 100;
const GAP_EMS = 0.8; // between tables, as board.css has it

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function latestRounds({ players, hasStarted }, count) {
  if (!hasStarted) return [];
  const last = Math.max(1, ...players.map((p) => p.joined - 1 + p.scores.length));
  const shown = Math.min(last, count);
  return upTo(shown).map((number) => last - shown + number);
}

// Each has its heading, and what it says of a player. The rounds are first.
function columnsOf(sheet, roundCount) {
  const { players, hasStarted, hasChips, hasPlot } = sheet;
  const hasPlayoff = players.some((player) => Number.isInteger(player.playoff));
  const hasHeadStarts = players.some((player) => player.head_start);
  const hasChances = players.some((player) => player.chance !== undefined);
  return [
    ...latestRounds(sheet, roundCount).map((number) => (
      { head: say("board.round", { round: number }), of: (player) => player.scores[number - player.joined] })),
    hasHeadStarts && { head: say("board.head-start"), of: (player) => (player.head_start ? signed(-player.head_start) : "") },
    hasStarted && { head: say("common.total"), of: (player) => `${player.total}`.replace("-", "−"), kind: "total" },
    hasPlayoff && { head: say("board.play-off"), of: (player) => player.playoff, kind: "total" },
    hasChips && { head: say("common.chips"), of: (player) => signed(player.chips) },
    hasChances && { head: say("board.chance"), of: (player) => [hasPlot && keyFor(players.indexOf(player)), percent(player.chance)], kind: "chance" },
  ].filter(Boolean);
}

function row(player, columns) {
  const { name, won, playing, out } = player;
  const cell = ({ of, kind = false }) => h("td", { class: kind }, of(player) === undefined ? "" : of(player));
  return h("tr", { class: playing || won ? "playing" : out ? "out" : "" },
    h("th", { scope: "row" }, h("i", {}, won ? "★" : playing ? "▸" : ""), namedBriefly(name),
      Boolean(out) && !won && h("small", {}, say("board.out"))),
    columns.map(cell));
}

function table(players, columns) {
  const head = (text) => h("th", { scope: "col" }, text);
  return h("table", {},
    h("thead", {}, h("tr", {}, head(say("common.player")), columns.map((column) => head(column.head)))),
    h("tbody", {}, players.map((player) => row(player, columns))));
}

// In ems, with every round that might be shown. A TV's fonts cannot be known beforehand.
function measure(sheet) {
  const whole = table(sheet.players, columnsOf(sheet, MOST_ROUNDS));
  $("sheet").classList.add("measuring");
  $("sheet").style.fontSize = `${MEASURED_AT_PX}px`;
  fill($("sheet"), whole);
  const rounds = [...whole.rows[0].cells].slice(1, 1 + latestRounds(sheet, MOST_ROUNDS).length);
  const ems = {
    width: whole.offsetWidth / MEASURED_AT_PX,
    rounds: rounds.map((cell) => cell.offsetWidth / MEASURED_AT_PX),
    head: whole.tHead.offsetHeight / MEASURED_AT_PX,
    row: whole.tBodies[0].offsetHeight / sheet.players.length / MEASURED_AT_PX,
  };
  $("sheet").classList.remove("measuring");
  fill($("sheet"));
  return ems;
}

function bestLayout(sheet) {
  const ems = measure(sheet);
  const isUpright = matchMedia("(orientation: portrait)").matches;
  const unit = isUpright ? innerWidth * 0.0175 : Math.min(innerWidth, (innerHeight * 16) / 9) / 100;
  let best = { merit: -1 };
  for (const isWide of isUpright ? [false] : [false, true]) {
    document.body.classList.toggle("wide", isWide);
    const room = { width: $("sheet").clientWidth, height: isUpright ? Infinity : $("sheet").clientHeight };
    for (const tables of upTo(isUpright ? 1 : MOST_TABLES)) {
      const rows = Math.ceil(sheet.players.length / tables);
      for (let rounds = 0; rounds <= ems.rounds.length; rounds++) {
        const dropped = ems.rounds.slice(0, ems.rounds.length - rounds).reduce((sum, width) => sum + width, 0);
        const width = tables * (ems.width - dropped + GAP_EMS) - GAP_EMS;
        const size = Math.min(LARGEST * unit, room.width / width, room.height / (ems.head + rows * ems.row));
        const worth = 1 + rounds * WORTH_OF_A_ROUND + (isWide ? 0 : WORTH_OF_THE_FELT);
        const merit = Math.min(size, LARGE_ENOUGH * unit) * worth;
        if (merit > best.merit) best = { merit, isWide, rows, rounds, size };
      }
    }
  }
  return best;
}

// A sheet has `players`, `hasStarted`, `hasChips` and `hasPlot`. Before the start, a player has no scores.
export function showSheet(sheet) {
  $("sheet").classList.toggle("crowd", sheet.players.length > A_CROWD);
  const { isWide, rows, rounds, size } = bestLayout(sheet);
  const columns = columnsOf(sheet, rounds);
  const tables = upTo(Math.ceil(sheet.players.length / rows))
    .map((number) => table(sheet.players.slice((number - 1) * rows, number * rows), columns));
  document.body.classList.toggle("wide", isWide);
  fill($("sheet"), tables);
  shrinkToFit($("sheet"), `${size}px`); // small type is not quite in proportion to large
}
