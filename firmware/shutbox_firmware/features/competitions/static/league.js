// Tonight's competition, or the night or season that the address names. The PIN adds the controls.

import { KINDS, NIGHTS, bracket, matchCard, standings, stateOf, tiesOf, titleOf, versus, whereIs } from "./draw.js";
import { editMatch } from "./league_match.js";
import { picker, withGroup } from "./league_picker.js";
import { dateOf, layOutTheSheet, seasonTies, seasonTitle } from "./league_sheet.js";
import { startForm } from "./league_start.js";
import { $, api, fill, h, named, ofThisBox, say, tell, watch } from "./parts.js";

const MOST_MATCHES_LISTED = 45; // past that, one player's at a time
const asked = new URLSearchParams(location.search);
const isTonight = !asked.has("night") && !asked.has("season");

let night = null;
let season = null;
let roster = null; // once the PIN has been given
let hub = null; // On any box but the hub, this says where changes are made.

const withThePin = (path, body) => api(path, body, { "X-Pin": encodeURIComponent($("pin").value) });
const mayChange = () => Boolean(roster && night && night.state !== "called-off");
const onPick = () => (mayChange() ? (match) => editMatch(night, match, change) : null);

const link = (path, query, ...label) => h("a", { href: ofThisBox(`${path}?${new URLSearchParams(query)}`) }, ...label);

// What has not changed is left alone, so that no list closes, or moves, under a finger.
const drawnFrom = new Map();
function whenChanged(part, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(part) === key) return;
  drawnFrom.set(part, key);
  const focused = document.activeElement;
  draw();
  if (focused.id && !focused.isConnected) $(focused.id)?.focus({ preventScroll: true });
}

// It asks first if there is a question, or if the change would undo anything.
async function change(body, question = "") {
  tell("");
  const wanted = { night: night.id, ...body };
  const preview = await withThePin("/api/league/preview", wanted);
  const lines = [...(preview?.consequences ?? []), question].filter(Boolean);
  if (preview && lines.length && !confirm([...lines, question ? "" : say("league.go-ahead")].join("\n").trim())) return null;
  const answer = preview && (await withThePin(`/api/league/change?agreed=${preview.digest}`, wanted));
  if (answer) tell(say("league.done"));
  await refresh();
  return answer;
}

async function start(body) {
  if (!(await withThePin("/api/league/start", body))) return;
  tell("");
  $("starting").open = false; // or it would hide the result, once the night is over
  await refresh();
  scrollTo(0, 0);
}

async function addPlayer(name, group) {
  const answer = await withThePin("/api/players", { name, group });
  if (!answer) return null;
  roster = answer.players;
  tell("");
  show();
  return roster;
}

async function enter({ id }) {
  if (!(await change({ do: "enter", player: id }))) return;
  $("late").open = false;
  const first = [...night.up, ...night.next, ...night.matches].find(({ pair, winner }) => !winner && pair.includes(id) && pair.every(Boolean));
  if (first) tell(say("league.entered", { match: versus(night, first) }));
}

const starting = startForm(addPlayer, start);
const latecomers = picker($("late-picker"), {
  entry: (person) => h("button", { type: "button", value: person.id, onclick: () => enter(person) }, withGroup(person)),
  choose: enter,
  add: addPlayer,
});

function showHeading() {
  fill($("title"), night ? titleOf(night) : season ? seasonTitle(season) : say("league.heading"));
  const aboutTheHub = hub && h("p", { class: "hub" }, hub);
  if (!night) return fill($("about"), !season && h("p", {}, say(isTonight ? "league.nothing-on" : "league.not-found")), aboutTheHub);
  return fill($("about"), h("p", {}, h("strong", {}, stateOf(night)), h("br"), h("small", {}, dateOf(night), " · ", night.rules)),
    aboutTheHub);
}

function showWhoIsUp() {
  const entry = (label, match, look) => h("li", { class: look },
    h("span", {}, h("small", {}, label), h("span", {}, versus(night, match))),
    mayChange() && h("button", { type: "button", id: `up-${match.number}`, onclick: () => onPick()(match) }, say("league.change")));
  if (!night || night.over || night.state !== "on") return fill($("up"));
  return fill($("up"), !night.up.length && h("p", {}, say("league.no-free-box")),
    h("ul", {}, night.up.map((call) => entry(whereIs(call), call, "called")), night.next.slice(0, 2).map((match) => entry(say("league.then"), match, false))));
}

function showControls() {
  $("controls").hidden = !mayChange();
  if (!mayChange()) return;
  const button = (label, body, question) =>
    h("button", { type: "button", onclick: () => change(body, question) }, label);
  fill($("buttons"),
    night.state === "paused" && !night.over && button(say("league.carry-on"), { do: "carry-on" }),
    !night.over && night.unused_boxes.map((box) => button(say("league.use-box", { box: named(box) }), { do: "use-box", box })),
    !night.over && button(say("league.end"), { do: "end" }, say("league.confirm-end")),
    button(say("league.call-off"), { do: "call-off" }, say("league.confirm-call-off", { date: dateOf(night) })));
  $("late").hidden = $("leaving").hidden = !night.may_leave;
}

