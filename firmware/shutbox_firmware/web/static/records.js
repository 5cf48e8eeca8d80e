import { $, api, counted, die, h, listMatches, named, table } from "./parts.js";

const rounded = (number) => number.toLocaleString([], { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const percent = (share) => `${rounded(100 * share)}%`;

function leaders(records) {
  const { players, turns, shut } = records;
  if (!players.length) return [h("p", {}, "No turns yet. Go and play!")];
  const skilled = players[0].cost !== null;
  const row = (player, index) => [
    [player.ranked ? `${index + 1}. ` : "", player.name ? named(player.name) : h("i", {}, "No name")],
    rounded(player.average), player.turns, player.best, player.shut, player.wins,
    ...(skilled ? [rounded(player.cost), `${player.luck < 0 ? "−" : "+"}${rounded(Math.abs(player.luck))}`] : []),
  ];
  const heads = ["Player", "Average", "Turns", "Best", "Shut", "Wins", ...(skilled ? ["Slips", "Luck"] : [])];
  const skill = `Best play averages ${rounded(records.expected_score)}. Slips are the points a turn that a ` +
    "player's choices gave away, so 0 is perfect. Luck is the points a turn that the dice saved them.";
  return [
    h("p", {}, h("strong", {}, `${counted(shut, "box", "boxes")} shut`), ` in ${counted(turns, "turn")}: ` +
      `${percent(shut / turns)}, where best play gives ${percent(records.shut_chance)}.`),
    table("Leaderboard", heads, players.map(row)),
    records.more_players > 0 && h("p", {}, `And ${counted(records.more_players, "more player")}.`),
    h("p", { class: "quiet" }, `A place takes ${records.turns_to_rank} turns. Turns that took the ` +
      `best-move hint do not count. ${skilled ? skill : ""}`),
  ].filter(Boolean);
}

function verdict({ needed, chi_squared, chance, seen }, things) {
  if (needed) return [`Too few to tell: it takes ${needed} more ${things}.`];
  const often = chance < 0.001 ? "less than once in 1,000 tries" : `about ${Math.round(chance * 100) || "1"} times in 100`;
  const opinion = chance > 0.05 ? "They look fair." : chance > 0.001 ? "Unusual, but it happens." : "Something looks wrong.";
  return [h("strong", {}, opinion), ` Fair dice would stray at least this far ${often}. `,
    h("small", {}, `Chi-squared is ${rounded(chi_squared)}, with ${seen.length - 1} degrees of freedom.`)];
}

function plot(title, fit, first, things) {
  if (!fit.seen.some(Boolean)) return h("p", {}, `${title}: no ${things} thrown yet.`);
  const step = 330 / fit.seen.length;
  const tallest = Math.max(1, ...fit.seen, ...fit.expected);
  const y = (count) => 150 - (140 * count) / tallest;
  const column = (count, index) => [
    h("rect", { x: step * (index + 0.15), width: step * 0.7, y: y(count), height: 150 - y(count) }),
    h("line", { x1: step * (index + 0.05), x2: step * (index + 0.95), y1: y(fit.expected[index]), y2: y(fit.expected[index]) }),
    h("text", { x: step * (index + 0.5), y: 168 }, first + index),
  ];
  const counts = fit.seen.map((count, index) => [first + index, count.toLocaleString(), rounded(fit.expected[index])]);
  return h("div", {},
    h("h3", {}, `${title}, of ${fit.seen.reduce((a, b) => a + b).toLocaleString()} ${things}`),
    h("svg", { class: "plot", viewBox: "0 0 330 175", role: "img", "aria-label": `${title}, as in the table below` },
      fit.seen.flatMap(column)),
    h("p", {}, verdict(fit, things)),
    h("details", {}, h("summary", {}, "The numbers"), table(title, [title, "Thrown", "Expected"], counts)));
}

function lessons(marks) {
  const unique = (list) => [...new Set(list)];
  return unique(marks.map((mark) => mark.lesson)).reverse().flatMap((lesson) => {
    const title = lesson ? `Lesson ${lesson}` : "With no lesson number";
    const ours = marks.filter((mark) => mark.lesson === lesson);
    const rows = unique(ours.map((mark) => mark.group)).map((group) => {
      const theirs = ours.filter((mark) => mark.group === group).sort((a, b) => b.wrong - a.wrong);
      const sum = (key) => theirs.reduce((total, mark) => total + mark[key], 0);
      const missed = theirs.filter((mark) => mark.wrong).map((mark) => `${mark.total} (×${mark.wrong})`);
      return [named(group), sum("right"), sum("wrong"), missed.join(", ") || "none"];
    });
    return [h("h3", {}, title), table(title, ["Group", "Right", "Wrong", "Totals that went wrong"], rows)];
  });
}

function turn({ round, playoff, name, score, throws, cost, coached, given_up }) {
  const notes = [cost >= 0.05 && `slips ${rounded(cost)}`, coached && "took the best-move hint", given_up && "gave up"];
  const steps = throws.map(([dice, move]) =>
    h("li", {}, dice.map((face) => die(face)), move.length ? ` shut ${move.join(" + ")}` : " no move"));
  return h("div", { class: "turn" },
    playoff ? "Play-off: " : `Round ${round}: `, h("strong", {}, named(name), ` ${score || "shut the box"}`), " ",
    h("small", {}, notes.filter(Boolean).join(", ")), h("ol", {}, steps));
}

function match({ id }, heading) {
  const turns = h("div");
  const ontoggle = async ({ target }) => {
    const played = target.open && (await api(`/api/matches/${id}`));
    if (played) turns.replaceChildren(...(played.length ? played.map(turn) : ["No turn was finished."]));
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
  $("dice").replaceChildren(plot("Faces", records.dice.faces, 1, "dice"), plot("Totals", records.dice.totals, 2, "pairs"));
  $("lessons").hidden = !records.marks.length;
  $("marks").replaceChildren(...lessons(records.marks));
}

$("period").onchange = $("rules").onchange = show;
show();
listMatches(match);
