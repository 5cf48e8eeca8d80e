// A night and its season on one sheet of paper. The type shrinks until it all fits.

import { NIGHTS, bracket, chunks, fit, matchCard, standings, stateOf, tiesOf, titleOf } from "./draw.js";
import { $, LOCALE, fill, h, named, say } from "./parts.js";
import { undated } from "./undated.js";

const LINES_A_COLUMN = 80;
const SEASON_COLUMNS = 3; // when it has the sheet to itself
const MOST_WITH_SCORES = 45;
const BIGGEST_TYPE_PX = 16;

export const dateOf = ({ date }) => undated(date) || new Date(`${date}T12:00`).toLocaleDateString(LOCALE, { dateStyle: "medium" });
export const seasonTitle = (season) => say("league.season-table", { season: named(season.name), count: season.nights });
export const seasonTies = () => h("p", { class: "draw-ties" }, say("league.season-ties"));
const against = ({ pair }, player) => pair[pair[0] === player ? 1 : 0];
const asCounted = (match) => (match.forfeited ? { ...match, winner: "" } : match);

function resultsOf(night) {
  const results = new Map(night.table.map(({ player }) => [player, []]));
  for (const match of night.matches.filter(({ winner }) => winner).map(asCounted)) {
    for (const player of match.pair.filter(Boolean)) results.get(player).push(match);
  }
  return results;
}

function gridColumns(night) {
  const results = resultsOf(night);
  const points = (match, player) => (match.winner === player ? 2 : ["no-show", "left"].includes(match.how) ? 0 : 1);
  const cell = (other) => ({ player }) => {
    const match = results.get(player).find((each) => against(each, player) === other);
    return match ? h(match.winner === player ? "b" : "span", {}, points(match, player)) : player === other ? "×" : "";
  };
  return night.table.map(({ place, player }) => ({ head: () => place, cell: cell(player), look: "cell" }));
}

function opponentsColumn(night) {
  const [results, places] = [resultsOf(night), new Map(night.table.map(({ player, place }) => [player, place]))];
  const result = (player) => (match) =>
    (match.forfeited ? "0" : match.how === "bye" ? say("league.bye") : `${match.winner === player ? "+" : "−"}${places.get(against(match, player))}`);
  return [{ head: () => say("league.results"), cell: ({ player }) => results.get(player).map(result(player)).join(" "), look: "opponents" }];
}

function nightPart(night) {
  const heading = [h("h2", {}, titleOf(night)), h("p", {}, dateOf(night), " · ", night.rules, " · ", stateOf(night))];
  if (night.kind === "knockout") return h("section", {}, heading, bracket(night), tiesOf(night));
  const decided = night.matches.filter(({ winner }) => winner);
  if (decided.length <= MOST_WITH_SCORES) {
    return h("section", {}, heading, standings(night), tiesOf(night),
      h("div", { class: "cards-of-matches" }, decided.map((match) => matchCard(night, match))));
  }
  const isLeague = night.kind === "league";
  return h("section", {}, heading, standings(night, night.table, isLeague ? opponentsColumn(night) : gridColumns(night)), tiesOf(night),
    h("p", { class: "draw-ties" }, say(isLeague ? "league.about-opponents" : "league.about-grid")));
}

function seasonPart(season, columns) {
  const lines = season.table.slice(0, columns * LINES_A_COLUMN);
  const more = season.table.length - lines.length;
  const perColumn = Math.ceil(lines.length / Math.ceil(lines.length / LINES_A_COLUMN));
  return h("section", {}, h("h2", {}, seasonTitle(season)),
    h("div", { class: "draw-columns" }, chunks(lines, perColumn).map((column) => standings(season, column, [NIGHTS]))),
    more > 0 && h("p", {}, say("league.more-in-csv", { count: more })), seasonTies());
}

export function layOutTheSheet(night, season) {
  fill($("sheet"), night && nightPart(night), season && seasonPart(season, night ? 1 : SEASON_COLUMNS));
  fit($("sheet"), BIGGEST_TYPE_PX);
}
