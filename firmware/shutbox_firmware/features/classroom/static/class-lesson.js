// Dealing the groups, starting and pausing the boxes, and which of them have not started.

import { MOST_AT_A_BOX, bringIn, leaveOut, move, shuffle, suggested, withTheClass } from "./class-dealing.js";
import { $, byName, colourOf, h, named, say } from "./parts.js";
import { redraw } from "./records-parts.js";

const LEVELS = { "six-lids": "class.six-lids", pips: "class.pips", numerals: "class.numerals" };
const AWAY = "\n"; // no box can have it for a name

let state, send;
let plan;
let editedFor = null; // the class whose plan the teacher has changed, and not yet sent

// The lesson that is on, if it is this class's.
const ownLesson = () => (state.room?.lesson && state.taught === state.class ? state.room.lesson : null);
const toSend = ({ number, rounds, flips, groups }) => ({ number, rounds, flips, groups: groups.filter((group) => group.children.length) });
const isChanged = () => JSON.stringify(toSend(plan)) !== JSON.stringify(toSend(asItIs()));

// In a shared simulator, only those that a tablet has taken, once any has.
function usableBoxes() {
  const { tablets } = state.room;
  const { boxes } = state.room;
  const taken = boxes.filter((box) => tablets?.[box.name] !== "free");
  return taken.length ? taken : boxes;
}

function asItIs() {
  const lesson = ownLesson();
  if (!lesson) return suggested(state, usableBoxes());
  return withTheClass({ ...structuredClone(lesson), away: [] }, state.children, false);
}

function edit(change) {
  editedFor = state.class;
  change(plan);
  showLesson(state, send);
}

function standing(box) {
  const { tablets } = state.room;
  const isDealt = state.room.lesson?.groups.some((group) => group.box === box.name);
  if (!box.is_on) return [!isDealt ? "class.off" : box.has_started ? "class.cut-off" : "class.off-will-start", "bad"];
  if (tablets?.[box.name] === "free") return ["class.no-tablet", isDealt ? "bad" : "quiet"];
  if (tablets?.[box.name] === "away") return ["class.tablet-away", "bad"];
  if (state.room.paused && box.is_paused) return ["class.paused", "good"];
  if (!isDealt) return ["class.ready", "quiet"];
  if (!box.has_started) return [box.has_a_competition ? "class.has-a-competition" : "class.starting", "bad"];
  return [box.has_finished ? "class.finished" : "class.started", "good"];
}

const levelOptions = (level) =>
  Object.entries(LEVELS).map(([value, id]) => h("option", { value, selected: value === level }, say(id)));

function childRow(id, box, places) {
  const { name } = state.children.find((child) => child.id === id);
  const onchange = ({ target }) => edit(() => move(plan, id, target.value === AWAY ? "" : target.value));
  return h("li", {}, named(name),
    h("select", { "aria-label": say("class.move-child", { name }), "data-key": id, onchange },
      h("option", { value: "" }, say("class.move")),
      box !== AWAY && h("option", { value: AWAY }, say("class.away")),
      places.filter((place) => place !== box).map((place) => h("option", { value: place }, place))));
}

function card(box, index, places) {
  const group = plan.groups.find((each) => each.box === box.name);
  const onchange = () => edit(() => (group ? leaveOut : bringIn)(plan, box.name));
  const setLevel = ({ target }) => edit(() => (plan.groups.find((each) => each.box === box.name).level = target.value));
  const use = h("input", { type: "checkbox", checked: Boolean(group), "data-key": `use ${box.name}`, onchange });
  const element = h("section", { class: group ? "group" : "group spare", "aria-label": box.name },
    h("h2", {}, h("label", {}, use, named(box.name))),
    h("p", { class: "standing", "data-box": box.name }),
    Boolean(group) && [
      h("select", { "aria-label": say("class.level-at", { box: box.name }), "data-key": `level ${box.name}`, onchange: setLevel },
        levelOptions(group.level)),
      h("ul", {}, group.children.map((id) => childRow(id, box.name, places))),
    ]);
  element.style.setProperty("--colour", colourOf(box.name, index));
  return element;
}

// A box's standing is put in afterwards, so that its news never closes a list that is open.
function showGroups() {
  const { boxes } = state.room;
  const size = (name) => plan.groups.find((group) => group.box === name)?.children.length ?? 0;
  const places = boxes.filter((box) => size(box.name) < MOST_AT_A_BOX).map((box) => box.name);
  redraw($("groups"), [plan.groups, plan.away, state.children, places, boxes.map((box) => box.name)], () => [
    ...boxes.map((box, index) => card(box, index, places)),
    plan.away.length > 0 && h("section", { class: "group away", "aria-label": say("class.away") },
      h("h2", {}, say("class.away")), h("ul", {}, plan.away.map((id) => childRow(id, AWAY, places)))),
  ]);
  for (const element of $("groups").querySelectorAll(".standing")) {
    const [id, look] = standing(boxes.find((box) => box.name === element.dataset.box));
    element.textContent = say(id);
    element.className = `standing ${look}`;
  }
}

