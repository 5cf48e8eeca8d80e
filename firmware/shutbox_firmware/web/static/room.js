import { $, colourOf, die, follow, h, lidRow, named, say, signed, table } from "./parts.js";

const IDLE = { lobby: "room.in-the-lobby", menu: "room.in-the-menu", result: "room.between-rounds", ask: "room.paused" };
const cards = new Map(); // by name: what each was last drawn from, and its element

function tinted(element, colour) {
  element.style.setProperty("--own", colour);
  return element;
}

function doing(box, unconfirmed) {
  if (!box.online) return say(unconfirmed ? "room.not-heard" : "room.offline");
  if (IDLE[box.phase]) return say(IDLE[box.phase]);
  return box.phase === "ready" ? say("room.to-throw") : box.prompt;
}

function card(name, box, colour, unconfirmed) {
  const key = JSON.stringify([box, colour, unconfirmed]);
  if (cards.get(name)?.key === key) return cards.get(name).element;
  const dice = box.tumbling ? Array(box.tumbling).fill(0) : box.dice;
  const playing = box.online && !IDLE[box.phase] && box.phase !== "waiting";
  const own = box.rows.filter((row) => !row.box || row.box === name);
  const element = h("article", { class: box.online ? "" : "offline" },
    h("h2", {}, named(name), playing && box.player !== name && h("small", {}, named(box.player))),
    h("p", { class: "throw" }, playing ? dice.map((face) => die(face, box.numerals)) : [],
      h("span", {}, doing(box, unconfirmed))),
    lidRow(box.tiles, playing && box.phase !== "dead" ? box : { open: box.open }),
    h("p", { class: "totals" }, own.map((row) =>
      h("span", {}, say("common.name-and-score", { name: named(row.name), score: row.total })))));
  cards.set(name, { key, element: tinted(element, colour) });
  return element;
}

function standings(name, host, colours) {
  const chips = host.rows[0]?.chips !== null;
  const ranked = [...host.rows].sort((a, b) => b.won - a.won || a.out - b.out || a.total - b.total);
  const who = (player) => {
    if (player.won) return [named(player.name), " ★"];
    return player.out ? say("room.out", { name: named(player.name) }) : named(player.name);
  };
  const row = (player) => [
    tinted(h("span", { class: "own" }, who(player)), colours.get(player.box) ?? ""),
    player.total,
    ...(chips ? [signed(player.chips)] : []),
  ];
  const title = ranked[0]?.won ? say("common.wins", { name: named(ranked[0].name) }) : host.round;
  const heads = [say("common.player"), say("common.total"), ...(chips ? [say("common.chips")] : [])];
  return [h("h2", {}, title), table(say("room.match", { host: name }), heads, ranked.map(row))];
}

function marks(boxes) {
  const marked = boxes.filter(([, box]) => box.marks.length);
  if (!marked.length) return [];
  const row = (label, tallies) => {
    const wrong = new Map();
    for (const tally of tallies) wrong.set(tally.total, (wrong.get(tally.total) ?? 0) + tally.wrong);
    const worst = [...wrong].filter(([, times]) => times).sort((a, b) => b[1] - a[1]).slice(0, 3);
    const sum = (key) => tallies.reduce((total, tally) => total + tally[key], 0);
    return [label, sum("right"), sum("wrong"), worst.map(([total]) => total).join(", ")];
  };
  const rows = [
    row(say("room.everybody"), marked.flatMap(([, box]) => box.marks)),
    ...marked.map(([name, box]) => row(named(name), box.marks)),
  ];
  const heads = [say("room.box"), say("common.right"), say("common.wrong"), say("room.hardest")];
  return [h("h2", {}, say("room.class")), table(say("room.class"), heads, rows)];
}

let side;
follow("/api/room", (text) => {
  const { room, trouble, unconfirmed, boxes } = JSON.parse(text);
  boxes.sort(([a], [b]) => a.localeCompare(b, [], { numeric: true }));
  const colours = new Map(boxes.map(([name], index) => [name, colourOf(name, index)]));
  const hosts = boxes.filter(([name, box]) => box.host === name);
  $("title").replaceChildren(room ? named(say("room.named", { room })) : say("room.heading"));
  $("trouble").textContent = trouble ? say("room.no-link", { trouble }) : boxes.length ? "" : say("room.no-boxes");
  $("boxes").style.setProperty("--across", Math.ceil(Math.sqrt(boxes.length)) || 1);
  $("boxes").replaceChildren(...boxes.map(([name, box]) => card(name, box, colours.get(name), unconfirmed.includes(name))));
  const key = JSON.stringify([hosts.map(([, box]) => [box.rows, box.round]), boxes.map(([name, box]) => [name, box.marks])]);
  if (key !== side) $("side").replaceChildren(...hosts.flatMap(([name, box]) => standings(name, box, colours)), ...marks(boxes));
  side = key;
});
