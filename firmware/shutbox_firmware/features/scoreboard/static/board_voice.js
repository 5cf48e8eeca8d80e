// The board as the caller. The choice is kept in the address, so a TV's bookmark can have it.

import { $, LOCALE, say } from "./parts.js";
import { hush, speak } from "./voice.js";

const TROUBLES = { "not-allowed": "board.voice-waits", "no-voice": "board.no-voice" };

let isOn = ![null, "off"].includes(new URLSearchParams(location.search).get("voice"));
let trouble = null;

function showTheButton() {
  $("voice").textContent = say(TROUBLES[trouble] || (isOn ? "board.voice-off" : "board.voice-on"));
  $("voice").classList.toggle("trouble", Boolean(trouble));
}

export function call(words) {
  if (!isOn) return;
  speak(words, LOCALE, (why) => {
    trouble = why;
    showTheButton();
  });
}

// `listen` is told whether the calls are wanted: now, and whenever they are to start afresh.
export function offerTheVoice(listen) {
  function turn(on) {
    [isOn, trouble] = [on, null];
    const address = new URL(location);
    if (isOn) address.searchParams.set("voice", "on");
    else address.searchParams.delete("voice");
    history.replaceState(null, "", address);
    hush();
    showTheButton();
    listen(isOn);
  }

  // A browser speaks only once its page has been touched.
  function allow(event) {
    const isForTheButton = event.target === $("voice");
    if (trouble === "not-allowed" && !isForTheButton) turn(true);
  }

  $("voice").onclick = () => turn(trouble === "not-allowed" || !isOn);
  addEventListener("click", allow);
  addEventListener("keydown", allow);
  turn(isOn);
}
