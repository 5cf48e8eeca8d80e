import { $, byName, colourOf, die, follow, h, lidRow, named, namedBriefly, say, signed, table } from "./parts.js";
import { offerPupilsNames } from "./pupils_names.js";
import { fit } from "./room_fit.js";
import { listOfTargets } from "./targets.js";

const IDLE = { lobby: "room.in-the-lobby", menu: "room.in-the-menu", result: "room.between-rounds", ask: "room.asking" };
const STATES = new Map(Object.entries({ gathering: "room.gathering", tied: "room.tied", ended: "room.ended", dropped: "room.dropped" }));
const NO_SCORE = "–";
const LETTERS_THAT_FIT = { besideDice: 14, alone: 30 }; // a longer prompt is set smaller
const USUAL_ROOMS = ["main", "table"]; // the default, and the simulator's, which nobody chose
const WIDEST_NAME_EMS = 14; // Every card is as wide as the widest name.
const drawn = new Map(); // by name: what each card was last drawn from, and its element

const playersName = (name) => namedBriefly(name, WIDEST_NAME_EMS);

function tinted(element, colour) {
  element.style.setProperty("--own", colour);
  return element;
}

function doing(box, card) {
  const host = named(card.host);
  if (!box.online) return say("room.offline");
  if (card.paused) return say("room.paused");
  if (card.winner) return say("common.wins", { name: playersName(card.winner.name) });
  if (card.state === "finished") return say("room.total", { total: card.players[0]?.total ?? 0 });
  if (STATES.has(card.state)) return say(STATES.get(card.state), { host });
  if (IDLE[box.phase]) return say(IDLE[box.phase]);
  if (card.in_class && box.phase === "choose") return say("room.trying");
  return box.phase === "ready" ? say("room.to-throw") : box.prompt;
}

function roundTitle(reached) {
  const id = reached.is_playoff ? "room.in-a-play-off" : reached.of ? "room.round-of" : "room.round";
  return say(id, { round: reached.number, rounds: reached.of });
}

function howFar({ state, lesson, reached }) {
  const round = state === "finished" ? say("room.finished") : ["playing", "tied"].includes(state) ? roundTitle(reached) : "";
  if (!lesson) return round;
  return say(round ? "room.lesson-and-round" : "room.lesson", { lesson, round });
}

function nameOf(line) {
  if (line.won) return [playersName(line.name), " ★"];
  return line.out ? say("room.out", { name: playersName(line.name) }) : playersName(line.name);
}

function scoreOf({ total, playoff }) {
  return playoff === null ? total ?? NO_SCORE : say("room.then", { total, playoff });
}

function cardOf(name, box, card, colour) {
  const key = JSON.stringify([box, card, colour]);
  if (drawn.get(name)?.key === key) return drawn.get(name).element;
  const playing = box.online && card.state === "playing" && !IDLE[box.phase] && box.phase !== "waiting";
  const dice = !playing ? [] : box.tumbling ? Array(box.tumbling).fill(0) : box.dice;
  const words = h("span", {}, doing(box, card));
  words.classList.toggle("long", words.textContent.length > LETTERS_THAT_FIT[dice.length ? "besideDice" : "alone"]);
  const player = (line, seat) =>
    h("li", { "aria-current": playing && seat === box.seat && "true" },
      h("span", {}, nameOf({ ...line, won: line.won && Boolean(card.winner) })), " ", h("span", {}, scoreOf(line)));
  const element = h("article", { class: !box.online ? "offline" : card.state === "finished" && "finished" },
    h("h2", {}, named(name)),
    h("p", { class: "how-far" }, howFar(card)),
    h("p", { class: "throw" }, dice.map((face) => die(face, box.numerals)), words),
    lidRow(box.tiles, playing && box.phase !== "dead" ? box : { open: box.open }),
    h("ul", { class: "totals" }, card.players.map(player)));
  drawn.set(name, { key, element: tinted(element, colour) });
  return element;
}

function standings(host, { state, reached, lines }, colours) {
  const columns = [
    ["common.total", (line) => line.total ?? NO_SCORE],
    lines.some((line) => line.playoff !== null) && ["room.play-off", (line) => line.playoff ?? ""],
    lines.some((line) => line.chips !== null) && ["common.chips", (line) => signed(line.chips)],
  ].filter(Boolean);
  const row = (line) => [
    tinted(h("span", { class: "own" }, nameOf(line)), colours.get(line.box) ?? ""),
    ...columns.map(([, cell]) => h("span", { class: line.due && state === "playing" && "due" }, cell(line))),
  ];
  const title = lines[0]?.won ? say("common.wins", { name: playersName(lines[0].name) })
    : state === "ended" ? say("room.ended", { host: named(host) }) : roundTitle(reached);
  const heads = ["common.player", ...columns.map(([head]) => head)].map((head) => say(head));
  return h("div", {}, h("h2", {}, title), table(say("room.match", { host }), heads, lines.map(row)));
}

function summary(lessons) {
  const row = (label, { right, wrong, hardest }) => [label, right, wrong, listOfTargets(hardest)];
  const title = (lesson) => say(lesson ? "room.lesson" : lessons.length > 1 ? "room.no-lesson" : "room.everybody", { lesson });
  const rows = lessons.flatMap(({ lesson, everybody, boxes }) => [
    row(h("strong", {}, title(lesson)), everybody),
    ...boxes.sort((a, b) => byName(a.box, b.box)).map((marks) => row(named(marks.box), marks)),
  ]);
  const heads = [say("room.box"), say("common.right"), say("common.wrong"), say("room.hardest")];
  return h("div", { class: "marks" }, h("h2", {}, say("room.class")), table(say("room.class"), heads, rows),
    lessons.some((lesson) => lesson.leaves_one_out) && h("p", {}, say("room.one-left-out")));
}

let sideKey;
let shapeKey;
follow("/api/room", (text) => {
  const { room, trouble, boxes, cards, matches, lessons } = JSON.parse(text);
  boxes.sort(([a], [b]) => byName(a, b));
  const colours = new Map(boxes.map(([name], index) => [name, colourOf(name, index)]));
  const cardsByName = new Map(cards);
  $("title").replaceChildren(room && !USUAL_ROOMS.includes(room) ? named(say("room.named", { room })) : say("room.heading"));
  $("trouble").textContent = trouble ? say("room.no-link", { trouble }) : boxes.length ? "" : say("room.no-boxes");
  offerPupilsNames(cards.some(([, card]) => card.in_class));
  showCards(boxes.map(([name, box]) => cardOf(name, box, cardsByName.get(name), colours.get(name))));
  const side = JSON.stringify([matches, lessons, [...colours]]);
  if (side !== sideKey) {
    const tables = matches.map(([host, match]) => standings(host, match, colours));
    $("side").replaceChildren(...tables, ...(lessons.length ? [summary(lessons)] : []));
  }
  // A lid changes none of this, so it costs no measuring.
  const shape = JSON.stringify([side, trouble, cards, boxes.map(([, box]) => box.round)]);
  if (shape !== shapeKey) fit();
  [sideKey, shapeKey] = [side, shape];
});

// Those that have not changed stay where they are, so that their dice tumble on.
function showCards(elements) {
  const shown = [...$("boxes").children];
  const haveMoved = elements.some((element, place) => element.isConnected && element !== shown[place]);
  if (haveMoved || shown.length !== elements.length) $("boxes").replaceChildren(...elements);
  else elements.forEach((element, place) => element === shown[place] || shown[place].replaceWith(element));
}

addEventListener("resize", fit);
