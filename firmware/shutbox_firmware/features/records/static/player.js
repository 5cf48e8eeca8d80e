import { $, LOCALE, h, say, table } from "./parts.js";
import { formPlot } from "./player-plot.js";
import { choose, chosen, dateOf, keepShowing, luck, nameAndGroup, playerLink, redraw, rounded } from "./records-parts.js";

function formOverTime(form) {
  const { dots } = form;
  if (!dots.length) return [];
  const turnsEach = Math.round(dots.reduce((sum, dot) => sum + dot.turns, 0) / dots.length);
  const rows = dots.map((dot) => [dateOf(dot.from, "short"), dot.turns.toLocaleString(LOCALE), rounded(dot.average)]);
  const areSingle = dots.every((dot) => dot.turns === 1);
  return [
    formPlot(form),
    h("p", {}, areSingle ? say("player.about-turns") : say("player.about-runs", { count: Math.max(2, turnsEach) }), " ",
      say("player.about-best-play", { score: rounded(form.expected_score) })),
    h("details", { "data-key": "numbers" }, h("summary", { "data-key": "summary" }, say("records.numbers")),
      table(say("player.form"), [say("player.from"), say("records.turns"), say("records.average")], rows)),
  ];
}

function bests(form) {
  const figure = (id, value, note = "") =>
    h("div", {}, h("dt", {}, say(id)), h("dd", {}, h("strong", {}, value), " ", h("small", {}, note)));
  const best = (id, made) => made !== null && figure(id, made.score.toLocaleString(LOCALE), dateOf(made.evening));
  return h("dl", { class: "bests" },
    best("player.best-turn", form.best_turn),
    best("player.best-match", form.best_match),
    figure("records.average", rounded(form.average), say("player.in-turns", { count: form.turns })),
    figure("player.boxes-shut", form.shut.toLocaleString(LOCALE)),
    figure("records.wins", form.wins.toLocaleString(LOCALE)),
    form.cost !== null && [
      figure("records.slips", rounded(form.cost), say("records.about-slips")),
      figure("records.luck", luck(form.luck), say("records.about-luck")),
    ]);
}

function headToHead({ rivals, more_rivals }) {
  if (!rivals.length) return h("p", {}, say("player.no-rivals"));
  const heads = ["player.against", "player.matches", "player.won", "player.lost"].map((id) => say(id));
  const row = (rival) => [playerLink(rival), ...[rival.matches, rival.won, rival.lost].map((count) => count.toLocaleString(LOCALE))];
  return [
    h("p", { class: "quiet" }, say("player.about-rivals")),
    table(say("player.head-to-head"), heads, rivals.map(row)),
    more_rivals > 0 && h("p", {}, say("player.more-rivals", { count: more_rivals })),
  ];
}

function againstTheBox(levels) {
  const heads = ["player.level", "player.matches", "player.won", "player.lost"].map((id) => say(id));
  const row = ({ label, matches, won, lost }) => [label, ...[matches, won, lost].map((count) => count.toLocaleString(LOCALE))];
  return [h("h2", {}, say("player.against-the-box")), table(say("player.against-the-box"), heads, levels.map(row))];
}

function show(about) {
  const { player, name, group, erased, form, rivals, more_rivals, levels, board } = about;
  $("career").hidden = !form;
  $("nothing").hidden = Boolean(form);
  $("nothing").textContent = say(player ? "player.no-turns" : erased ? "player.erased" : "player.unknown");
  redraw($("who"), [name, group], () => (player ? nameAndGroup(about) : say("common.player")));
  document.title = say("player.title-of", { name: player ? name : say("common.player") });
  redraw($("form"), form, () => (form ? formOverTime(form) : []));
  redraw($("bests"), form, () => (form ? bests(form) : []));
  redraw($("rivals"), [rivals, more_rivals, board, !form], () => (form ? headToHead(about) : []));
  redraw($("levels"), levels, () => (levels?.length ? againstTheBox(levels) : []));
  if (player && player !== chosen("id")) choose("id", player); // they have been merged
}

keepShowing("/api/player", show);
