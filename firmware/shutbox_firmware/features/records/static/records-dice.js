// Are the dice fair?

import { LOCALE, h, say, table } from "./parts.js";
import { rounded } from "./records-parts.js";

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
  const counts = fit.seen.map((count, index) => [kind.first + index, count.toLocaleString(LOCALE), rounded(fit.expected[index])]);
  return h("div", {},
    h("h3", {}, say(kind.heading, { count: fit.seen.reduce((a, b) => a + b) })),
    h("svg", { class: "plot", viewBox: "0 0 330 175", role: "img", "aria-label": say(kind.picture) },
      fit.seen.flatMap(column)),
    h("p", {}, verdict(fit, kind)),
    h("details", { "data-key": kind.title }, h("summary", { "data-key": kind.heading }, say("records.numbers")),
      table(title, [title, say("records.thrown"), say("records.expected")], counts)));
}

export const dicePlots = ({ faces, totals }) => [plot(faces, FACES), plot(totals, TOTALS)];
