// Adding a list of names. The box says how it reads the list, and adds nobody until that is accepted.

import { fill, h, named, say, tell } from "./parts.js";

const ROLES = { name: "list.name", first: "list.first", last: "list.last", group: "list.group", "-": "list.unused" };

// A range spans any blank lines between its rows, which keeps a long list's address short.
function asRanges(rows, isWanted) {
  const ranges = [];
  rows.forEach((row, at) => {
    if (!isWanted(row)) return;
    if (at > 0 && isWanted(rows[at - 1])) ranges[ranges.length - 1][1] = row.line;
    else ranges.push([row.line, row.line]);
  });
  return ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(",");
}

function chooser(id, label, options, chosen, onchange) {
  const items = Object.entries(options).map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", {}, label, h("select", { id, onchange: ({ target }) => onchange(target.value) }, items));
}

function columnChoosers({ columns }, choose) {
  const options = Object.fromEntries(Object.entries(ROLES).map(([role, id]) => [role, say(id)]));
  const choosers = columns.map(({ heading, examples, role }, at) => {
    const label = h("span", { dir: "auto" }, heading || say("list.column", { number: at + 1 }),
      h("small", {}, examples.join(", ")));
    const change = (chosen) => choose({ columns: columns.map((column, other) => (other === at ? chosen : column.role)).join(",") });
    return examples.length > 0 && chooser(`column-${at}`, label, options, role, change);
  });
  return [h("h3", {}, say("list.columns")), h("div", { class: "fields" }, choosers)];
}

function fileChoosers({ sheets, sheet, encodings, encoding }, choose) {
  const bySheet = Object.fromEntries(sheets.map((name) => [name, name]));
  return h("div", { class: "fields" },
    sheets.length > 1 && chooser("sheet", say("list.sheet"), bySheet, sheet, (name) => choose({ sheet: name, columns: null })),
    Boolean(encoding) && chooser("encoding", say("list.encoding"), encodings, encoding, (name) => choose({ encoding: name })));
}

// `ask` sends a request with the PIN. The promise gives the box's answer to the import, or nothing if there was none.
// A list that is given a `group` comes from the teacher's page, and so is a class.
export function importList(list, ask, group = "") {
  const dialog = h("dialog", { class: "name-list", "aria-labelledby": "list-heading" });
  const refusal = h("p", { role: "alert", class: "refusal" });
  const ticks = new Map(); // by line, for the rows that the user has ticked or unticked
  let choices = { group, class: group ? 1 : null };
  let answer;

  async function send(route, more) {
    const given = Object.entries({ ...choices, ...more }).filter(([, value]) => value !== null);
    const reply = await ask(`/api/players/${route}?${new URLSearchParams(given)}`, list);
    if (reply) choices = Object.fromEntries(given);
    fill(refusal, reply ? "" : document.getElementById("said").textContent); // the bar is behind the dialog
    return reply;
  }

  async function choose(changes) {
    const preview = await send("preview", { ...changes, skip: null });
    if (!preview) return false;
    if (changes.sheet) ticks.clear();
    const focused = document.activeElement.id;
    show(preview);
    if (dialog.open) document.getElementById(focused)?.focus();
    return true;
  }

  function show(preview) {
    const canAdd = (row) => row.status === "new" || row.status === "doubtful";
    const isTicked = (row) => canAdd(row) && (ticks.get(row.line) ?? row.status === "new");
    const add = h("button", { class: "primary" });
    const tickBox = (row) => h("input", { type: "checkbox", disabled: !canAdd(row), onchange: ({ target }) => tick([row], target.checked) });
    const boxes = preview.rows.map(tickBox);
    const everybody = h("input", { type: "checkbox", onchange: ({ target }) => tick(preview.rows, target.checked) });

    function tick(rows, isOn) {
      for (const { line } of rows) ticks.set(line, isOn);
      preview.rows.forEach((row, at) => (boxes[at].checked = isTicked(row)));
      const count = preview.rows.filter(isTicked).length;
      everybody.checked = count > 0 && count === preview.rows.filter(canAdd).length;
      add.disabled = count === 0;
      fill(add, say("list.add", { count }));
    }

    async function onsubmit(event) {
      event.preventDefault();
      add.disabled = true;
      const known = asRanges(preview.rows, (row) => row.status === "known");
      const skip = asRanges(preview.rows, (row) => !isTicked(row) && row.status !== "known");
      answer = await send("import", { columns: preview.columns.map(({ role }) => role).join(","), sheet: preview.sheet, skip, known });
      add.disabled = false;
      if (answer) dialog.close();
    }

    const entry = (row, at) => h("li", { class: row.status }, h("label", {}, boxes[at],
      h("span", {}, named(row.name), " ", h("span", { dir: "auto", class: "quiet" }, row.group), h("small", {}, row.note))));
    fill(dialog, h("form", { onsubmit },
      h("h2", { id: "list-heading", tabindex: -1, autofocus: true }, say("list.heading")),
      h("p", { class: "quiet" }, say("list.about")),
      Boolean(preview.question) && h("p", { class: "question" }, preview.question),
      fileChoosers(preview, choose),
      preview.columns.length > 1 && columnChoosers(preview, choose),
      !group && preview.rows.some((row) => row.group) && h("label", { class: "tick" },
        h("input", { type: "checkbox", checked: preview.is_class, onchange: ({ target }) => (choices.class = Number(target.checked)) }),
        say("list.is-class")),
      h("ul", {}, h("li", {}, h("label", {}, everybody, say("list.everybody"))), preview.rows.map(entry)),
      h("div", { class: "row" }, refusal, add, h("button", { type: "button", onclick: () => dialog.close() }, say("list.cancel")))));
    tick([], true);
  }

  return choose({}).then((isShown) => isShown && new Promise((resolve) => {
    tell("");
    dialog.onclose = () => {
      dialog.remove();
      resolve(answer);
    };
    document.body.append(dialog);
    dialog.showModal();
  }));
}
