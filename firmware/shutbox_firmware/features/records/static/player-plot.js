// A player's form: a dot for each run of turns, oldest first, against what best play averages.

import { LOCALE, h, say } from "./parts.js";
import { dateOf } from "./records-parts.js";

const [WIDTH, HEIGHT] = [360, 210];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 352, 10, 186];
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumFractionDigits: 1 });

// From 0 up to the highest or past it, in at most five steps of a round size.
function ticksUpTo(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => 5 * size >= highest);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

export function formPlot({ dots, expected_score }) {
  const ticks = ticksUpTo(Math.max(1, expected_score, ...dots.map(({ average }) => average)));
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * score) / ticks.at(-1);
  const points = dots.map(({ average }, index) => [LEFT + ((RIGHT - LEFT) * (index + 0.5)) / dots.length, y(average)]);
  const across = (score, kind) => h("line", { class: kind, x1: LEFT, x2: RIGHT, y1: y(score), y2: y(score) });
  const date = (evening, x, anchor) => h("text", { x, y: HEIGHT - 6, "text-anchor": anchor }, dateOf(evening, "short"));
  const [first, last] = [dots[0].from, dots.at(-1).to];
  return h("svg", { class: "form", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("player.picture") },
    ticks.flatMap((score) => [
      across(score, "grid"),
      h("text", { x: LEFT - 5, y: y(score) + 4, "text-anchor": "end" }, compact.format(score)),
    ]),
    across(expected_score, "best-play"),
    h("polyline", { points: points.join(" ") }),
    points.map(([cx, cy]) => h("circle", { cx, cy, r: dots.length > 10 ? 3 : 5 })),
    first === last ? date(first, (LEFT + RIGHT) / 2, "middle") : [date(first, LEFT, "start"), date(last, RIGHT, "end")]);
}
