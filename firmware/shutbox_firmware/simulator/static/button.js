// A simulated box's round button. Only letting go of it is a tap: any other end to a press is forgotten.

export class Button {
  constructor(element, send) {
    this.element = element;
    this.holdSeconds = Infinity; // the box says how long, which is shorter in the menu
    this.send = send;
    this.pressedBy = null; // a key's name, or a pointer's id
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.press(event.pointerId);
    });
    element.addEventListener("pointerup", (event) => this.release(event.pointerId));
    for (const type of ["pointercancel", "lostpointercapture"]) {
      element.addEventListener(type, (event) => event.pointerId === this.pressedBy && this.forget());
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // A screen reader clicks with no pointer.
    element.addEventListener("click", (event) => {
      if (event.detail > 0 || event.pointerType) return;
      this.press("click");
      this.release("click");
    });
  }

  press(by) {
    if (this.pressedBy !== null) return;
    this.pressedBy = by;
    this.element.classList.add("pressed");
    this.send({ button: true });
    this.showProgress(performance.now(), this.holdSeconds);
  }

  release(by) {
    if (by === this.pressedBy) this.comeUp({ button: false });
  }

  forget() {
    if (this.pressedBy !== null) this.comeUp({ forget: "press" });
  }

  comeUp(move) {
    this.pressedBy = null;
    this.element.classList.remove("pressed");
    this.send(move);
    cancelAnimationFrame(this.frame);
    this.element.style.removeProperty("--held");
  }

  // Not a CSS transition, which is turned off for those who ask for less motion.
  showProgress(since, holdSeconds) {
    const held = Math.min(1, (performance.now() - since) / 1000 / holdSeconds);
    this.element.style.setProperty("--held", held);
    if (held < 1) this.frame = requestAnimationFrame(() => this.showProgress(since, holdSeconds));
  }
}
