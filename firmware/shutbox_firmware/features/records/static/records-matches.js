// Past matches, throw by throw: the latest, or those of one evening.

import { listMatches } from "./matches.js";
import { die, fill, h, named, say } from "./parts.js";
import { ask } from "./pin.js";
import { rounded } from "./records-parts.js";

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

// By id. A match that is drawn again takes its turns with it, so that the page does not jump.
const openTurns = new Map();

function entry(match, heading) {
  const turns = openTurns.get(match.id) ?? h("div");
  const ontoggle = async ({ target }) => {
    if (!target.open) return openTurns.delete(match.id) && fill(turns);
    openTurns.set(match.id, turns);
    const played = await ask(`/api/matches/${match.id}`);
    if (played) fill(turns, played.length ? played.map(turn) : say("records.no-finished-turn"));
  };
  return h("details", { ontoggle, "data-key": match.id },
    h("summary", { "data-key": `of ${match.id}` }, heading), turns);
}

// With no evening, the latest.
export const showMatches = (evening) => listMatches(entry, evening);
