// Health, on the settings page. The clock's own part of it is in clock.js.

import { $, LOCALE, fill, h, named, say } from "./parts.js";
import { redraw } from "./records-parts.js";

export const timeOf = (seconds) => new Date(seconds * 1000).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

export function sizeOf(bytes) {
  const [unit, scale] = bytes >= 1e9 ? ["gigabyte", 1e9] : bytes >= 1e6 ? ["megabyte", 1e6] : ["kilobyte", 1e3];
  return (bytes / scale).toLocaleString(LOCALE, { style: "unit", unit, maximumFractionDigits: bytes < 10 * scale ? 1 : 0 });
}

const line = (words, isWrong = false) => h("p", { class: isWrong && "wrong" }, words);

const faultLines = (faults) => (faults.length ? faults.map((fault) => line(fault, true)) : line(say("health.no-faults")));

function spaceLine(space) {
  if (!space) return line(say("health.space-unknown"), true);
  const sizes = { free: sizeOf(space.free), used: sizeOf(space.used) };
  return line(say(space.is_low ? "health.nearly-full" : "health.free", sizes), space.is_low);
}

export function hubLine({ text, address, is_wrong }) {
  if (is_wrong) return line(text, true);
  const [before, after] = text.split(address);
  return line([before, h("a", { href: `${address}settings` }, address), after]);
}

function linkLines(link, forget) {
  if (!link) return line(say("health.not-linked"));
  if (link.trouble) return line(say("health.no-link", { trouble: link.trouble }), true);
  const values = { name: named(link.name), room: named(link.room), count: link.others };
  const offLine = (name) => h("p", { class: "row" }, h("span", {}, say("health.box-is-off", { name: named(name) })),
    h("button", { type: "button", "data-key": name, onclick: () => forget(name) }, say("health.forget", { name })));
  return [
    line(say(link.others ? "health.linked" : "health.linked-alone", values)),
    link.hub ? hubLine(link.hub) : line(say("health.hub")),
    ...link.notes.map((note) => line(note, true)),
    ...link.off.map(offLine),
  ];
}

function backupLine(last) {
  if (!last) return line(say("health.never"));
  const since = last.matches_since !== null && say("health.matches-since", { count: last.matches_since });
  return line([last.taken ? timeOf(last.taken) : say("health.undated"), since].filter(Boolean).join(" · "));
}

export function showHealthWithNoPin({ faults, pupils }) {
  const entry = (label, lines) => [h("dt", {}, say(label)), h("dd", {}, lines)];
  fill($("with-no-pin"), h("h2", {}, say("health.heading")),
    h("dl", {}, entry("health.faults", faultLines(faults)), entry("health.pupils", line(pupils))));
  $("with-no-pin").hidden = false;
}

export function showHealth(health, forget) {
  const parts = {
    faults: [health.faults, faultLines],
    space: [health.space, spaceLine],
    link: [health.link, (link) => linkLines(link, forget)],
    "last-backup": [health.last_backup, backupLine],
    version: [health.version, line],
  };
  for (const [id, [data, draw]] of Object.entries(parts)) redraw($(id), data, () => draw(data));
}
