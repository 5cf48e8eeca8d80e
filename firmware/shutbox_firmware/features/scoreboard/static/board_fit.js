// Nothing runs off the board: type shrinks, or a list loses whole entries.

import { fill } from "./parts.js";

const SMALLEST_PX = 6;

const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;
// Tall letters stand a little out of their line, which is no harm.
const isTooTall = (element, size) => element.scrollHeight > element.clientHeight + 0.2 * size;

export function shrinkToFit(element, startAt = "") {
  element.style.fontSize = startAt;
  let size = parseFloat(getComputedStyle(element).fontSize);
  while (size > SMALLEST_PX && (isTooWide(element) || isTooTall(element, size))) {
    size *= 0.95;
    element.style.fontSize = `${size}px`;
  }
}

// `parts(count)` gives a line's contents with only that many of its entries.
export function fillWithWhatFits(element, most, parts) {
  let count = most;
  fill(element, parts(count));
  while (count > 0 && isTooWide(element)) fill(element, parts(--count));
}

// For a child that sets its own sizes.
export function scaleChildToFit(element) {
  const child = element.firstElementChild;
  child.style.transform = "";
  child.style.transform = `scale(${Math.min(1, element.clientHeight / element.scrollHeight)})`;
}
