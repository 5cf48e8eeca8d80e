import { setUpBackups, showBackups } from "./backup.js";
import { showClock } from "./clock.js";
import { confirmErasing } from "./erasing.js";
import { hubLine, showHealth, showHealthWithNoPin } from "./health.js";
import { listMatches } from "./matches.js";
import { $, api, fill, h, named, ofThisBox, say, tell, watch } from "./parts.js";
import { header, usePin } from "./pin.js";
import { redraw } from "./records-parts.js";
import { saveSettings, showSettings } from "./settings_form.js";

const HEALTH_MS = 5000; // a fault or a lost link changes no record, so the box sends no news of it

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

async function strike(match, struck) {
  const preview = await ask("/api/strike/preview", { match, struck });
  if (!preview || (preview.consequences.length && !confirm([...preview.consequences, say("league.go-ahead")].join("\n")))) return;
  await act(`/api/strike?agreed=${preview.digest}`, { match, struck }, say(struck ? "settings.struck" : "settings.restored"));
}

function strikeEntry({ id, struck }, heading) {
  const onclick = () => strike(id, !struck);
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

async function refreshSettings() {
  const state = pin !== null && (await ask("/api/settings"));
  if (state) await show(state);
}

async function forget(name) {
  if (confirm(say("health.confirm-forget", { name })) && (await ask("/api/forget-box", { name }))) await refreshHealth();
}

async function showHowItIs(health) {
  const hub = health.link?.hub;
  $("of-the-hub").hidden = Boolean(hub);
  redraw($("to-the-hub"), hub, () => (hub ? [h("h2", {}, say("settings.striking-and-erasing")), hubLine(hub)] : []));
  showHealth(health, forget);
  showBackups(health);
  await showClock($("clock"), ask);
}

// It asks quietly, so that it does not wipe what the page has just said.
async function refreshHealth() {
  if (pin === null) return;
  try {
    const response = await fetch(ofThisBox("/api/health"), { headers: header(pin) });
    lockIfWrong(response.status);
    if (response.ok) await showHowItIs(await response.json());
  } catch {
    // `watch` says when the box is silent
  }
}

async function keepHealthFresh() {
  if (!document.hidden) await refreshHealth();
  setTimeout(keepHealthFresh, HEALTH_MS);
}

async function refresh() {
  await refreshSettings();
  await refreshHealth();
}

$("said").onclick = () => tell(""); // on a phone it can lie over a button
setUpBackups({ ask, pin: () => pin, lockIfWrong, refresh });

const onSubmit = (id, submit) => $(id).addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

onSubmit("unlock", async () => {
  const typed = $("pin").value;
  // Not the settings, which need the records: a box that cannot read those needs a backup put back.
  const health = await ask("/api/health", undefined, typed);
  if (health?.pupils) tell(say("common.no-pin"), true);
  if (!health || health.pupils) return;
  pin = usePin(typed);
  $("unlock").hidden = true;
  $("open").hidden = false;
  tell("");
  showHowItIs(health);
  refreshSettings();
  if (isWatching) return;
  isWatching = true;
  watch(refresh);
  setTimeout(keepHealthFresh, HEALTH_MS);
});
onSubmit("settings", async () => {
  if (await saveSettings((changes) => ask("/api/settings", changes))) tell(say("settings.saved"));
});
$("settings").addEventListener("input", () => tell("")); // "Saved" is no longer true of the form
onSubmit("erase-name", async () => {
  const name = $("who").value;
  if (await confirmErasing(say("settings.confirm-erase-name", { name }), ask)) {
    act("/api/erase-name", { name }, say("settings.name-erased", { name: named(name) }));
  }
});
$("erase-all").onclick = async () => {
  const preview = await ask("/api/erase-all/preview");
  if (preview && confirm([say("settings.confirm-erase-all"), ...preview.consequences].join("\n\n"))) {
    act(`/api/erase-all?agreed=${preview.digest}`, { confirm: "erase" }, say("settings.all-erased"));
  }
};
if (document.querySelector("[data-no-pin]")) api("/api/health").then((health) => health && showHealthWithNoPin(health));
