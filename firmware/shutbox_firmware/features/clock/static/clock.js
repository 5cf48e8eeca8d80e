// The clock's part of the settings page: what the box knows of the date, and putting it right.

import { LOCALE, fill, h, named, say, tell } from "./parts.js";
import { dateOf, redraw } from "./records-parts.js";
import { undated } from "./undated.js";

const SOURCES = {
  unknown: "clock.unknown",
  network: "clock.network",
  module: "clock.from-the-module",
  given: "clock.given",
  computer: "clock.computer",
};
const NEAR_ENOUGH_SECONDS = 120;
const DAY_TURNS_AT_SECONDS = 6 * 3600;
const USUAL_HOUR = "19:00";

document.head.append(h("link", { rel: "stylesheet", href: "/static/clock.css" }));

const deviceTime = () => Math.round(Date.now() / 1000);
const timeOf = (seconds) => new Date(seconds * 1000).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const zoneAt = (seconds) => -60 * new Date(seconds * 1000).getTimezoneOffset();

// As a date field has it, in this device's zone.
const deviceDate = () => new Date((deviceTime() + zoneAt(deviceTime())) * 1000).toISOString().slice(0, 10);

const isInAnotherZone = ({ time, utc_offset }) => zoneAt(time) !== utc_offset;

function zoneWarning(clock) {
  const turn = new Date((DAY_TURNS_AT_SECONDS + zoneAt(clock.time) - clock.utc_offset) * 1000);
  return say("clock.other-zone", { time: turn.toLocaleTimeString(LOCALE, { timeStyle: "short", timeZone: "UTC" }) });
}

function status(clock, setTheDate) {
  const { source, module, time } = clock;
  const isUnknown = source === "unknown";
  const differs = !isUnknown && Math.abs(time - deviceTime()) > NEAR_ENOUGH_SECONDS;
  const setsItself = source === "network" || source === "computer";
  const notes = [
    differs && say("clock.differs", { time: timeOf(deviceTime()) }),
    module === "stopped" && !setsItself && say("clock.module-stopped"),
    module === "none" && !setsItself && say("clock.no-module"),
    !isUnknown && isInAnotherZone(clock) && zoneWarning(clock),
  ];
  const label = (isUnknown || differs) && !setsItself ? "clock.set"
    : isInAnotherZone(clock) && source !== "computer" && "clock.set-the-zone";
  return [
    h("p", {}, say(SOURCES[source], { time: timeOf(time) })),
    ...notes.filter(Boolean).map((note) => h("p", { class: "quiet" }, note)),
    label && h("p", {}, h("button", { type: "button", class: "primary", "data-key": "set", onclick: setTheDate }, say(label))),
  ].filter(Boolean);
}

const titleOf = ({ date, is_tonight }) => (is_tonight ? say("clock.tonight", { evening: dateOf(date) }) : dateOf(date));

const typed = new Map(); // by evening, until it is saved: another phone's change must not wipe it

function eveningForm(evening, clock, giveADate) {
  const shown = typed.get(evening.id) ?? { date: undated(evening.date) ? "" : evening.date, hour: evening.hour ?? USUAL_HOUR };
  const oninput = () => typed.set(evening.id, { date: date.value, hour: hour.value });
  const date = h("input", { type: "date", required: true, max: deviceDate(), value: shown.date, oninput });
  const hour = h("input", { type: "time", required: true, value: shown.hour, oninput });
  const onsubmit = (event) => {
    event.preventDefault();
    giveADate({ evening: evening.id, date: date.value, hour: hour.value });
  };
  return h("form", { onsubmit, class: "an-evening", "data-evening": evening.id },
    h("p", { class: "match" }, h("strong", {}, titleOf(evening)), h("br"), h("small")),
    h("div", { class: "row" },
      h("label", {}, h("small", {}, say("clock.date")), date),
      h("label", {}, h("small", {}, say(isInAnotherZone(clock) ? "clock.hour-on-the-box" : "clock.hour")), hour),
      h("button", {}, say("clock.save"))));
}

function eveningForms(clock, giveADate) {
  const forms = (evenings) => evenings.map((evening) => eveningForm(evening, clock, giveADate));
  return [
    clock.undated.length > 0 && h("details", { "data-key": "undated" },
      h("summary", {}, say("clock.give-dates")), forms(clock.undated),
      clock.more_undated && h("p", { class: "quiet" }, say("clock.more-undated"))),
    clock.dated.length > 0 && h("details", { "data-key": "dated" },
      h("summary", {}, say("clock.change-a-date")), forms(clock.dated)),
  ].filter(Boolean);
}

// Play goes on while the admin types, so what was played is filled in without a new form.
function showEvenings(element, clock, giveADate) {
  const evenings = [...clock.undated, ...clock.dated];
  const titles = evenings.map((evening) => [evening.id, titleOf(evening), evening.hour]);
  redraw(element, [titles, clock.more_undated, clock.utc_offset], () => eveningForms(clock, giveADate));
  for (const { id, matches, names } of evenings) {
    fill(element.querySelector(`[data-evening="${id}"] .match small`),
      say("clock.matches", { count: matches }), ...names.map((name) => [" · ", named(name)]));
  }
}

// `ask` is as `api`, with the PIN. Call it again to bring the element up to date.
export async function showClock(element, ask) {
  function show(clock) {
    if (!element.children.length) fill(element, h("div"), h("div"));
    const [top, evenings] = element.children;
    const shown = [clock.source, clock.module, clock.utc_offset, timeOf(clock.time)];
    redraw(top, shown, () => status(clock, () => setTheDate(clock, false)));
    showEvenings(evenings, clock, giveADate);
  }

  async function setTheDate(clock, sure) {
    tell(say("clock.setting"));
    const zone = (isInAnotherZone(clock) && Intl.DateTimeFormat().resolvedOptions().timeZone) || "";
    const answer = await ask("/api/clock", { time: deviceTime(), zone, sure });
    if (!answer) return;
    if (!answer.last_played) {
      show(answer);
      return isInAnotherZone(answer) ? tell(say("clock.zone-not-set"), true) : tell(say(zone ? "clock.zone-was-set" : "clock.was-set", { zone }));
    }
    tell("");
    if (confirm(say("clock.confirm", { time: timeOf(deviceTime()), last: timeOf(answer.last_played) }))) await setTheDate(clock, true);
  }

  async function giveADate(body) {
    const answer = await ask("/api/clock/evening", body);
    if (!answer) return;
    typed.delete(body.evening);
    show(answer);
    const hour = answer.dated.find(({ id }) => id === body.evening)?.hour ?? body.hour;
    tell(say(hour === body.hour ? "clock.dated" : "clock.dated-in-order", { date: dateOf(body.date), hour }));
  }

  const clock = await ask("/api/clock");
  if (clock) show(clock);
}
