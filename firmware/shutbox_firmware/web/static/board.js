import { $, api, die, follow, h, lidRow, named, say, signed } from "./parts.js";

const cards = new URLSearchParams(location.search).get("look") === "cards";
const AWAY_FROM_A_TURN = ["lobby", "waiting", "result"];
const MARKS = { right: "✓", wrong: "✗" };
let shown;
let bestIsOf;

function headline({ phase, players, player, winners }) {
  const winner = winners.length && named(players[winners[0] - 1].name);
  if (phase === "lobby") return winner ? say("board.won", { name: winner }) : say("common.shut-the-box");
  if (phase === "waiting") return say("board.all-play");
  if (phase === "result") return winner ? say("common.wins", { name: winner }) : say("board.standings");
  return named(players[player - 1].name);
}

function prompt(board) {
  const { phase, title, footer } = board;
  if (phase === "lobby") return say("board.tap-to-play").split("\n");
  if (phase === "menu") return [say("board.in-the-menu")];
  if (phase === "ready" && !board.tumbling) return [say("board.to-throw")];
  if (phase === "result") return board.winners.length ? [footer] : [title, footer];
  if (board.mark) return board.prompt[0] === title ? [`${MARKS[board.mark]} ${title}`, footer] : [board.prompt[0], footer];
  if (phase === "dead") return [board.prompt[0] ?? footer, title];
  if (phase === "ask") return [title];
  return board.prompt;
}

function rows(board) {
  const inTurn = !AWAY_FROM_A_TURN.includes(board.phase);
  const live = ["dead", "menu", "lobby", "result"].includes(board.phase) ? { open: board.open } : board;
  if (!cards) return [lidRow(board.tiles, live)];
  return board.players.map((player, index) => {
    const playing = inTurn && index + 1 === board.player;
    return h("div", { class: playing ? "hand playing" : "hand" }, named(player.name),
      lidRow(board.tiles, playing ? live : { open: player.last_open }, index + 1));
  });
}

function sheet(board) {
  const last = Math.max(board.round, ...board.players.map((p) => p.joined - 1 + p.scores.length));
  const wide = board.players.some((player) => player.total > 9999);
  const count = Math.min(last, wide ? 0 : innerWidth < 700 ? 3 : 4);
  const rounds = Array.from({ length: count }, (_, index) => last - count + index + 1);
  const head = (text) => h("th", { scope: "col" }, text);
  const row = (player, index) => {
    const playing = !AWAY_FROM_A_TURN.includes(board.phase) && index + 1 === board.player;
    const won = board.winners.includes(index + 1);
    const mark = won ? "★" : playing ? "▸" : "";
    return h("tr", { class: playing || won ? "playing" : player.out ? "out" : "" },
      h("th", { scope: "row" }, h("span", {}, h("i", {}, mark), named(player.name),
        player.out && !won && h("small", {}, say("board.out")))),
      rounds.map((round) => h("td", {}, player.scores[round - player.joined] ?? "")),
      h("td", { class: "total" }, player.total),
      board.has_chips && h("td", {}, signed(player.chips)));
  };
  $("sheet").className = wide ? "wide" : count + board.has_chips > 2 ? "crowded" : "";
  return [
    h("thead", {}, h("tr", {}, head(say("common.player")), rounds.map((round) => head(say("board.round", { round }))),
      head(say("common.total")), board.has_chips && head(say("common.chips")))),
    h("tbody", {}, board.players.map(row)),
  ];
}

async function showBest() {
  const best = await api("/api/tonight");
  if (!best) return;
  const entries = best.map(({ name, score }) => h("span", {}, say("common.name-and-score", { name: named(name), score })));
  $("best").replaceChildren(h("b", {}, say("board.best")), ...(best.length ? entries : [say("board.no-best")]));
}

function show(text) {
  if (text === shown) return;
  const board = JSON.parse((shown = text));
  const [first = "", second = ""] = prompt(board);
  const dice = board.tumbling ? Array(board.tumbling).fill(0) : board.dice;
  document.body.dataset.phase = board.phase;
  document.body.style.setProperty("--players", board.players.length);
  $("who").replaceChildren(headline(board));
  $("round").textContent = board.phase === "lobby" ? "" : board.round_title;
  $("game").textContent = board.game;
  $("dice").replaceChildren(...dice.map((face) => die(face, board.numerals)));
  $("prompt").replaceChildren(h("b", { class: first.length > 12 ? "long" : "" }, first), " ", h("span", {}, second));
  $("rows").replaceChildren(...rows(board));
  $("sheet").replaceChildren(...sheet(board));
  $("pot").textContent = board.has_chips ? say("board.pot", { count: board.pot }) : "";
  $("faults").textContent = board.faults.join(" ");
  $("address").textContent = say("board.address", { address: board.address.slice("http://".length, -1) || location.host });
  const state = JSON.stringify([board.game, board.players.map((p) => [p.name, p.scores, p.last_open])]);
  if (state !== bestIsOf) setTimeout(showBest, bestIsOf ? 700 : 0); // time for the turn to be saved
  bestIsOf = state;
}

document.body.classList.toggle("deck", cards);
Object.assign($("look"), cards ? { href: "/board", textContent: say("common.lids") } : {});
follow("/api/board", show);
setInterval(showBest, 60000);
