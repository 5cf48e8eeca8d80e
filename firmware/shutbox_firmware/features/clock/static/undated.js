// An evening that was played while the box did not know the date has a number in its place.
// The box sends the first as 1 January 1971, the second as the day after, and so on.

import { say } from "./parts.js";

const DAY_MS = 86400000;
const BEFORE_THE_FIRST = Date.UTC(1970, 11, 31);
const MOST = 17000;

// What to call it, or "" if it has a true date. It takes a date as text, or Unix seconds.
export function undated(when, isShort = false) {
  const ms = typeof when === "string" ? Date.parse(when) : when * 1000;
  const number = Math.floor((ms - BEFORE_THE_FIRST) / DAY_MS);
  if (!(number > 0 && number <= MOST)) return "";
  return say(isShort ? "clock.undated-short" : "clock.undated-evening", { number });
}
