import { $, api, h, named, say, tell } from "./parts.js";

let seat = null;
let shown;

function show(state) {
  seat = Math.min(seat ?? (state.seats.indexOf("") + 1 || 1), state.seats.length);
  $("label").textContent = say("names.name-for-seat", { seat });
  if (JSON.stringify([state, seat]) === shown) return; // or the keyboard would lose its place
  shown = JSON.stringify([state, seat]);
  const choose = (number) => () => {
    seat = number;
    shown = JSON.stringify([state, seat]);
    show(state);
  };
  $("seats").replaceChildren(...state.seats.map((name, index) =>
    h("label", {},
      h("input", { type: "radio", name: "seat", checked: index + 1 === seat, onchange: choose(index + 1) }),
      `${index + 1} `,
      name ? named(name) : h("span", { class: "quiet" }, say(index < state.playing ? "names.no-name" : "names.spare")))));
  $("name").maxLength = state.longest;
  $("naming").hidden = !state.naming;
  $("closed").hidden = state.naming;
}

async function sit(name) {
  const state = await api("/api/seats", { seat, name });
  if (!state) return;
  const seated = seat > state.playing ? "names.seated-in-spare" : "names.seated";
  tell(name ? say(seated, { name: named(state.seats[seat - 1]), seat }) : say("names.cleared", { seat }));
  $("name").value = "";
  if (name) seat = state.seats.indexOf("") + 1 || seat;
  show(state);
}

async function refresh() {
  const state = document.hidden ? null : await api("/api/seats");
  if (state) show(state);
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  sit($("name").value);
};
$("clear").onclick = () => sit("");
refresh();
setInterval(refresh, 4000);
const regulars = (await api("/api/regulars")) ?? [];
$("known").hidden = !regulars.length;
$("regulars").replaceChildren(...regulars.map((name) =>
  h("button", { type: "button", onclick: () => sit(name) }, named(name))));
