// What the records and a player's page share. The reader's choices are kept in the address, so
// that they outlast Back and a reload.

import { $, LOCALE, fill, h, named, say, watch } from "./parts.js";
import { ask, whenUnlocked } from "./pin.js";
import { undated } from "./undated.js";

export const chosen = (name) => new URLSearchParams(location.search).get(name) ?? "";

// A digital score has digits enough without a tenth.
export function rounded(number) {
  const digits = Math.abs(number) < 1000 ? 1 : 0;
  return number.toLocaleString(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

// What rounds to nothing is never shown as "−0.0".
export const luck = (points) => `${points <= -0.05 ? "−" : "+"}${rounded(Math.abs(points))}`;

const dateFormat = (parts) => new Intl.DateTimeFormat(LOCALE, { ...parts, year: "numeric", timeZone: "UTC" });
const DATE_FORMATS = {
  long: dateFormat({ weekday: "long", day: "numeric", month: "long" }),
  usual: dateFormat({ weekday: "short", day: "numeric", month: "short" }),
  short: dateFormat({ day: "numeric", month: "short" }),
  month: dateFormat({ month: "long" }),
};
export const dateOf = (evening, style = "usual") =>
  undated(evening, style === "short") || DATE_FORMATS[style].format(new Date(evening));

export const nameAndGroup = ({ name, group }) => [named(name), ...(group ? [" ", h("small", {}, named(group))] : [])];

export function playerLink(who) {
  if (!who.player) return nameAndGroup(who);
  const query = new URLSearchParams({ id: who.player });
  for (const name of ["box", "where"]) if (chosen(name)) query.set(name, chosen(name));
  if (shownBoard) query.set("board", shownBoard);
  return h("a", { href: `/player?${query}`, "data-key": who.player }, nameAndGroup(who));
}

const drawnFrom = new WeakMap();

// Only if `data` has changed. What has a data-key stays open, and in focus.
export function redraw(element, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return;
  drawnFrom.set(element, text);
  const keyed = () => [...element.querySelectorAll("[data-key]")];
  const open = keyed().filter((each) => each.open).map((each) => each.dataset.key);
  const focused = keyed().find((each) => each === document.activeElement)?.dataset.key;
  fill(element, draw());
  for (const each of keyed()) {
    if (open.includes(each.dataset.key)) each.open = true;
    if (each.dataset.key === focused) each.focus({ preventScroll: true });
  }
}

export const toggle = (name, value, label, isOn) =>
  h("button", { type: "button", "aria-pressed": `${isOn}`, "data-key": value, onclick: () => choose(name, value) }, label);

let shownBoard = "";

function showChoices({ boards = [], board = "", boxes = [], coverage = [] }) {
  shownBoard = board;
  redraw($("rules"), boards, () => boards.map(({ key, label }) => h("option", { value: key }, label)));
  $("rules").value = board;
  $("rules").hidden = boards.length < 2;
  $("rules-label").textContent = boards.find(({ key }) => key === board)?.label ?? "";
  redraw($("where"), boxes, () => [
    h("option", { value: "" }, say("records.whole-room")), ...boxes.map((name) => h("option", { value: name }, name)),
  ]);
  $("where").value = chosen("where") === "box" ? boxes[0] : boxes.includes(chosen("where")) ? chosen("where") : "";
  $("where").hidden = !boxes.length;
  redraw($("coverage"), coverage, () => coverage.join(" "));
}

let refresh;

export function choose(name, value) {
  const address = new URL(location);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
  refresh();
}

const COVERAGE_MS = 2000; // A box that comes back may change no record, so nothing else would ask again.

// Gives `show` the answer to the reader's choices, now and whenever it may have changed.
export function keepShowing(path, show, alongside = () => {}) {
  let asked = 0;
  let shown = 0;
  let timer;
  const askAgain = async () => {
    const [number, query] = [++asked, location.search];
    const answer = await ask(path + query, undefined, (status) => status === 403 && ($("unlock").hidden = false));
    if (number < shown || query !== location.search) return;
    shown = number;
    if (answer) {
      $("unlock").hidden = !answer.hides_pupils;
      showChoices(answer);
      show(answer);
    }
    clearTimeout(timer);
    if (answer?.coverage?.length) timer = setTimeout(() => document.hidden || askAgain(), COVERAGE_MS);
  };
  refresh = () => Promise.all([askAgain(), alongside()]);
  whenUnlocked(refresh);
  $("rules").onchange = () => choose("board", $("rules").value);
  $("where").onchange = () => choose("where", $("where").value);
  watch(refresh);
}
