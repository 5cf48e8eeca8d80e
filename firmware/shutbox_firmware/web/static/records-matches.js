// Past matches, throw by throw: the latest, or those of one evening.

import { $, api, die, fill, h, listMatches, named, say } from "./parts.js";
import { redraw, rounded } from "./records-parts.js";

function turn({ round, playoff, name, score, throws, cost, coached, given_up }) {
  const notes = [
    cost >= 0.05 && say("records.slipped", { points: rounded(cost) }),
    coached && say("records.coached"),
    given_up && say("records.gave-up"),
  ];
  const steps = throws.map(([dice, move]) =>
    h("li", {}, dice.map((face) => die(face)), " ",
      move.length ? say("records.move", { lids: move.join(" + ") }) : say("records.no-move")));
  const result = h("strong", {}, say(score ? "records.scored" : "records.shut-the-box", { name: named(name), score }));
  return h("div", { class: "turn" },
    say(playoff ? "records.turn-in-play-off" : "records.turn-in-round", { round, result }), " ",
    h("small", {}, notes.filter(Boolean).join(", ")), h("ol", {}, steps));
}

function heading({ started, players, struck, label }) {
  const date = new Date(started * 1000);
  const notes = [
    !isNaN(date) && date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    label,
    struck ? say("common.struck-out") : players.length && !players.some(({ won }) => won) && say("common.unfinished"),
  ];
  const result = ({ name, total, won }) => h(won ? "strong" : "span", {}, named(name), ` ${total}${won ? " ★" : ""}`);
  return h("span", { class: "match" },
    h(struck ? "s" : "span", { class: "players" }, players.map(result)),
    h("small", {}, notes.filter(Boolean).join(" · ")));
}

// By id. A match that is drawn again takes its turns with it, so that the page does not jump.
const openTurns = new Map();

function entry(match) {
  const turns = openTurns.get(match.id) ?? h("div");
  const ontoggle = async ({ target }) => {
    if (!target.open) return openTurns.delete(match.id) && fill(turns);
    openTurns.set(match.id, turns);
    const played = await api(`/api/matches/${match.id}`);
    if (played) fill(turns, played.length ? played.map(turn) : say("records.no-finished-turn"));
  };
  return h("details", { ontoggle, "data-key": match.id },
    h("summary", { "data-key": `of ${match.id}` }, heading(match)), turns);
}

let listed = { evening: "", pages: 1 };

async function listEvening(evening, pages) {
  const asked = (listed = { evening, pages });
  const matches = [];
  let more = true;
  for (let count = 0; more && count < pages; count++) {
    const page = await api(`/api/matches?period=${evening}&before=${matches.at(-1)?.id ?? ""}`);
    if (!page || asked !== listed) return;
    matches.push(...page.matches);
    more = page.more;
  }
  redraw($("evening-matches"), matches, () => (matches.length ? matches.map(entry) : h("p", {}, say("records.no-matches"))));
  $("earlier").hidden = !more;
  $("earlier").onclick = () => listEvening(evening, pages + 1);
}

// With no evening, the latest.
export function showMatches(evening) {
  if (evening !== listed.evening) openTurns.clear();
  $("latest").hidden = Boolean(evening);
  $("of-the-evening").hidden = !evening;
  if (evening) return listEvening(evening, evening === listed.evening ? listed.pages : 1);
  listed = { evening, pages: 1 };
  return listMatches(entry);
}
