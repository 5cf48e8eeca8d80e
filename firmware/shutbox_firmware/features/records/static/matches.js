// The list of past matches, which the records and the settings both show.

import { $, LOCALE, fill, h, named, say } from "./parts.js";
import { ask } from "./pin.js";
import { undated } from "./undated.js";

function matchHeading(match) {
  const when = undated(match.evening)
    || new Date(match.started * 1000).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
  const unfinished = !match.players.some((p) => p.won);
  const state = match.struck ? say("common.struck-out") : unfinished ? say("common.unfinished") : match.corrected && say("records.corrected");
  const players = match.players.map((p) =>
    h(p.won ? "strong" : "span", {}, named(p.name), ` ${p.total}${p.won ? " ★" : ""}`));
  return h("span", { class: "match" }, h(match.struck ? "s" : "span", { class: "players" }, players),
    h("small", {}, [when, match.box, match.label, state].filter(Boolean).join(" · ")));
}

const listed = new Map(); // by id, newest first: each match, and its element
let listedEvening = "";
let listedWhere = "";
const pageOfMatches = (before) =>
  ask(`/api/matches?${new URLSearchParams({ period: listedEvening || "all", where: listedWhere, before })}`);
let listing = Promise.resolve(); // one change to the list at a time
const inTurn = (change) => (listing = listing.then(change, change));

// Makes an entry anew only if its match has changed, and then keeps it open, and in focus.
function showMatches(entry, matches, more) {
  const ids = new Set(matches.map(({ id }) => id));
  const before = new Map(listed);
  if (!before.size) fill($("matches"));
  for (const [id, { element }] of before) if (!ids.has(id)) element.remove();
  listed.clear();
  matches.forEach((match, place) => {
    const old = before.get(match.id);
    const isSame = old && JSON.stringify(old.match) === JSON.stringify(match);
    const element = isSame ? old.element : entry(match, matchHeading(match));
    listed.set(match.id, { match, element });
    if (!old) $("matches").insertBefore(element, $("matches").children[place] || null);
    else if (!isSame) replaceEntry(old.element, element);
  });
  if (!matches.length) fill($("matches"), h("p", {}, say("common.no-matches")));
  $("older").hidden = !more;
}

function replaceEntry(old, element) {
  const hadFocus = old.contains(document.activeElement);
  if (old.open) element.open = true;
  old.replaceWith(element);
  const control = element.querySelector("summary, button");
  if (hadFocus && control) control.focus({ preventScroll: true });
}

async function listOlder(entry) {
  const matches = [...listed.values()].map(({ match }) => match);
  const page = matches.length && (await pageOfMatches(matches[matches.length - 1].id));
  if (page) showMatches(entry, [...matches, ...page.matches], page.more);
}

async function listAgain(entry) {
  const oldest = Math.min(...listed.keys());
  let page = await pageOfMatches("");
  if (!page) return;
  const { matches } = page;
  while (page.more && matches[matches.length - 1].id > oldest) {
    page = await pageOfMatches(matches[matches.length - 1].id);
    if (!page) return;
    const wanted = page.matches.filter(({ id }) => id >= oldest);
    matches.push(...wanted);
    if (wanted.length < page.matches.length) return showMatches(entry, matches, true);
  }
  showMatches(entry, matches, page.more);
}

// The matches, newest first, a page at a time. `entry` makes each one's element from its heading.
// Call it again to bring all that is listed up to date, in place. With an evening, it lists only that.
export function listMatches(entry, evening = "") {
  $("older").onclick = async () => {
    if ($("older").getAttribute("aria-busy")) return; // the second half of a double tap
    $("older").setAttribute("aria-busy", true);
    await inTurn(() => listOlder(entry));
    $("older").removeAttribute("aria-busy");
  };
  return inTurn(() => {
    const where = new URLSearchParams(location.search).get("where") ?? "";
    if (evening !== listedEvening || where !== listedWhere) listed.clear();
    [listedEvening, listedWhere] = [evening, where];
    return listAgain(entry);
  });
}
