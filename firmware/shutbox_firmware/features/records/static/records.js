import { $, LOCALE, h, say } from "./parts.js";
import { downloadsWithThePin } from "./pin.js";
import { dicePlots } from "./records-dice.js";
import { showMatches } from "./records-matches.js";
import { choose, chosen, dateOf, keepShowing, luck, playerLink, redraw, rounded, toggle } from "./records-parts.js";
import { undated } from "./undated.js";

const PERIODS = { tonight: "records.tonight", month: "records.this-month", all: "records.all-time" };
const DAY_MS = 86400000;
const period = () => chosen("period") || "tonight";
const chosenEvening = () => (period() in PERIODS ? "" : period());
const percent = (share) => rounded(100 * share);

// The newest evening before tonight that had any play. They come in the order of play, newest first.
function lastEvening({ evenings, today }) {
  const date = evenings.find((evening) => evening !== today && (undated(evening) || undated(today) || evening < today));
  if (!date) return null;
  return !undated(date) && Date.parse(today) - Date.parse(date) === DAY_MS
    ? { date, label: say("records.last-night"), invitation: say("records.see-last-night") }
    : { date, label: dateOf(date), invitation: say("records.see-evening", { evening: dateOf(date) }) };
}

function periodButtons(last) {
  const [tonight, ...longer] = Object.entries(PERIODS).map(([value, id]) => [value, say(id)]);
  return [tonight, ...(last ? [[last.date, last.label]] : []), ...longer].map(([value, label]) =>
    toggle("period", value, label, value === period()));
}

function eveningOptions(evenings) {
  const groups = [];
  for (const date of evenings) {
    const label = undated(date) ? say("clock.undated") : dateOf(date, "month");
    if (groups.at(-1)?.label !== label) groups.push(h("optgroup", { label }));
    groups.at(-1).append(h("option", { value: date }, dateOf(date)));
  }
  return [h("option", { value: "" }, say("records.choose-an-evening")), ...groups];
}

function whyEmpty({ has_struck, boards }, last) {
  const offersLast = period() === "tonight" && last;
  const reason = has_struck ? "records.all-struck"
    : boards.length > 1 ? "records.no-turns-by-these-rules"
    : chosenEvening() ? "records.no-turns-that-evening"
    : offersLast ? "records.no-turns-tonight" : "records.no-turns";
  return [
    h("p", { class: "empty" }, say(reason)),
    offersLast && h("button", { type: "button", class: "primary", onclick: () => choose("period", last.date) }, last.invitation),
  ].filter(Boolean);
}

const COLUMNS = [
  { head: "records.turns", about: "records.about-turns", of: (player) => player.turns.toLocaleString(LOCALE) },
  { head: "records.best", about: "records.about-best", of: (player) => player.best?.toLocaleString(LOCALE) ?? "" },
  { head: "records.shut", about: "records.about-shut", of: (player) => player.shut.toLocaleString(LOCALE) },
  { head: "records.wins", about: "records.about-wins", of: (player) => player.wins.toLocaleString(LOCALE) },
];
// The box can judge choices only when it has seen the dice.
const SKILL_COLUMNS = [
  { head: "records.slips", about: "records.about-slips", of: ({ cost }) => (cost === null ? "" : rounded(cost)) },
  { head: "records.luck", about: "records.about-luck", of: (player) => (player.luck === null ? "" : luck(player.luck)) },
];

// On a phone each figure goes under the name, with its own label.
function line(player, columns) {
  return h("tr", { class: player.place === 1 ? "first" : false },
    h("td", { class: "place" }, player.place ?? "–"),
    h("th", { scope: "row" }, player.name ? playerLink(player) : h("i", {}, say("records.no-name"))),
    h("td", { class: "average" }, rounded(player.average)),
    columns.map(({ head, of }) => h("td", { class: "figure", "data-label": say(head) }, of(player))));
}

function leaders(records, last) {
  const { players, turns, shut, more_players } = records;
  if (!players.length) return whyEmpty(records, last);
  const columns = [...COLUMNS, ...(players.some(({ cost }) => cost !== null) ? SKILL_COLUMNS : [])];
  const head = (id, kind) => h("th", { scope: "col", class: kind }, say(id));
  const meaning = ({ head, about }) => h("div", {}, h("dt", {}, say(head)), " ", h("dd", {}, say(about)));
  const summary = say("records.summary", {
    boxes_shut: h("strong", {}, say("records.boxes-shut", { count: shut })),
    count: turns,
    share: percent(shut / turns),
    best_share: percent(records.shut_chance),
  });
  return [
    h("p", {}, say("records.low-is-good", { score: rounded(records.expected_score) })),
    h("table", { class: "leaders", "aria-label": say("records.leaderboard") },
      h("thead", {}, h("tr", {},
        head("records.place", "place"), head("common.player", "who"), head("records.average", "average"),
        columns.map((column) => head(column.head, "figure")))),
      h("tbody", {}, players.map((player) => line(player, columns)))),
    more_players > 0 && h("p", {}, h("button", { type: "button", "data-key": "whole", onclick: () => choose("whole", "1") },
      say("records.more-players", { count: more_players }))),
    h("p", {}, summary),
    h("p", { class: "quiet" }, say("records.about-places", { count: records.turns_to_rank })),
    h("dl", { class: "meanings quiet" }, [{ head: "records.average", about: "records.about-average" }, ...columns].map(meaning)),
  ];
}

function show(records) {
  const { evenings, dice, ...ofTheBoard } = records;
  const last = lastEvening(records);
  redraw($("periods"), [last, period()], () => periodButtons(last));
  redraw($("evening"), evenings, () => eveningOptions(evenings));
  $("evening").value = evenings.includes(period()) ? period() : "";
  $("evening").hidden = !last;
  $("when").textContent = chosenEvening() ? dateOf(period(), "long") : say(PERIODS[period()]);
  redraw($("leaders"), [ofTheBoard, last, period()], () => leaders(records, last));
  redraw($("dice"), dice, () => dicePlots(dice));
}

$("evening").onchange = () => choose("period", $("evening").value);
for (const link of $("exports").children) downloadsWithThePin(link);
keepShowing("/api/records", show, () => showMatches(chosenEvening()));
