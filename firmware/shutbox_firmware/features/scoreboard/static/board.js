// The board must run on a TV's Chromium 68, which `make lint` checks.

import { fillWithWhatFits, scaleChildToFit, shrinkToFit } from "./board_fit.js";
import { showPlot } from "./board_plot.js";
import { showSheet } from "./board_sheet.js";
import { call, offerTheVoice } from "./board_voice.js";
import { callsToHeed, competitionPanel, nightOnThePanel, stateOf } from "./draw.js";
import { $, api, die, fill, follow, h, lidRow, named, namedBriefly, ofThisBox, say, watch } from "./parts.js";
import { offerPupilsNames } from "./pupils_names.js";

const cards = new URLSearchParams(location.search).get("look") === "cards";
const OVER_THE_GAME = ["menu", "confirm", "ask"];
const RESULT_MS = 8000; // how long a finished match is shown before the panel
const MOST_WAITING_NAMED = 9;
const MOST_PLOTTED = 10; // players
const MOST_HANDS = 9; // past that, only the one that is being played

let board;
let best = null;
let night = null;
let panel = null;
let panelTimer = null;
let isPanelDue = false;

// What lies under the menu or a question is only in the stage.
const isAt = (stage) => (OVER_THE_GAME.includes(board.phase) ? board.stage : board.phase) === stage;
const isInATurn = () => !["lobby", "waiting", "result"].some(isAt);
const showsTheNextMatch = () => isAt("lobby") && !board.last_match;
const shownRules = () => (isAt("lobby") && board.last_match) || board;
const showsTheNight = () => !$("panel").hidden;
const hasAPlot = () => Boolean(board.plot) && !showsTheNextMatch() && board.players.length <= MOST_PLOTTED;
const nameOf = (seat) => namedBriefly(board.players[seat - 1].name);

// Drawing again would be slow on a TV, and would have a screen reader repeat itself.
const drawnFrom = new Map();
function whenChanged(part, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(part) === key) return;
  drawnFrom.set(part, key);
  draw();
}

function headline() {
  const [winner] = board.winners;
  const [one, other] = board.lineup.map((name) => namedBriefly(name));
  if (showsTheNextMatch()) {
    if (showsTheNight() && night.champion) return stateOf(night);
    return board.is_fixture && board.lineup.length === 2 ? say("board.up-next", { one, other }) : say("board.next-match");
  }
  if (isAt("lobby")) return say("board.won", { name: nameOf(winner) });
  if (isAt("waiting")) return say("board.all-play");
  if (isAt("result")) return winner ? say("common.wins", { name: nameOf(winner) }) : say("board.standings");
  return nameOf(board.player);
}

function prompt() {
  const { phase, title, footer } = board;
  if (phase === "lobby") return say("board.tap-to-play").split("\n");
  if (phase === "menu") return [say("board.in-the-menu")];
  if (phase === "ready" && !board.tumbling) return [say("board.to-throw")];
  if (phase === "result") return board.winners.length ? [footer] : [title, footer];
  if (phase === "dead") return [board.prompt[0] || footer, title];
  if (phase === "ask") return [title];
  return board.prompt;
}

function showHeader() {
  fill($("who"), headline());
  $("round").textContent = !isAt("lobby") ? board.round_title : board.last_match ? say("board.last-match") : "";
  $("game").textContent = showsTheNight() && !night.over ? night.rules : shownRules().label;
  $("in-class").hidden = !board.in_class;
}

function showThrow() {
  const [first = "", second = ""] = prompt();
  const nextGame = shownRules().label === board.label ? "" : say("board.next-game", { game: board.label });
  const dice = board.tumbling ? Array(board.tumbling).fill(0) : board.dice;
  const heard = h("span", { class: "unseen" },
    isInATurn() ? say("board.whose-turn", { name: nameOf(board.player) }) : headline());
  whenChanged("dice", [dice, board.numerals], () => fill($("dice"), dice.map((face) => die(face, board.numerals))));
  whenChanged("prompt", [heard.textContent, first, second, nextGame], () =>
    fill($("prompt"), heard, " ", h("b", { class: first.length > 12 ? "long" : "" }, first), " ", h("span", {}, nextGame || second)));
}

function rows() {
  const lids = ["dead", "menu", "lobby", "result"].includes(board.phase) ? { open: board.open } : board;
  if (!cards) return [lidRow(board.tiles, lids)];
  const players = showsTheNextMatch() ? board.lineup.map((name) => ({ name, last_open: board.open })) : board.players;
  return players.map((player, index) => {
    const playing = isInATurn() && index + 1 === board.player;
    if (!playing && players.length > MOST_HANDS) return null;
    return h("div", { class: playing ? "hand playing" : "hand" }, namedBriefly(player.name),
      lidRow(shownRules().tiles, playing ? lids : { open: player.last_open }, index + 1));
  });
}

function sheet() {
  if (showsTheNextMatch()) {
    const pointsOf = new Map(Object.entries(board.head_starts));
    return { players: board.lineup.map((name) => ({ name, head_start: pointsOf.get(name) })), hasStarted: false, hasChips: false };
  }
  const players = board.players.map((player, index) => (
    { ...player, playing: isInATurn() && index + 1 === board.player, won: board.winners.includes(index + 1) }));
  return { players, hasStarted: true, hasChips: shownRules().has_chips, hasPlot: hasAPlot() };
}

