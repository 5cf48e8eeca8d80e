// Which children are at which box. A plan is { number, rounds, groups, away }, and each of its
// groups is { box, level, children }. Children are ids. These change the plan that they are given.

export const MOST_AT_A_BOX = 9;
const USUAL = { atABox: 4, rounds: 3, level: "pips" };

export const byName = new Intl.Collator([], { numeric: true }).compare;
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

// The groups of the class's last lesson, if they were at just these boxes; else all are dealt afresh.
export function suggested({ children, last, next_lesson }, boxes) {
  const names = boxesFor(children.length, boxes);
  const known = boxes.map((box) => box.name);
  const isAlike = last && last.groups.every((group) => known.includes(group.box));
  const levels = new Set(last?.groups.map((group) => group.level));
  const level = levels.size === 1 ? [...levels][0] : USUAL.level;
  const groups = isAlike ? structuredClone(last.groups) : names.map((box) => ({ box, level, children: [] }));
  return withTheClass({ number: next_lesson, rounds: last?.rounds ?? USUAL.rounds, groups, away: [] }, children, true);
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
