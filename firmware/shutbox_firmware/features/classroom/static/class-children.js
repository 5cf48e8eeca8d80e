// Adding a class, and erasing a child or all of them.

import { confirmErasing } from "./erasing.js";
import { importList } from "./name_list.js";
import { $, h, named, say, tell } from "./parts.js";
import { ask } from "./pin.js";
import { redraw } from "./records-parts.js";

async function add(list, className, goTo) {
  const name = className ?? $("name").value.trim();
  const answer = await importList(list, ask, name);
  $("file").value = ""; // so that the same file can be chosen again
  if (!answer) return;
  $("name").value = $("pasted").value = "";
  await goTo(className === null ? "lesson" : "children", name);
  tell(say("class.added", { count: answer.added }));
}

async function erase(question, path, body, name, thenGo) {
  if (!(await confirmErasing(question, ask)) || !(await ask(path, body))) return;
  await thenGo();
  tell(say("players.erased", { name: named(name) }));
}

// With no state, it asks for a new class.
export function showChildren(state, goTo) {
  const className = state ? state.class : null;
  const stay = () => goTo("children", className);
  $("adding").textContent = say(state ? "class.add-children" : "class.add-a-class");
  $("name-label").hidden = Boolean(state);
  $("name").required = !state;
  $("add").onsubmit = (event) => {
    event.preventDefault();
    add(new Blob([$("pasted").value]), className, goTo);
  };
  $("file").onclick = () => $("name").reportValidity(); // a new class needs its name first
  $("file").onchange = () => $("file").files.length && add($("file").files[0], className, goTo);
  $("enrolled").hidden = !state;
  if (!state) return;
  const count = state.children.length;
  $("count").textContent = say("class.count", { count });
  redraw($("register"), state.children, () => state.children.map(({ id, name }) => {
    const onclick = () => erase(say("class.confirm-erase-child", { name }), "/api/players/erase", { id }, name, stay);
    return h("li", {}, named(name),
      h("button", { type: "button", "aria-label": say("class.erase-child", { name }), onclick }, say("players.erase")));
  }));
  $("erase-class").hidden = !className;
  const ids = state.children.map(({ id }) => id);
  $("erase-class").onclick = () => erase(
    say("class.confirm-erase-class", { name: className, count }), "/api/players/erase-group", { group: className, ids }, className, stay);
}
