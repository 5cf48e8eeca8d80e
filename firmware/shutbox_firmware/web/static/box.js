// One simulated box: draws what its pins and panel show, and moves its switches. It holds no rules.

import { colourOf, rank, say, suit } from "./parts.js";

const HOLD_MS = 3300;

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

export class Box {
  constructor(path, name, onPitch) {
    this.element = fromTemplate("box");
    if (name) {
      this.element.setAttribute("aria-label", name);
      this.element.querySelector("h2").replaceChildren(name);
      this.element.style.setProperty("--own", colourOf(name));
    }
    this.lids = [];
    this.pressed = false;
    this.onPitch = onPitch;
    this.roll = this.element.querySelector(".roll");
    this.listen();
    this.connect(path);
  }

  flip(lid) {
    if (lid <= this.lids.length) this.send({ flip: lid });
  }

  liftAll() {
    this.send({ lift: "all" });
  }

  press(down) {
    if (down === this.pressed) return;
    this.pressed = down;
    this.roll.classList.toggle("pressed", down);
    this.send({ button: down });
  }

  listen() {
    this.roll.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.roll.setPointerCapture(event.pointerId);
      this.press(true);
    });
    this.roll.addEventListener("lostpointercapture", () => this.press(false));
    this.roll.addEventListener("contextmenu", (event) => event.preventDefault());
    // A screen reader or the Enter key clicks with no pointer.
    this.roll.addEventListener("click", (event) => {
      if (event.detail > 0 || event.pointerType) return;
      this.press(true);
      this.press(false);
    });
    this.element.querySelector(".lift").addEventListener("click", () => this.liftAll());
    // Not every hand, or screen reader, can keep a button down.
    this.element.querySelector(".hold").addEventListener("click", () => {
      this.press(true);
      setTimeout(() => this.press(false), HOLD_MS);
    });
  }

  connect(path) {
    this.socket = new WebSocket(`ws://${location.host}${path}`);
    this.socket.onmessage = (event) => this.show(JSON.parse(event.data));
    this.socket.onclose = () => {
      this.element.classList.add("offline");
      this.show({ down: [], lit: [], pixels: "", pitch: null, status: null });
      setTimeout(() => this.connect(path), 1000);
    };
  }

  send(move) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(move));
  }

  show({ down, lit, pixels, pitch, status }) {
    if (status) {
      this.element.classList.remove("offline");
      this.element.dataset.phase = status.phase;
      this.element.dataset.suit = (status.player - 1) % 4;
      if (down.length !== this.lids.length) this.buildLids(down.length);
    }
    this.lids.forEach((lid, index) => {
      const blinking = status?.blinking.includes(index + 1);
      if (status) {
        lid.setAttribute("aria-pressed", down[index]);
        lid.querySelector(".card").textContent = `${rank(index + 1)}\n${suit(status.player)}`;
      }
      lid.setAttribute("aria-label", say(blinking ? "sim.blinking-lid" : "sim.lid", { number: index + 1 }));
      lid.querySelector(".led").classList.toggle("lit", Boolean(lit[index]));
    });
    this.draw(atob(pixels));
    this.onPitch(pitch);
    this.showCaption(status ? [status.text, ...status.faults].join(" ") : say("sim.stopped"));
  }

  showCaption(text) {
    const caption = this.element.querySelector(".caption");
    if (caption.textContent !== text) caption.textContent = text; // or it is read out again
  }

  buildLids(count) {
    this.lids = Array.from({ length: count }, (_, index) => {
      const lid = fromTemplate("lid");
      for (const mark of lid.querySelectorAll(".number, .rail")) mark.textContent = index + 1;
      lid.addEventListener("click", () => this.flip(index + 1));
      return lid;
    });
    const row = this.element.querySelector(".lids");
    row.style.setProperty("--tiles", count);
    row.replaceChildren(...this.lids);
    document.getElementById("more-keys").hidden = count < 10;
  }

  draw(bits) {
    const image = new ImageData(128, 64);
    for (let pixel = 0; pixel < bits.length * 8; pixel++) {
      const on = bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7));
      if (on) image.data.set([225, 243, 255, 255], pixel * 4);
    }
    this.element.querySelector("canvas").getContext("2d").putImageData(image, 0, 0);
  }
}
