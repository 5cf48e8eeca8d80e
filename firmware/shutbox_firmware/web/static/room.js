import { $, colourOf, die, follow, h, lidRow, named, signed, table } from "./parts.js";

const IDLE = { lobby: "In the lobby", menu: "In the menu", result: "Between rounds", ask: "Paused" };
const cards = new Map(); // by name: what each was last drawn from, and its element

function tinted(element, colour) {
  element.style.setProperty("--own", colour);
  return element;
}

function card(name, box, colour, unconfirmed) {
  const key = JSON.stringify([box, colour, unconfirmed]);
  if (cards.get(name)?.key === key) return cards.get(name).element;
  const dice = box.tumbling ? Array(box.tumbling).fill(0) : box.dice;
  const playing = box.online && !IDLE[box.phase] && box.phase !== "waiting";
  const silence = unconfirmed ? "Not heard from yet" : "Offline";
  const says = !box.online ? silence : IDLE[box.phase] ?? (box.phase === "ready" ? "To throw" : box.prompt);
  const own = box.rows.filter((row) => !row.box || row.box === name);
  const element = h("article", { class: box.online ? "" : "offline" },
    h("h2", {}, named(name), playing && box.player !== name && h("small", {}, named(box.player))),
    h("p", { class: "throw" }, playing ? dice.map((face) => die(face, box.numerals)) : [], h("span", {}, says)),
    lidRow(box.tiles, playing && box.phase !== "dead" ? box : { open: box.open }),
    h("p", { class: "totals" }, own.map((row) => h("span", {}, named(row.name), `: ${row.total}`))));
  cards.set(name, { key, element: tinted(element, colour) });
  return element;
}

function standings(name, host, colours) {
  const chips = host.rows[0]?.chips !== null;
  const ranked = [...host.rows].sort((a, b) => b.won - a.won || a.out - b.out || a.total - b.total);
  const row = (player) => [
    tinted(h("span", { class: "own" }, named(player.name), player.won ? " ★" : player.out ? " (out)" : ""), colours.get(player.box) ?? ""),
    player.total,
    ...(chips ? [signed(player.chips)] : []),
  ];
  const title = ranked[0]?.won ? [named(ranked[0].name), " wins!"] : [host.round];
  return [h("h2", {}, title), table(`${name}'s match`, ["Player", "Total", ...(chips ? ["Chips"] : [])], ranked.map(row))];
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
  const rows = [row("Everybody", marked.flatMap(([, box]) => box.marks)), ...marked.map(([name, box]) => row(named(name), box.marks))];
  return [h("h2", {}, "The class"), table("The class", ["Box", "Right", "Wrong", "Hardest"], rows)];
}

let side;
follow("/api/room", (text) => {
  const { room, trouble, unconfirmed, boxes } = JSON.parse(text);
  boxes.sort(([a], [b]) => a.localeCompare(b, [], { numeric: true }));
  const colours = new Map(boxes.map(([name], index) => [name, colourOf(name, index)]));
  const hosts = boxes.filter(([name, box]) => box.host === name);
  $("title").replaceChildren(room ? named(`Room ${room}`) : "The room");
  $("trouble").textContent = trouble ? `No link: ${trouble}.` : boxes.length ? "" : "No box has been heard from yet.";
  $("boxes").style.setProperty("--across", Math.ceil(Math.sqrt(boxes.length)) || 1);
  $("boxes").replaceChildren(...boxes.map(([name, box]) => card(name, box, colours.get(name), unconfirmed.includes(name))));
  const key = JSON.stringify([hosts.map(([, box]) => [box.rows, box.round]), boxes.map(([name, box]) => [name, box.marks])]);
  if (key !== side) $("side").replaceChildren(...hosts.flatMap(([name, box]) => standings(name, box, colours)), ...marks(boxes));
  side = key;
});
