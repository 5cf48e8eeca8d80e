// What the pages share. Text only ever becomes text nodes, so a name cannot become markup.
// The board uses this, so it must run on a TV's Chromium 68, which `make lint` checks.

import WORDS from "./words.js"; // The server makes it from the `*words.py` files.

export const LANGUAGE = WORDS["common.language"];

// For numbers and dates: the page's language, as it is written in the browser's own country.
export const LOCALE = navigator.languages.find((tag) => new RegExp(`^${LANGUAGE}-[A-Z]{2}$`).test(tag)) || LANGUAGE;

export const $ = (id) => document.getElementById(id);

const shown = (children) => [].concat(...children).filter((child) => child !== false && child !== null);

// As `replaceChildren`, which a TV lacks. Like `h`, it takes lists, and leaves out false and null.
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...shown(children));
}

export function h(tag, attributes = {}, ...children) {
  const svg = ["svg", "rect", "line", "text", "circle", "path", "polyline", "g"].includes(tag);
  const element = svg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

// A message's forms are listed by plural category, such as "few". The count 1 has a form of its own.
const pluralForm = (forms, count, language) =>
  forms[count] || forms[new Intl.PluralRules(language).select(count)] || forms.other;

// A message with its arguments filled in: a string, or a fragment if any of them is a node.
// A message that has plural forms takes `count`. `words` may be those of another language.
export function say(id, values = {}, words = WORDS) {
  const message = words[id];
  const template = typeof message === "string" ? message : pluralForm(message, values.count, words["common.language"]);
  const value = (name) => (name === "count" ? values.count.toLocaleString(LOCALE) : values[name]);
  const parts = template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? value(part) : part));
  if (!parts.some((part) => part instanceof Node)) return parts.join("");
  const fragment = new DocumentFragment();
  fragment.append(...parts);
  fragment.normalize();
  return fragment;
}

// The names that the box gives to seats, such as P2, are stored in English.
function translated(name) {
  const seat = /^P(\d+)$/.exec(name);
  return seat ? say("common.unnamed", { seat: seat[1] }) : WORDS[`common.name:${name}`] || name;
}

// <bdi> keeps a right-to-left name from turning the words around it.
export const named = (name) => h("bdi", {}, translated(name));

