// An evening that was played while the box did not know the date has a number in its place.

import { say } from "./parts.js";

// Returns the title of an evening such as "undated-3", or "" if the evening is a date.
export function undated(evening, isShort = false) {
  const number = Number(/^undated-(\d+)$/.exec(evening)?.[1]);
  return number ? say(isShort ? "clock.undated-short" : "clock.undated-evening", { number }) : "";
}
