// Downloading a backup and putting one back, on the settings page.

import { sizeOf, timeOf } from "./health.js";
import { $, fill, h, named, ofThisBox, say, tell } from "./parts.js";
import { header, saveAs } from "./pin.js";
import { redraw } from "./records-parts.js";

const STAGES = {
  copying: "backup.copying",
  checking: "backup.checking",
  packing: "backup.packing",
  sending: "backup.sending",
  unpacking: "backup.unpacking",
  migrating: "backup.migrating",
  keeping: "backup.keeping",
  replacing: "backup.replacing",
};
const LOOK_MS = 400;

let page; // what the settings page lends: see `setUpBackups`
let health; // as the box last gave it
let isAtWork = false;

function showWork({ stage, fraction }) {
  fill($("stage"), say(STAGES[stage]));
  if (fraction === null) $("how-far").removeAttribute("value");
  else $("how-far").value = fraction;
}

function setAtWork(value) {
  isAtWork = value;
  $("work").hidden = !value;
  for (const button of $("backups").querySelectorAll("button")) button.disabled = value;
}

// It asks with plain `fetch`, so that a look that fails does not hide how the work ends.
async function followTheWork(signal) {
  while (!signal.aborted) {
    try {
      const response = await fetch(ofThisBox("/api/backup/progress"), { headers: header(page.pin()), signal });
      if (response.status === 403) return;
      const { work } = await response.json();
      if (work) showWork(work);
    } catch {
      // the next look may do better
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

// `finish` is given the box's answer, unless that is a refusal.
async function doLongWork(stage, path, options, finish, ifItBreaksOff) {
  const following = new AbortController();
  tell("");
  showWork({ stage, fraction: null });
  setAtWork(true);
  const timer = setTimeout(followTheWork, LOOK_MS, following.signal);
  let outcome;
  try {
    const response = await fetch(ofThisBox(path), { ...options, headers: { ...options.headers, ...header(page.pin()) } });
    outcome = response.ok ? [await finish(response)] : [await response.text(), true];
    page.lockIfWrong(response.status);
  } catch {
    outcome = [say(ifItBreaksOff), true];
  }
  clearTimeout(timer);
  following.abort();
  await page.refresh();
  setAtWork(false);
  tell(...outcome);
}

async function save(response) {
  const name = decodeURIComponent(/filename="(.*)"/.exec(response.headers.get("Content-Disposition"))[1]);
  saveAs(name, await response.blob());
  return say("backup.downloaded", { name });
}

async function sayWhatWasRestored(response, number) {
  const { matches, kept } = await response.json();
  const goBack = kept && say("backup.how-to-go-back", { number: kept });
  return [say(number ? "backup.gone-back" : "backup.restored", { count: matches, number }), goBack].filter(Boolean).join(" ");
}

// Gives the ids of the erased players who are to come back, or nothing if the restore is called off.
function agreeTo(question, { consequences, erased }) {
  if (!erased.length) return confirm(`${question}\n\n${consequences.join("\n")}`) && [];
  const ticks = erased.map(({ id }) => h("input", { type: "checkbox", value: id }));
  const everybody = h("input", { type: "checkbox", onchange: () => ticks.forEach((tick) => (tick.checked = everybody.checked)) });
  const entry = ({ name, group }, at) => h("li", {}, h("label", {}, ticks[at],
    h("span", {}, named(name), " ", h("span", { class: "quiet" }, group))));
  const dialog = h("dialog", { class: "name-list", "aria-labelledby": "restore-heading" }, h("form", { method: "dialog" },
    h("h2", { id: "restore-heading", tabindex: -1, autofocus: true }, question),
    consequences.map((sentence) => h("p", {}, sentence)),
    h("p", {}, h("strong", {}, say("backup.bring-back"))),
    h("ul", {}, erased.length > 1 && h("li", {}, h("label", {}, everybody, say("list.everybody"))), erased.map(entry)),
    h("div", { class: "row" }, h("button", { class: "primary", value: "yes" }, say("backup.restore")), h("button", {}, say("list.cancel")))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes" && ticks.filter((tick) => tick.checked).map((tick) => tick.value));
  }));
}

// `number` is that of a copy, if it is one.
async function restore(question, stage, path, body, type, number) {
  const options = { method: "POST", body, headers: { "Content-Type": type } };
  let preview = null;
  const note = async (response) => {
    preview = await response.json();
    return "";
  };
  await doLongWork(stage, `${path}/preview`, options, note, "common.no-answer");
  if (!preview) return;
  const chosen = await agreeTo(question, preview);
  if (!chosen) return;
  const finish = (response) => sayWhatWasRestored(response, number);
  await doLongWork(stage, `${path}?agreed=${preview.digest}&bring_back=${chosen}`, options, finish, "backup.outcome-unknown");
}

async function upload() {
  const [file] = $("backup-file").files;
  if (!file) return;
  const { name } = file;
  if (file.size > health.most_bytes) tell(say("backup.too-big", { name, most: sizeOf(health.most_bytes) }), true);
  else await restore(say("backup.confirm", { name }), "sending", "/api/restore", file, "application/octet-stream");
  $("backup-file").value = ""; // so that the same file can be chosen again
}

const goBack = (number) =>
  restore(say("backup.confirm-go-back", { number }), "unpacking", "/api/kept/restore", JSON.stringify({ number }), "application/json", number);

async function deleteCopy(number) {
  if (!confirm(say("backup.confirm-delete", { number })) || !(await page.ask("/api/kept/delete", { number }))) return;
  await page.refresh();
  tell(say("backup.deleted", { number }));
}

function keptEntry({ number, time, size, matches }) {
  const button = (words, action) =>
    h("button", { type: "button", disabled: isAtWork, "data-key": `${words}-${number}`, onclick: () => action(number) }, say(words));
  const about = [time > 0 && timeOf(time), matches !== null && say("backup.matches", { count: matches }), sizeOf(size)];
  return h("div", { class: "copy" },
    h("span", {}, say("backup.copy", { number }), h("small", {}, about.filter(Boolean).join(" · "))),
    h("span", { class: "row" }, button("backup.go-back", goBack), button("backup.delete", deleteCopy)));
}

export function showBackups(state) {
  health = state;
  $("replaced").hidden = !health.kept.length;
  redraw($("kept"), health.kept, () => health.kept.map(keptEntry));
}

// `lent` has the page's `ask`, `pin`, `lockIfWrong` and `refresh`.
export function setUpBackups(lent) {
  page = lent;
  $("download").onclick = () => doLongWork("copying", "/api/backup", {}, save, "backup.broke-off");
  $("upload").onclick = () => $("backup-file").click();
  $("backup-file").onchange = upload;
}