const WIDEST_NAME_EMS = 20;
const RULER_PX = 100;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${RULER_PX}px system-ui, sans-serif`;

// Some of the end is kept too, since a surname or a group may be all that tells two players apart.
function withoutItsMiddle(letters, kept) {
  const group = letters[letters.length - 1] === ")" ? letters.lastIndexOf("(") : -1;
  const end = group < 0 ? Math.floor(kept / 3) : Math.min(letters.length - group, Math.floor(kept / 2));
  return `${letters.slice(0, kept - end).join("").trim()}…${letters.slice(letters.length - end).join("").trim()}`;
}

// This is for a page that shrinks its type to fit, where one long name would make all the rest small.
export function namedBriefly(name, ems = WIDEST_NAME_EMS) {
  const fits = (text) => ruler.measureText(text).width <= ems * RULER_PX;
  if (fits(name)) return named(name);
  const letters = name.match(/\P{M}\p{M}*|\p{M}+/gu);
  let kept = letters.length - 1;
  while (kept > 1 && !fits(withoutItsMiddle(letters, kept))) kept -= 1;
  return h("bdi", { title: name }, withoutItsMiddle(letters, kept));
}

export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
const RANKS = { 1: "common.ace", 11: "common.jack", 12: "common.queen" };
export const rank = (lid) => (RANKS[lid] ? say(RANKS[lid]) : lid);
export const suit = (seat) => `${"♠♥♣♦"[(seat - 1) % 4]}\ufe0e`;

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// A face of 0 is a die that is still tumbling.
export function die(face, numeral = false) {
  const pip = (at) => h("circle", { cx: 25 + 25 * (at % 3), cy: 25 + 25 * Math.floor(at / 3), r: 9.5 });
  const marks = numeral ? h("text", { x: 50, y: 76 }, face || "") : (PIPS[face - 1] || []).map(pip);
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
export function ofThisBox(address) {
  const box = new URLSearchParams(location.search).get("box");
  const url = new URL(address, location);
  if (box) url.searchParams.set("box", box);
  return url;
}

addEventListener("DOMContentLoaded", () => {
  for (const link of document.querySelectorAll("main a[href]")) link.href = ofThisBox(link.href);
});

let complaintEndsWithAnAnswer = false;

// Resolves to the answer, or says on the page what went wrong and resolves to nothing.
// `refused` is given the status, if the box answered with a refusal.
export async function api(path, body, headers = {}, refused = () => {}) {
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  try {
    const response = await fetch(ofThisBox(path), {
      ...(body && post),
      headers: { "Content-Type": "application/json", ...headers },
    });
    if (response.ok) {
      const answer = await response.json();
      if (complaintEndsWithAnAnswer) tell("");
      return answer;
    }
    tell(await response.text(), true);
    complaintEndsWithAnAnswer = !body && [429, 503].includes(response.status); // it was busy, or off
    refused(response.status);
  } catch {
    tell(say("common.no-answer"), true);
    complaintEndsWithAnAnswer = true;
  }
}

// Puts the words in the bar at the foot of the page, if it has one.
export function tell(words, wrong = false) {
  complaintEndsWithAnAnswer = false;
  if (!$("said")) return;
  fill($("said"), words);
  $("said").classList.toggle("wrong", wrong);
}

// A page has one WebSocket, for both `follow` and `watch`.
const live = { path: "/api/changes", show: null, watchers: [], socket: null, timer: null, pin: null, onPinDropped: null };
const SILENT_MS = 12000; // the box speaks at least every 5 s

function after(delay, action) {
  clearTimeout(live.timer);
  live.timer = setTimeout(action, delay);
}

function showStale(isStale) {
  if ($("stale")) $("stale").hidden = !isStale;
}

function hangUp() {
  clearTimeout(live.timer);
  if (!live.socket) return;
  live.socket.onmessage = live.socket.onclose = null;
  live.socket.close();
  live.socket = null;
}

// A protocol's name cannot have brackets, which encodeURIComponent leaves.
const asAToken = (pin) => encodeURIComponent(pin).replace(/\(/g, "%28").replace(/\)/g, "%29");

function connect() {
  hangUp();
  if (document.hidden && !live.show) return; // a device may have only so many live pages
  const url = ofThisBox(live.path);
  url.searchParams.set("language", LANGUAGE); // not every browser tells a WebSocket its own
  live.socket = new WebSocket(url.href.replace(/^http/, "ws"), live.pin === null ? [] : ["pin", asAToken(live.pin)]);
  live.socket.onclose = connectLater;
  live.socket.onmessage = ({ data }) => {
    after(SILENT_MS, connectLater);
    showStale(false);
    if (data === "changed" || (complaintEndsWithAnAnswer && !live.show)) callWatchers();
    if (data && data !== "changed") live.show(data);
  };
  after(SILENT_MS, connectLater);
}

function connectLater() {
  if (live.pin !== null) live.onPinDropped(); // the PIN may have changed, and retries would use up its tries
  hangUp();
  showStale(true);
  // Asking is how a page finds out what is wrong, and how one past the limit keeps up.
  if (!live.show) callWatchers();
  after((live.show ? 1000 : 3000) + 2000 * Math.random(), connect);
}

function callWatchers() {
  if (!document.hidden) live.watchers.forEach((watcher) => watcher());
}

document.addEventListener("visibilitychange", () => {
  if (live.show) callWatchers();
  else if (live.watchers.length) connect();
});

// Gives `show` each text that the path streams. The page's #stale is shown while there is none.
export function follow(path, show) {
  Object.assign(live, { path, show });
  after(0, connect);
}

// Follows the same path with the PIN, or without it if that is null. `onDropped` is called if the connection is lost.
export function followWithPin(pin, onDropped) {
  Object.assign(live, { pin, onPinDropped: onDropped });
  after(0, connect);
}

// Calls back on connecting, and when the game or the records change, but not for each throw.
// A hidden page catches up when it is shown. An async callback never overlaps itself.
export function watch(callback) {
  let isRunning = false;
  let isDue = false;
  const run = async () => {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await callback();
    } finally {
      isRunning = false;
      if (isDue && !document.hidden) run();
    }
  };
  live.watchers.push(run);
  if (!live.socket) after(0, connect);
  else if (live.socket.readyState === WebSocket.OPEN && !document.hidden) run();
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

// Box 9 comes before Box 10.
export const byName = new Intl.Collator(LOCALE, { numeric: true }).compare;

const COLOURS = { red: "#ff7b6e", blue: "#6db6ff", green: "#62d88b", yellow: "#ffd84d", purple: "#c9a2ff", orange: "#ffa552" };

// A box that is named after a colour has it. The others are spread round the wheel, by the number in
// their name if they have one, so that every page agrees.
export function colourOf(name, place = 0) {
  const [key, number] = [name.toLowerCase(), / (\d+)$/.exec(name)];
  const index = number ? number[1] - 1 : place;
  return Object.keys(COLOURS).includes(key) ? COLOURS[key] : `hsl(${(190 + index * 137.5) % 360} 80% 74%)`;
}
