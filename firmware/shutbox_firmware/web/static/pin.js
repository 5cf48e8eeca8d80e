// The PIN, for the pages that show pupils. It is forgotten when its tab is closed, or locked.

import { $, api, h, ofThisBox, say, tell } from "./parts.js";

const KEY = "pin";

// A browser that blocks cookies throws on the very name of its storage.
function inStorage(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

let pin = inStorage((storage) => storage.getItem(KEY));

export const hasPin = () => pin !== null;
export const header = (given) => (given === null ? {} : { "X-Pin": encodeURIComponent(given) });

// For a page that has its own way to ask for it, and keeps it no longer than it is open.
export const usePin = (given) => (pin = given);

function lock() {
  inStorage((storage) => storage.removeItem(KEY));
  location.reload();
}

// As `api`. Asking on with a PIN that has been changed would use up this device's tries.
export const ask = (path, body, refused = () => {}) =>
  api(path, body, header(pin), (status) => (status === 403 && hasPin() ? lock() : refused(status)));

// The page has a form #unlock with a field #pin, and a button #lock.
export function whenUnlocked(carryOn) {
  $("lock").hidden = !hasPin();
  $("lock").onclick = lock;
  $("unlock").onsubmit = async (event) => {
    event.preventDefault();
    const typed = $("pin").value;
    if (!(await api("/api/pin", undefined, header(typed)))) return;
    pin = typed;
    inStorage((storage) => storage.setItem(KEY, typed));
    $("pin").value = "";
    $("unlock").hidden = true;
    $("lock").hidden = false;
    tell("");
    carryOn();
  };
}

export function saveAs(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// A link cannot send the PIN, so with one, the file is fetched and then saved.
export function downloadsWithThePin(link) {
  link.onclick = async (event) => {
    if (!hasPin()) return;
    event.preventDefault();
    try {
      const response = await fetch(ofThisBox(link.href), { headers: header(pin) });
      if (!response.ok) return tell(await response.text(), true);
      saveAs(link.pathname.slice(1), await response.blob());
    } catch {
      tell(say("common.no-answer"), true);
    }
  };
}
