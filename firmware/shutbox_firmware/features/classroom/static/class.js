// The teacher's page: which class, and which of its four parts. Each part has a script of its own.

import { showChildren } from "./class-children.js";
import { showLesson } from "./class-lesson.js";
import { showResults } from "./class-results.js";
import { $, h, say, tell } from "./parts.js";
import { ask, hasPin, whenUnlocked } from "./pin.js";
import { chosen, redraw } from "./records-parts.js";

const LOOK_MS = 1500;
const NEW_CLASS = "\n"; // no class can have it for a name
const TABS = ["lesson", "results", "sheets", "children"];

let state = null; // as /api/class gave it
let isAdding = false;
let asked = 0;
let timer;

function remember(name, value) {
  const address = new URL(location);
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

const withTheClass = (path) => {
  const name = new URLSearchParams(location.search).get("class");
  return name === null ? path : `${path}?class=${encodeURIComponent(name)}`;
};

// Each of the console's routes answers with the state. Resolves to whether this one did.
async function send(path, body) {
  const number = ++asked;
  clearTimeout(timer);
  if (body) tell("");
  const answer = await ask(withTheClass(path), body);
  if (number === asked) {
    timer = setTimeout(refresh, LOOK_MS);
    // With no class in the address, the page would jump to any that another teacher starts.
    if (answer && answer.class !== null) remember("class", answer.class);
    if (answer) show(answer);
  }
  return Boolean(answer);
}

const refresh = () => (document.hidden ? undefined : send("/api/class"));

function goTo(tab, className) {
  isAdding = false;
  tell("");
  remember("tab", tab);
  if (className === undefined) return show(state);
  remember("class", className);
  return send("/api/class");
}

function show(latest) {
  state = latest;
  const hasNoClass = isAdding || state.class === null;
  const usual = state.room ? "lesson" : "results";
  const tab = hasNoClass ? "children" : TABS.includes(chosen("tab")) ? chosen("tab") : usual;
  redraw($("class"), state.classes, () => [
    ...state.classes.map(({ name }) => h("option", { value: name }, name || say("class.in-no-class"))),
    h("option", { value: NEW_CLASS }, say("class.new")),
  ]);
  const picked = hasNoClass ? NEW_CLASS : state.class;
  if ($("class").value !== picked) $("class").value = picked;
  $("class").hidden = !state.classes.length;
  $("tabs").hidden = hasNoClass;
  for (const button of $("tabs").children) button.setAttribute("aria-pressed", button.dataset.tab === tab);
  for (const each of TABS) $(each).hidden = each !== tab;
  showLesson(state, send);
  showResults(state, tab);
  showChildren(hasNoClass ? null : state, goTo);
}

$("class").onchange = () => {
  if ($("class").value !== NEW_CLASS) return goTo(chosen("tab"), $("class").value);
  isAdding = true;
  tell("");
  show(state);
};
for (const button of $("tabs").children) button.onclick = () => goTo(button.dataset.tab);

function open() {
  document.addEventListener("visibilitychange", refresh);
  send("/api/class");
}

whenUnlocked(open);
$("unlock").hidden = hasPin();
if (hasPin()) open();
else $("pin").focus();
