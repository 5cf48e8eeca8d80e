// Finding players on the roster, and adding a new name on the spot.

import { fill, h, named, say } from "./parts.js";

const MOST_SHOWN = 80;
const loosely = (text) => text.normalize("NFKD").replace(/[\p{M}'‘’`]/gu, "").toLowerCase().replace(/\s+/g, " ").trim();

export const withGroup = ({ name, group }) => [named(name), Boolean(group) && h("small", {}, " ", named(group))];

// `entry` makes a player's element, and `choose` takes the one that was typed in full, or added.
// `add` puts a name on the roster, and resolves to the new roster. Chosen players are always listed.
export function picker(element, { entry, choose, add, isChosen = () => false }) {
  let roster = [];
  let found = [];
  const search = h("input", { type: "search", dir: "auto", autocomplete: "off", autocapitalize: "words", enterkeyhint: "done",
    "aria-label": say("league.find"), placeholder: say("league.find"), oninput: () => list() });
  const groups = h("select", { "aria-label": say("league.group"), hidden: true, onchange: () => list() });
  const people = h("div", { class: "people" });
  const typed = () => search.value.trim();
  const isTyped = ({ name }) => name.localeCompare(typed(), undefined, { sensitivity: "accent" }) === 0;

  function take(person) {
    search.value = "";
    choose(person);
    list();
  }

  async function addTheName() {
    const [before, name, group] = [new Set(roster.map(({ id }) => id)), typed(), groups.value];
    const after = await add(name, group);
    if (!after) return;
    const alike = after.filter((person) => loosely(person.name) === loosely(name) && person.group === group);
    const person = alike.find(({ id }) => !before.has(id)) ?? alike[0];
    if (person) take(person);
    search.focus();
  }

  function list() {
    const hadFocus = people.contains(document.activeElement) && document.activeElement.value;
    found = roster.filter(({ name, group }) => loosely(name).includes(loosely(typed())) && ["", group].includes(groups.value));
    const listed = found.filter((person, at) => at < MOST_SHOWN || isChosen(person));
    const more = found.length - listed.length;
    fill(people, listed.map(entry),
      Boolean(typed()) && !found.some(isTyped) &&
        h("button", { type: "button", class: "primary", onclick: addTheName }, say("league.add", { name: named(typed()) })),
      more > 0 && h("p", { class: "quiet" }, say("league.more-players", { count: more })),
      !roster.length && !typed() && h("p", { class: "quiet" }, say("league.no-players")));
    if (hadFocus) people.querySelector(`[value="${CSS.escape(hadFocus)}"]`)?.focus({ preventScroll: true });
  }

  function onsubmit(event) {
    event.preventDefault();
    const exact = found.filter(isTyped);
    if (exact.length === 1) take(exact[0]);
    else if (typed() && !found.length) addTheName();
  }

  fill(element, h("form", { class: "row", onsubmit }, search, groups), people);
  return {
    list,
    found: () => found,
    show(everybody) {
      roster = everybody;
      const [chosen, names] = [groups.value, [...new Set(roster.map(({ group }) => group))].filter(Boolean)];
      fill(groups, h("option", { value: "" }, say("league.all-groups")),
        names.map((name) => h("option", { value: name, selected: name === chosen }, name)));
      groups.hidden = !names.length;
      list();
    },
  };
}
