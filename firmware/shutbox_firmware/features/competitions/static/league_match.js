// The dialog in which the landlord changes one match.

import { versus } from "./draw.js";
import { $, fill, h, named, say } from "./parts.js";

// Each change names the match as it was when this was opened, so the box can refuse a stale one.
export function editMatch(night, match, change) {
  const call = night.up.find(({ number }) => number === match.number);
  const name = (player) => named(night.names[player]);
  const refusal = h("p", { role: "alert", class: "refusal" });

  async function send(asked) {
    if (await change({ night: night.id, match: match.number, version: match.version, ...asked })) $("editor").close();
    else fill(refusal, $("said").textContent); // the bar is behind the dialog
  }

  const scores = match.pair.map((player, at) =>
    h("input", { type: "number", min: 0, value: match.totals[at] ?? "", "aria-label": say("league.score-of", { name: night.names[player] }) }));
  const side = (player, at) => h("div", { class: "side" },
    h("label", {}, h("input", { type: "radio", name: "winner", value: player, required: true, checked: player === match.winner }), name(player)),
    scores[at]);

  function onsubmit(event) {
    event.preventDefault();
    const totals = scores.filter(({ value }) => value !== "").map(({ value }) => Number(value));
    send({ do: "result", player: event.target.elements.winner.value, totals });
  }

  const button = (label, asked) => h("button", { type: "button", onclick: () => send(asked) }, label);
  const isToPlay = !match.winner && !night.over;
  const hasStarted = Boolean(match.winner || call?.begun);
  fill($("editor"),
    h("h2", {}, versus(night, match)),
    refusal,
    isToPlay && match.pair.map((player) => button(say("league.no-show", { name: name(player) }), { do: "no-show", player })),
    night.state !== "ended" && Boolean(hasStarted || call) && button(say(hasStarted ? "league.play-again" : "league.play-later"), { do: "replay" }),
    Boolean(call?.box) && button(say("league.drop-box", { box: named(call.box) }), { do: "drop-box", box: call.box }),
    h("form", { onsubmit },
      h("p", {}, say("league.who-won")), match.pair.map(side),
      match.how === "played" && h("p", { class: "quiet" }, say("league.about-the-records")),
      h("button", { class: "primary" }, say("league.save-result"))),
    h("button", { type: "button", autofocus: true, onclick: () => $("editor").close() }, say("league.close")));
  $("editor").showModal();
}
