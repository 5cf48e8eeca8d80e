// Which children are at which box. A plan is { number, rounds, flips, groups, away }, and each of its
// groups is { box, level, children }. Children are ids. These change the plan that they are given.

import { byName } from "./parts.js";

export const MOST_AT_A_BOX = 9;
const USUAL = { atABox: 4, rounds: 3, flips: "any-sum", level: "pips" };

const bySize = (plan) => [...plan.groups].sort((a, b) => a.children.length - b.children.length);

function seat(plan, child) {
  const [smallest] = bySize(plan);
  const hasRoom = smallest && smallest.children.length < MOST_AT_A_BOX;
  (hasRoom ? smallest.children : plan.away).push(child);
}

function unseat(plan, isLeaving) {
  plan.away = plan.away.filter((child) => !isLeaving(child));
  for (const group of plan.groups) group.children = group.children.filter((child) => !isLeaving(child));
}

// Every box that is on, and as many that are off as it takes to keep the groups small.
function boxesFor(count, boxes) {
  const [on, off] = [true, false].map((isOn) => boxes.filter((box) => box.is_on === isOn).map((box) => box.name));
  const wanted = Math.min(count, Math.max(on.length, Math.ceil(count / USUAL.atABox)));
  return [...on, ...off].slice(0, wanted).sort(byName);
}

// The last lesson's groups and levels. One whose box has gone moves to a spare box if there is one,
// and else is shared out, as are newcomers. More boxes are brought in only to keep the groups small.
export function suggested({ children, last, next_lesson }, boxes) {
  const before = structuredClone(last?.groups ?? []);
  const isThere = (group) => boxes.some((box) => box.name === group.box);
  const spare = boxesFor(children.length, boxes).filter((box) => !before.some((group) => group.box === box));
  const groups = before.map((group) => (isThere(group) ? group : { ...group, box: spare.shift() })).filter((group) => group.box);
  const levels = new Set(before.map((group) => group.level));
  const level = levels.size === 1 ? [...levels][0] : USUAL.level;
  const wanted = last ? Math.ceil(children.length / USUAL.atABox) - groups.length : spare.length;
  const seated = new Set(groups.flatMap((group) => group.children));
  const waiting = children.filter((child) => !seated.has(child.id)).length;
  groups.push(...spare.slice(0, Math.max(0, Math.min(wanted, waiting))).map((box) => ({ box, level, children: [] })));
  const { rounds, flips } = last ?? USUAL;
  return withTheClass({ number: next_lesson, rounds, flips, groups, away: [] }, children, true);
}

// Without any who have left the class. Those who are new to the plan are seated, or else are away.
export function withTheClass(plan, children, seatsNewcomers) {
  const ids = children.map((child) => child.id);
  unseat(plan, (child) => !ids.includes(child));
  const placed = new Set([...plan.away, ...plan.groups.flatMap((group) => group.children)]);
  for (const child of ids.filter((id) => !placed.has(id))) {
    if (seatsNewcomers) seat(plan, child);
    else plan.away.push(child);
  }
  return plan;
}

const newGroup = (plan, box) => {
  plan.groups.push({ box, level: plan.groups[0]?.level ?? USUAL.level, children: [] });
  return plan.groups.at(-1);
};

// With no box, the child is away.
export function move(plan, child, box) {
  unseat(plan, (other) => other === child);
  const group = box && (plan.groups.find((each) => each.box === box) ?? newGroup(plan, box));
  (group ? group.children : plan.away).push(child);
}

export function leaveOut(plan, box) {
  const { children } = plan.groups.find((group) => group.box === box);
  plan.groups = plan.groups.filter((group) => group.box !== box);
  for (const child of children) seat(plan, child);
}

// It takes children from the largest groups, until it has its share.
export function bringIn(plan, box) {
  const { children } = newGroup(plan, box);
  while (bySize(plan).at(-1).children.length > children.length + 1) children.push(bySize(plan).at(-1).children.pop());
}

export function shuffle(plan) {
  const children = plan.groups.flatMap((group) => group.children.splice(0));
  while (children.length) seat(plan, children.splice(Math.floor(Math.random() * children.length), 1)[0]);
}
