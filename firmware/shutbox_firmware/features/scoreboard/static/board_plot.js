// Each player's chance to win, over the match so far. The score sheet is its key.

import { $, fill, h, say } from "./parts.js";

const COLOURS = ["#ffd84d", "#6db6ff", "#ff7b6e", "#62d88b", "#c9a2ff", "#ffa552", "#6fe3e0", "#ff9ad5", "#c3d66b", "#ffffff"];
const DASHES = ["none", "5 2", "1.5 2"]; // so that colour is not all that tells two lines apart
const TYPE_SIZE = 12; // in the drawing's units, as are the margins below
const [LEFT, RIGHT, TOP, BOTTOM] = [38, 6, 8, 8];

const look = (index) => ({ stroke: COLOURS[index % COLOURS.length], "stroke-dasharray": DASHES[index % DASHES.length] });

// Rounding must not make a match look settled.
export function percent(chance) {
  const whole = Math.round(100 * chance);
  if (chance === 0 || chance === 1) return say("board.percent", { percent: whole });
  return say("board.percent", { percent: whole < 1 ? "<1" : whole > 99 ? ">99" : whole });
}

export const keyFor = (index) =>
  h("svg", { class: "key", viewBox: "0 0 14 6", "aria-hidden": "true" }, h("line", Object.assign({ x1: 0, x2: 14, y1: 3, y2: 3 }, look(index))));

export function showPlot({ turns, rounds, points }, players) {
  const box = $("plot").getBoundingClientRect();
  const scale = parseFloat(getComputedStyle($("plot")).fontSize) / TYPE_SIZE;
  const [width, height] = [box.width / scale, box.height / scale];
  const last = points[points.length - 1];
  const x = (played) => LEFT + ((width - LEFT - RIGHT) * played) / Math.max(turns, last[0]);
  const y = (chance) => TOP + ((height - TOP - BOTTOM) * (100 - chance)) / 100;
  const level = (chance) => [
    h("line", { class: "rule", x1: LEFT, x2: width - RIGHT, y1: y(chance), y2: y(chance) }),
    h("text", { x: LEFT - 3, y: y(chance) + 4 }, say("board.percent", { percent: chance })),
  ];
  const endOfRound = (_, index) => {
    const at = x(((index + 1) * turns) / rounds);
    return h("line", { class: "rule", x1: at, x2: at, y1: y(0), y2: y(100) });
  };
  const line = (_, index) => h("g", look(index),
    h("polyline", { points: points.map((point) => `${x(point[0])},${y(point[index + 1])}`).join(" ") }),
    h("circle", { cx: x(last[0]), cy: y(last[index + 1]), r: 3, fill: look(index).stroke, stroke: "none" }));
  fill($("plot"), h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("board.plot") },
    ...[0, 50, 100].map(level), rounds <= 12 && Array.from({ length: rounds }, endOfRound), players.map(line)));
}
