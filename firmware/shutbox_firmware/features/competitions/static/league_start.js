// The form that starts a competition.

import { picker, withGroup } from "./league_picker.js";
import { $, fill, h, say } from "./parts.js";

const [FEWEST, MOST] = [2, 64];

// `start` resolves to something if it has started.
export function startForm(add, start) {
  const here = new Set();
  let rules = "";
  const kind = () => $("start").elements.kind.value;

  function sumUp() {
    const [size, isLeague] = [here.size, kind() === "league"];
    const matches = { knockout: size - 1, "round-robin": (size * (size - 1)) / 2, league: Math.floor((size * $("each").value) / 2) };
    $("of-a-league").hidden = $("of-a-league").disabled = !isLeague;
    $("go").disabled = size < FEWEST || size > MOST;
    fill($("go"), say("league.start", { count: size }));
    fill($("size"), $("go").disabled ? say("league.choose-entrants") : say("league.in-all", { count: matches[kind()], rules }));
  }

  function tick({ id }, isHere = true) {
    if (isHere) here.add(id);
    else here.delete(id);
    sumUp();
  }

  const entry = (person) => h("label", {},
    h("input", { type: "checkbox", value: person.id, checked: here.has(person.id), onchange: (event) => tick(person, event.target.checked) }),
    h("span", {}, withGroup(person)));
  const people = picker($("picker"), { entry, add, choose: tick, isChosen: ({ id }) => here.has(id) });
  const button = (label, change) => h("button", { type: "button", onclick: () => (change(), people.list(), sumUp()) }, label);
  $("picker").append(h("p", { class: "row" },
    button(say("league.tick-all"), () => people.found().forEach(({ id }) => here.add(id))),
    button(say("league.untick-all"), () => here.clear())));

  $("start").oninput = sumUp;
  $("start").onsubmit = async (event) => {
    event.preventDefault();
    $("go").disabled = true; // against a double tap
    const ofALeague = kind() === "league" && { season: $("season").value, each: Number($("each").value) };
    await start({ kind: kind(), players: [...here], ...ofALeague });
    sumUp();
  };

  return {
    showRoster(roster) {
      const known = new Set(roster.map(({ id }) => id));
      for (const id of here) if (!known.has(id)) here.delete(id);
      people.show(roster);
      sumUp();
    },
    showChoices(index) {
      rules = index.rules;
      fill($("known-seasons"), index.seasons.map((value) => h("option", { value })));
      $("season").defaultValue = index.seasons[0] ?? "";
      sumUp();
    },
  };
}