function listEntrants(select, players, ...first) {
  const chosen = select.value;
  const byName = players.sort((one, other) => night.names[one].localeCompare(night.names[other]));
  fill(select, first, byName.map((id) => h("option", { value: id, selected: id === chosen }, night.names[id])));
}

function showEntrants() {
  const present = Object.keys(night.names).filter((id) => !night.gone.includes(id));
  listEntrants($("leaver"), present, h("option", { value: "" }, say("league.choose")));
  listEntrants($("whose"), Object.keys(night.names));
  latecomers.show((roster ?? []).filter(({ id }) => !present.includes(id)));
}

function showMatches() {
  $("matches").hidden = !night || night.kind === "knockout";
  if ($("matches").hidden) return;
  $("whose").hidden = night.matches.length <= MOST_MATCHES_LISTED;
  const listed = night.matches.filter(({ pair }) => $("whose").hidden || pair.includes($("whose").value));
  fill($("cards"), listed.map((match) => matchCard(night, match, onPick())));
}

function showNight() {
  showWhoIsUp();
  showControls();
  const draw = night && (night.kind === "knockout" ? bracket(night, onPick()) : standings(night));
  fill($("draw"), draw, night && tiesOf(night));
  showMatches();
}

function showSeason() {
  fill($("season-table"), season && [night && h("h2", {}, seasonTitle(season)), standings(season, season.table, [NIGHTS]), seasonTies()]);
}

function showPaper() {
  const print = h("button", { type: "button", onclick: () => (layOutTheSheet(night, season), window.print()) }, say("league.print"));
  fill($("paper"), (night || season) && print,
    night && link("/league/results.csv", { night: night.id }, say("league.results-csv")),
    Boolean(night?.table.length) && link("/league/table.csv", { night: night.id }, say("league.table-csv")),
    season && link("/league/table.csv", { season: season.name }, say("league.season-csv")));
}

function showPast({ nights, seasons }) {
  const list = (heading, items) => items.length > 0 && [h("h2", {}, heading), h("ul", {}, items.map((item) => h("li", {}, item)))];
  const entry = (past) => [
    link("/league", { night: past.id }, dateOf(past), " · ", past.season ? named(past.season) : say(KINDS[past.kind])), " ",
    h("small", {}, past.state === "called-off" ? say("league.called-off") : say("league.entrants", { count: past.size })),
  ];
  fill($("past"), list(say("league.seasons"), seasons.map((name) => link("/league", { season: name }, named(name)))),
    list(say("league.past"), nights.map(entry)));
}

function show() {
  const isRunning = Boolean(night && !night.over);
  const mayStart = isTonight && !isRunning;
  $("unlock").hidden = Boolean(roster || hub) || !(mayStart || night);
  $("starting").hidden = !(roster && mayStart);
  whenChanged("heading", [night, season, hub], showHeading);
  whenChanged("roster", roster, () => roster && starting.showRoster(roster));
  whenChanged("entrants", [night?.names, night?.gone, roster], () => night && showEntrants());
  whenChanged("night", [night, mayChange()], showNight);
  whenChanged("season", [season, Boolean(night)], showSeason);
  whenChanged("paper", [night?.id, season?.name], showPaper);
}

async function refresh() {
  const read = roster ? withThePin : api; // in class mode, pupils' names need the PIN
  const ofNight = asked.has("season") ? { night: null } : await read(`/api/league/night?id=${encodeURIComponent(asked.get("night") ?? "")}`);
  if (!ofNight) return;
  const name = asked.get("season") ?? ofNight.night?.season;
  const [ofSeason, index, ofRoster] = await Promise.all([
    name ? read(`/api/league/season?name=${encodeURIComponent(name)}`) : { season: null },
    api("/api/league"),
    roster && withThePin("/api/players"),
  ]);
  night = ofNight.night;
  if (ofSeason) season = ofSeason.season;
  if (ofRoster) roster = ofRoster.players;
  if (index) hub = index.hub;
  if (index) whenChanged("index", index, () => (showPast(index), starting.showChoices(index)));
  show();
}

$("unlock").onsubmit = async (event) => {
  event.preventDefault();
  roster = (await withThePin("/api/players"))?.players ?? null;
  if (!roster) return;
  tell("");
  $("starting").open = !night;
  await refresh();
};
$("withdraw").onsubmit = async (event) => {
  event.preventDefault();
  const player = $("leaver").value;
  const question = say("league.confirm-withdraw", { name: night.names[player] });
  if (await change({ do: "withdraw", player }, question)) $("leaving").open = false;
};
$("whose").onchange = showMatches;
$("back").hidden = isTonight;
addEventListener("beforeprint", () => layOutTheSheet(night, season));
addEventListener("afterprint", () => fill($("sheet")));
watch(refresh);