function showPlan() {
  const lesson = ownLesson();
  const restartsAll = lesson && ["number", "rounds", "flips"].some((key) => lesson[key] !== plan[key]);
  const hasChanges = Boolean(lesson) && isChanged();
  for (const key of ["number", "rounds"]) if (document.activeElement !== $(key)) $(key).value = plan[key];
  $("flips").value = plan.flips;
  const levels = [...new Set(plan.groups.map((group) => group.level))];
  redraw($("level"), levels, () => [
    levels.length !== 1 && h("option", { value: "" }, say("class.mixed")),
    ...levelOptions(levels.length === 1 && levels[0]),
  ]);
  $("start").textContent = lesson && !restartsAll ? say("class.send-changes") : say("class.start", { number: plan.number });
  $("start").hidden = Boolean(lesson) && !hasChanges;
  $("start").disabled = !toSend(plan).groups.length;
  $("undo").hidden = !hasChanges;
  const isRepeat = state.lessons.some(({ number }) => number === plan.number);
  const about = !lesson || restartsAll ? (isRepeat ? "class.about-repeat" : "class.about-start")
    : hasChanges ? "class.about-changes" : "class.about-editing";
  $("about-start").textContent = say(about);
  showGroups();
}

function news({ lesson, paused, boxes, tablets, trouble }) {
  const dealt = boxes.filter((box) => lesson?.groups.some((group) => group.box === box.name));
  const list = (id, some) => some.length > 0 && [" ", h("strong", { class: "bad" },
    say(id, { boxes: named(some.map((box) => box.name).join(", ")) }))];
  const started = dealt.filter((box) => box.has_started).length;
  return [
    paused && [h("strong", {}, say("class.is-paused")), " "],
    !lesson ? say("class.no-lesson") : say("class.is-on", { name: named(state.taught || say("class.in-no-class")), number: lesson.number, started, count: dealt.length }),
    list("class.not-started", dealt.filter((box) => !box.has_started)),
    list("class.gone-off", dealt.filter((box) => box.has_started && !box.is_on)),
    list("class.tablets-missing", dealt.filter((box) => tablets && tablets[box.name] !== "taken")),
    paused && list("class.not-paused", boxes.filter((box) => box.is_on && !box.is_paused)),
    trouble !== "" && [" ", h("strong", { class: "bad" }, trouble)],
  ].flat();
}

function showNow() {
  const { room } = state;
  $("now").hidden = !room?.boxes.length;
  if ($("now").hidden) return;
  redraw($("news"), [room, state.taught], () => news(room));
  $("now").className = `row ${room.paused ? "paused" : room.lesson ? "on" : ""}`;
  $("pause").textContent = say(room.paused ? "class.carry-on" : "class.pause");
  $("end").hidden = !room.lesson;
}

export function showLesson(latest, sender) {
  [state, send] = [latest, sender];
  const { room } = state;
  room?.boxes.sort((a, b) => byName(a.name, b.name));
  showNow();
  const hasBoxes = Boolean(room?.boxes.length);
  const why = !room ? say("class.not-linked") : room.trouble || (hasBoxes ? "" : say("class.no-boxes"));
  $("cannot").textContent = why;
  $("cannot").hidden = !why;
  $("plan").hidden = $("groups").hidden = !hasBoxes;
  if (!hasBoxes) return;
  if (editedFor !== state.class) editedFor = null;
  plan = editedFor === null ? asItIs() : withTheClass(plan, state.children, !ownLesson());
  showPlan();
}

async function order(path, body) {
  if (!(await send(path, body))) return;
  editedFor = null;
  showLesson(state, send);
}

$("plan").onsubmit = (event) => {
  event.preventDefault();
  const isAnothers = state.room.lesson && !ownLesson();
  const body = { ...toSend(plan), only_if_free: !state.room.lesson };
  if (!isAnothers || confirm(say("class.confirm-replace"))) order("/api/class/start", body);
};
for (const key of ["number", "rounds"]) {
  $(key).oninput = () => $(key).checkValidity() && edit(() => (plan[key] = $(key).valueAsNumber));
}
$("flips").onchange = () => edit(() => (plan.flips = $("flips").value));
$("level").onchange = () => {
  const level = $("level").value;
  if (level) edit(() => plan.groups.forEach((group) => (group.level = level)));
};
$("shuffle").onclick = () => edit(shuffle);
$("undo").onclick = () => {
  editedFor = null;
  showLesson(state, send);
};
$("pause").onclick = () => send("/api/class/pause", { paused: !state.room.paused });
$("end").onclick = () => confirm(say("class.confirm-end")) && order("/api/class/end", {});
