import { listMatches } from "./matches.js";
import { $, api, fill, h, named, say, tell, watch } from "./parts.js";
import { usePin } from "./pin.js";
import { saveSettings, showSettings } from "./settings_form.js";

let pin = null; // once the box has taken it
let isWatching = false;
let namesListed;

// Asking on with a PIN that has been changed would use up this device's tries.
function lockIfWrong(status) {
  if (status !== 403) return;
  pin = usePin(null);
  $("unlock").hidden = false;
  $("open").hidden = true;
}

const ask = (path, body, withPin = pin) => api(path, body, { "X-Pin": encodeURIComponent(withPin) }, lockIfWrong);

function showNames(names) {
  if (JSON.stringify(names) === namesListed) return;
  namesListed = JSON.stringify(names);
  const chosen = $("who").value;
  fill($("who"), h("option", { value: "" }, say("settings.choose-a-name")),
    names.map((name) => h("option", { value: name, selected: name === chosen }, name)));
}

function strikeEntry({ id, struck }, heading) {
  const done = say(struck ? "settings.restored" : "settings.struck");
  const onclick = () => act("/api/strike", { match: id, struck: !struck }, done);
  return h("div", { class: "strike" }, heading,
    h("button", { type: "button", onclick }, say(struck ? "settings.restore" : "settings.strike")));
}

function show(state) {
  showSettings(state);
  showNames(state.names);
  return listMatches(strikeEntry);
}

async function act(path, body, done) {
  const state = await ask(path, body);
  if (!state) return;
  show(state);
  tell(done);
}

async function refresh() {
  const state = pin !== null && (await ask("/api/settings"));
  if (state) await show(state);
}

const onSubmit = (id, submit) => $(id).addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

onSubmit("unlock", async () => {
  const typed = $("pin").value;
  const state = await ask("/api/settings", undefined, typed);
  if (!state) return;
  pin = usePin(typed);
  $("unlock").hidden = true;
  $("open").hidden = false;
  tell("");
  show(state);
  if (!isWatching) watch(refresh);
  isWatching = true;
});
onSubmit("settings", async () => {
  if (await saveSettings((changes) => ask("/api/settings", changes))) tell(say("settings.saved"));
});
$("settings").addEventListener("input", () => tell("")); // "Saved" is no longer true of the form
onSubmit("erase-name", () => {
  const name = $("who").value;
  if (confirm(say("settings.confirm-erase-name", { name }))) {
    act("/api/erase-name", { name }, say("settings.name-erased", { name: named(name) }));
  }
});
$("erase-all").onclick = () => {
  if (confirm(say("settings.confirm-erase-all"))) {
    act("/api/erase-all", { confirm: "erase" }, say("settings.all-erased"));
  }
};