function showScores() {
  const hasPot = board.has_chips && !isAt("lobby");
  $("pot").textContent = hasPot ? say("board.pot", { count: board.pot }) : "";
  $("to-beat").textContent = board.to_beat === null ? "" : say("board.to-beat", { score: board.to_beat });
  const room = [innerWidth, innerHeight, $("scores").clientHeight, $("stakes").textContent];
  $("plot").hidden = !hasAPlot();
  $("plot").classList.toggle("tall", board.players.length <= 4);
  whenChanged("sheet", [sheet(), room], () => showSheet(sheet()));
  if (hasAPlot()) whenChanged("plot", [board.plot, $("plot").clientWidth, $("plot").clientHeight], () => showPlot(board.plot, board.players));
}

// While a match fills the screen, the others must still see that they are wanted.
function showCalls() {
  const calls = () => (night && !night.over && !showsTheNight() ? callsToHeed(night) : []);
  $("calls").hidden = !calls().length;
  fillWithWhatFits($("calls"), calls().length, (count) =>
    calls().slice(0, count).map(([label, pair]) => h("span", {}, h("b", {}, label), " ", pair)));
}

// The panel lies over the sheet, which would name those of the next match.
const whoIsWaiting = () => (showsTheNight() ? board.sat_down : board.queued);

function showWaiting() {
  const queued = whoIsWaiting();
  const rest = (count) => say(count < queued.length ? "board.more-waiting" : "board.count-waiting", { count });
  $("waiting").hidden = !queued.length;
  fillWithWhatFits($("waiting"), Math.min(queued.length, MOST_WAITING_NAMED), (count) => [
    h("b", {}, say("board.waiting")),
    ...queued.slice(0, count).map((name) => h("span", {}, namedBriefly(name))),
    count < queued.length && h("span", {}, rest(queued.length - count)),
  ]);
}

function showBest() {
  const entry = ({ in_full: name, score }) => h("span", {}, say("common.name-and-score", { name: namedBriefly(name), score }));
  fillWithWhatFits($("best"), best.length, (count) => [
    h("b", {}, board.box ? say("board.best-on", { box: named(board.box) }) : say("board.best")),
    ...(best.length ? best.slice(0, count).map(entry) : [h("span", {}, say("board.no-best"))]),
  ]);
}

function showFooter() {
  offerPupilsNames(board.has_pupils);
  $("faults").textContent = board.faults.join(" ");
  $("address").textContent = say("board.address", { address: board.address.slice("http://".length, -1) || location.host });
  $("address").hidden = !board.naming;
  // This match's turns will not be among them, which would look like a fault.
  $("best").style.visibility = sheet().players.some((player) => player.head_start) ? "hidden" : "";
  whenChanged("calls", [night && [night.up, night.next, night.names, night.over], showsTheNight(), innerWidth, innerHeight], showCalls);
  whenChanged("lists", [whoIsWaiting(), best, board.naming, innerWidth, innerHeight], () => {
    showWaiting();
    if (best) showBest();
  });
}

function showJoinCode() {
  // The cards look keeps the felt for the hands.
  const invites = board.naming && isAt("lobby") && !cards;
  document.body.classList.toggle("invites", invites);
  $("join").hidden = !invites;
  $("wifi").hidden = !board.wifi;
  fill($("wifi"), say("board.wifi-first", { name: named(board.wifi) }));
  $("small-code").hidden = !board.naming;
  whenChanged("code", board.address, () => {
    $("small-code").src = $("large-code").src = ofThisBox(`/api/join.svg?at=${encodeURIComponent(board.address)}`);
  });
}

function showPanelBetweenMatches() {
  if (!(isAt("result") && board.winners.length)) {
    clearTimeout(panelTimer);
    panelTimer = null;
    isPanelDue = isAt("lobby");
  } else if (panelTimer === null) {
    isPanelDue = false;
    panelTimer = setTimeout(() => {
      isPanelDue = true;
      show();
    }, RESULT_MS);
  }
  const isShown = isPanelDue && Boolean(panel);
  document.body.classList.toggle("has-panel", isShown);
  $("panel").hidden = !isShown;
  if ($("panel").firstChild !== panel) fill($("panel"), panel);
}

// The sheet takes the room that the header and the footer leave, and the felt what the sheet leaves.
function show() {
  if (!board) return;
  document.body.dataset.phase = board.phase;
  showPanelBetweenMatches();
  showJoinCode();
  showHeader();
  showFooter();
  showThrow();
  fill($("rows"), rows());
  $("rows").classList.toggle("many", $("rows").children.length > 3);
  if ($("panel").hidden) showScores();
  else scaleChildToFit($("panel"));
  for (const part of ["about", "who", "prompt", "rows"]) shrinkToFit($(part));
}

function hear(text) {
  const message = JSON.parse(text);
  if (message.call) return call(message.call);
  whenChanged("board", text, () => {
    board = message;
    show();
  });
}

async function askAgain() {
  best = (await api("/api/tonight")) || best;
  show();
  panel = (await competitionPanel()) || null;
  night = nightOnThePanel();
  show();
}

document.body.classList.toggle("deck", cards);
if (cards) $("look").textContent = say("common.lids");
$("look").onclick = () => {
  const address = new URL(location); // with its box and its voice
  if (cards) address.searchParams.delete("look");
  else address.searchParams.set("look", "cards");
  $("look").href = address;
};
offerTheVoice((isOn) => follow(isOn ? "/api/board?voice" : "/api/board", hear));
watch(askAgain);
setInterval(askAgain, 600000); // tonight ends with no word from the box
addEventListener("resize", show);
