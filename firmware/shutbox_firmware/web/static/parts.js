// What the pages share. Text only ever becomes text nodes, so a name cannot become markup.

import WORDS from "./words.js"; // the server makes it from shutbox/wording/pages

export const $ = (id) => document.getElementById(id);

export function h(tag, attributes = {}, ...children) {
  const svg = ["svg", "rect", "line", "text", "circle"].includes(tag);
  const element = svg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child !== null));
  return element;
}

// The server lists the forms up to 199. A greater count goes by its last two digits.
const pluralForm = ({ forms, formOfCount }, count) => forms[formOfCount[count < 200 ? count : 100 + (count % 100)]];

// A message with its arguments filled in: a string, or a fragment if any of them is a node.
// A message that has plural forms takes `count`.
export function say(id, values = {}) {
  const message = WORDS[id];
  const template = message.forms ? pluralForm(message, values.count) : message;
  const shown = (name) => (name === "count" ? values.count.toLocaleString() : values[name]);
  const parts = template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? shown(part) : part));
  if (!parts.some((part) => part instanceof Node)) return parts.join("");
  const fragment = new DocumentFragment();
  fragment.append(...parts);
  fragment.normalize();
  return fragment;
}

// <bdi> keeps a right-to-left name from turning the words around it.
export const named = (name) => h("bdi", {}, name);
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
const RANKS = { 1: "common.ace", 11: "common.jack", 12: "common.queen" };
export const rank = (lid) => (RANKS[lid] ? say(RANKS[lid]) : lid);
export const suit = (seat) => `${"♠♥♣♦"[(seat - 1) % 4]}\ufe0e`;

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// A face of 0 is a die that is still tumbling.
export function die(face, numeral = false) {
  const pip = (at) => h("circle", { cx: 25 + 25 * (at % 3), cy: 25 + 25 * Math.floor(at / 3), r: 9.5 });
  const marks = numeral ? h("text", { x: 50, y: 76 }, face || "") : (PIPS[face - 1] ?? []).map(pip);
  return h(
    "svg",
    { class: face ? "die" : "die tumbling", viewBox: "0 0 100 100", role: "img",
      "aria-label": face ? say("common.die", { face }) : say("common.tumbling-die") },
    h("rect", { width: 100, height: 100, rx: 16 }),
    marks,
  );
}

export function table(label, heads, rows) {
  const row = ([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell)));
  const head = h("tr", {}, heads.map((text) => h("th", { scope: "col" }, text)));
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": label },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows.map(row))),
  );
}

// A simulator can serve several boxes. A page that is of one of them asks only that one.
function ofThisBox(address) {
  const box = new URLSearchParams(location.search).get("box");
  const url = new URL(address, location);
  if (box) url.searchParams.set("box", box);
  return url;
}

addEventListener("DOMContentLoaded", () => {
  for (const link of document.querySelectorAll("main a[href]")) link.href = ofThisBox(link.href);
});

// Resolves to the answer, or says on the page what went wrong and resolves to nothing.
export async function api(path, body, headers = {}) {
  const post = { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(ofThisBox(path), {
      ...(body && post),
      headers: { "Content-Type": "application/json", ...headers },
    });
    if (response.ok) return await response.json();
    tell(await response.text(), true);
  } catch {
    tell(say("common.no-answer"), true);
  }
}

// Puts the words in the bar at the foot of the page, if it has one.
export function tell(words, wrong = false) {
  $("said")?.replaceChildren(words);
  $("said")?.classList.toggle("wrong", wrong);
}

// The box speaks at least every 5 s. A connection that is silent for longer is made again.
export function follow(path, show) {
  let source;
  let timer;
  const giveUp = (retryIn) => {
    source.close();
    clearTimeout(timer);
    $("stale").hidden = false;
    timer = setTimeout(connect, retryIn);
  };
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, 12000, 0);
  };
  const connect = () => {
    source = new EventSource(ofThisBox(path));
    source.onerror = () => giveUp(1000 + 2000 * Math.random());
    source.onmessage = (event) => {
      watch();
      $("stale").hidden = true;
      show(event.data);
    };
    watch();
  };
  connect();
}

export function lidRow(tiles, { open, pending = [], blinking = [] }, cardsOf = null) {
  const lid = (number) => {
    const state = !open.includes(number) ? "counted" : pending.includes(number) ? "pending" : "up";
    const face = cardsOf ? `${rank(number)}\n${suit(cardsOf)}` : number;
    return h("span", { class: `tile ${state}${blinking.includes(number) ? " blinking" : ""}` }, face);
  };
  const kind = cardsOf ? `cards suit${(cardsOf - 1) % 4}` : "lids";
  const label = open.length ? say("common.open-lids", { lids: open.join(", ") }) : say("common.no-open-lids");
  const row = h("div", { class: kind, role: "img", "aria-label": label },
    Array.from({ length: tiles }, (_, index) => lid(index + 1)));
  row.style.setProperty("--tiles", tiles);
  return row;
}

// The matches, newest first, a page at a time. `entry` makes each one's element from its heading.
export async function listMatches(entry, before = "") {
  const page = await api(`/api/matches?before=${before}`);
  if (!page) return;
  const heading = (match) => {
    const started = new Date(match.started * 1000);
    const when = isNaN(started) ? "" : started.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const unfinished = match.players.length > 0 && !match.players.some((p) => p.won); // a damaged one has no players
    const state = match.struck ? say("common.struck-out") : unfinished ? say("common.unfinished") : "";
    const players = match.players.map((p) =>
      h(p.won ? "strong" : "span", {}, named(p.name), ` ${p.total}${p.won ? " ★" : ""}`));
    return h("span", { class: "match" }, h(match.struck ? "s" : "span", { class: "players" }, players),
      h("small", {}, [when, match.title, state].filter(Boolean).join(" · ")));
  };
  const entries = page.matches.map((match) => entry(match, heading(match)));
  if (before) $("matches").append(...entries);
  else $("matches").replaceChildren(...(entries.length ? entries : [h("p", {}, say("common.no-matches"))]));
  $("older").hidden = !page.more;
  $("older").onclick = () => listMatches(entry, page.matches.at(-1).id);
}

const COLOURS = { red: "#ff7b6e", blue: "#6db6ff", green: "#62d88b", yellow: "#ffd84d", purple: "#c9a2ff", orange: "#ffa552" };

// A box that is named after a colour has it. The others are spread round the wheel.
export function colourOf(name, index = 0) {
  const key = name.toLowerCase();
  return Object.hasOwn(COLOURS, key) ? COLOURS[key] : `hsl(${(190 + index * 137.5) % 360} 80% 74%)`;
}
