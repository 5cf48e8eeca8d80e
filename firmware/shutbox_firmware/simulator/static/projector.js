// What a class scans, and which boxes are taken. The whole class sees it, so it never shows the PIN.

import { $, api, colourOf, fill, h, say, tell } from "./parts.js";

const ASK_MS = 1000;
const ALL = "*"; // no box has this name
const STANDING = { free: "projector.free", taken: "projector.taken", away: "projector.away" };
let state = { addresses: [], boxes: [] };
let addressesSkipped = 0;

function showAddress() {
  const address = state.addresses[addressesSkipped % state.addresses.length];
  $("code").hidden = $("typing").hidden = !address;
  $("other-address").hidden = state.addresses.length < 2;
  if (!address || $("address").textContent === address) return;
  $("address").textContent = address;
  $("code").src = `/sim/code.svg?${new URLSearchParams({ address })}`;
}

const taken = () => state.boxes.filter(([, standing]) => standing !== "free");

function showBoxes() {
  const card = ([name, standing], index) => {
    const item = h("li", { class: standing }, h("b", {}, name), " ", h("small", {}, say(STANDING[standing])));
    item.style.setProperty("--own", colourOf(name, index));
    return item;
  };
  $("count").textContent = say("projector.count", { taken: taken().length, count: state.boxes.length });
  fill($("boxes"), state.boxes.map(card));
}

function showTrouble(words) {
  if ($("trouble").textContent !== words) $("trouble").textContent = words; // or it is read out again
}

async function keepUp() {
  try {
    const news = await (await fetch("/sim/projector")).json();
    showTrouble(news.addresses.length ? "" : say("projector.no-network"));
    if (JSON.stringify(news) !== JSON.stringify(state)) {
      state = news;
      showAddress();
      showBoxes();
    }
  } catch {
    showTrouble(say("projector.stale"));
  }
  setTimeout(keepUp, ASK_MS);
}

$("other-address").onclick = () => {
  addressesSkipped += 1;
  showAddress();
};

// The list is made as it opens, so it does not change under the teacher's hand.
$("open-freeing").onclick = () => {
  const option = (value, label) => h("option", { value }, label);
  const boxes = taken().map(([name, standing]) => option(name, standing === "away" ? say("projector.away-box", { name }) : name));
  fill($("which"), option("", say("projector.choose")), option(ALL, say("projector.all")), boxes);
  tell("");
  $("freeing").showModal();
};

$("form").onsubmit = async (event) => {
  event.preventDefault();
  const box = $("which").value;
  const [path, body] = box === ALL ? ["/sim/tablets/free-all", {}] : ["/sim/tablets/free", { box }];
  if (await api(path, body, { "X-Pin": encodeURIComponent($("pin").value) })) $("freeing").close();
};
$("cancel").onclick = () => $("freeing").close();
$("freeing").onclose = () => ($("pin").value = ""); // a child may be next at the whiteboard
keepUp();
