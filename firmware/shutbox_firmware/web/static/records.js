import { $, api, die, h, listMatches, named, say, table } from "./parts.js";

const FACES = {
  first: 1,
  title: "records.faces",
  empty: "records.faces-empty",
  heading: "records.faces-heading",
  picture: "records.faces-picture",
  tooFew: "records.faces-too-few",
};
const TOTALS = {
  first: 2,
  title: "records.totals",
  empty: "records.totals-empty",
  heading: "records.totals-heading",
  picture: "records.totals-picture",
  tooFew: "records.totals-too-few",
};

const rounded = (number) => number.toLocaleString([], { minimumFractionDigits: 1, maximumFractionDigits: 1 });
// What rounds to nothing is never shown as "−0.0".
const luck = (points) => `${points <= -0.05 ? "−" : "+"}${rounded(Math.abs(points))}`;
const percent = (share) => rounded(100 * share);

function leaders(records) {
  const { players, turns, shut } = records;
  if (!players.length) return [h("p", {}, say("records.no-turns"))];
  const skilled = players[0].cost !== null;
  const row = (player, index) => [
    [player.ranked ? `${index + 1}. ` : "", player.name ? named(player.name) : h("i", {}, say("records.no-name"))],
    rounded(player.average), player.turns, player.best, player.shut, player.wins,
    ...(skilled ? [rounded(player.cost), luck(player.luck)] : []),
  ];
  const heads = [
    "common.player", "records.average", "records.turns", "records.best", "records.shut", "records.wins",
    ...(skilled ? ["records.slips", "records.luck"] : []),
  ];
  const summary = say("records.summary", {
    boxes_shut: h("strong", {}, say("records.boxes-shut", { count: shut })),
    count: turns,
    share: percent(shut / turns),
    best_share: percent(records.shut_chance),
  });
  return [
    h("p", {}, summary),
    table(say("records.leaderboard"), heads.map((id) => say(id)), players.map(row)),
    records.more_players > 0 && h("p", {}, say("records.more-players", { count: records.more_players })),
    h("p", { class: "quiet" }, say("records.about-places", { count: records.turns_to_rank }), " ",
      skilled && say("records.about-skill", { score: rounded(records.expected_score) })),
  ].filter(Boolean);
}

function verdict({ needed, chi_squared, chance, seen }, kind) {
  if (needed) return [say(kind.tooFew, { count: needed })];
  const opinion = chance > 0.05 ? "records.fair" : chance > 0.001 ? "records.unusual" : "records.unfair";
  const howOften = chance < 0.001
    ? say("records.seldom-strays")
    : say("records.strays", { count: Math.round(chance * 100) || 1 });
  return [h("strong", {}, say(opinion)), " ", howOften, " ",
    h("small", {}, say("records.chi-squared", { value: rounded(chi_squared), count: seen.length - 1 }))];
}

function plot(fit, kind) {
  if (!fit.seen.some(Boolean)) return h("p", {}, say(kind.empty));
  const title = say(kind.title);
  const step = 330 / fit.seen.length;
  const tallest = Math.max(1, ...fit.seen, ...fit.expected);
  const y = (count) => 150 - (140 * count) / tallest;
  const column = (count, index) => [
    h("rect", { x: step * (index + 0.15), width: step * 0.7, y: y(count), height: 150 - y(count) }),
    h("line", { x1: step * (index + 0.05), x2: step * (index + 0.95), y1: y(fit.expected[index]), y2: y(fit.expected[index]) }),
    h("text", { x: step * (index + 0.5), y: 168 }, kind.first + index),
  ];
  const counts = fit.seen.map((count, index) => [kind.first + index, count.toLocaleString(), rounded(fit.expected[index])]);
  return h("div", {},
    h("h3", {}, say(kind.heading, { count: fit.seen.reduce((a, b) => a + b) })),
    h("svg", { class: "plot", viewBox: "0 0 330 175", role: "img", "aria-label": say(kind.picture) },
      fit.seen.flatMap(column)),
    h("p", {}, verdict(fit, kind)),
    h("details", {}, h("summary", {}, say("records.numbers")),
      table(title, [title, say("records.thrown"), say("records.expected")], counts)));
}

function lessons(marks) {
  const unique = (list) => [...new Set(list)];
  return unique(marks.map((mark) => mark.lesson)).reverse().flatMap((lesson) => {
    const title = lesson ? say("records.lesson", { number: lesson }) : say("records.no-lesson");
    const ours = marks.filter((mark) => mark.lesson === lesson);
    const rows = unique(ours.map((mark) => mark.group)).map((group) => {
      const theirs = ours.filter((mark) => mark.group === group).sort((a, b) => b.wrong - a.wrong);
      const sum = (key) => theirs.reduce((total, mark) => total + mark[key], 0);
      const missed = theirs.filter((mark) => mark.wrong).map((mark) => `${mark.total} (×${mark.wrong})`);
      return [named(group), sum("right"), sum("wrong"), missed.join(", ") || say("records.none-missed")];
    });
    const heads = [say("records.group"), say("common.right"), say("common.wrong"), say("records.missed")];
    return [h("h3", {}, title), table(title, heads, rows)];
  });
}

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

function match({ id }, heading) {
  const turns = h("div");
  const ontoggle = async ({ target }) => {
    const played = target.open && (await api(`/api/matches/${id}`));
    if (played) turns.replaceChildren(...(played.length ? played.map(turn) : [say("records.no-finished-turn")]));
  };
  return h("details", { ontoggle }, h("summary", {}, heading), turns);
}

async function show() {
  const query = () => `period=${$("period").value}&rules=${$("rules").value}`;
  const asked = query();
  const records = await api(`/api/records?${asked}`);
  if (!records || asked !== query()) return;
  $("rules").replaceChildren(...records.rule_sets.map(({ id, title }) =>
    h("option", { value: id, selected: id === records.rule_set }, title)));
  $("rules-label").hidden = !records.rule_sets.length;
  $("leaders").replaceChildren(...leaders(records));
  $("dice").replaceChildren(plot(records.dice.faces, FACES), plot(records.dice.totals, TOTALS));
  $("lessons").hidden = !records.marks.length;
  $("marks").replaceChildren(...lessons(records.marks));
}

$("period").onchange = $("rules").onchange = show;
show();
listMatches(match);
