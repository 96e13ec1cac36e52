// A phone's keyboard. It types into a hidden field, and each change there is sent as keys.
//
// xterm.js has a field of its own, but that would let the keyboard learn passwords, and would
// hold back each word until it ends.

const KEYS = {
  Enter: "\r",
  Tab: "\t",
  Escape: "\x1b",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};
const BACKSPACE = "\x7f";

export class Keyboard {
  #field = document.getElementById("typing");
  #isOnScreen = matchMedia("(pointer: coarse)");
  #sent = [];
  #wanted = "";
  #isAskedFor = false;
  #terminal;
  #type;

  constructor(terminal, type) {
    this.#terminal = terminal;
    this.#type = type;
  }

  /** Start listening, once the terminal is in the page. */
  attach() {
    if (this.#isOnScreen.matches) this.#terminal.textarea.inputMode = "none";
    this.#field.addEventListener("input", () => this.#sendChange());
    this.#field.addEventListener("keydown", (event) => {
      const keys = event.key === "Backspace" && !this.#field.value ? BACKSPACE : KEYS[event.key];
      if (keys) {
        event.preventDefault();
        this.#press(keys);
      }
    });
    const buttons = {
      escape: () => this.#press(KEYS.Escape),
      commands: () => this.#press(KEYS.Tab),
      keyboard: () => this.#show((this.#isAskedFor = document.activeElement !== this.#field)),
    };
    for (const [id, action] of Object.entries(buttons)) {
      const button = document.getElementById(id);
      button.onmousedown = (event) => event.preventDefault(); // It must not take the focus.
      button.onclick = action;
    }
    this.#terminal.focus();
  }

  /** Show the keyboard while the app wants "text" or a "password", and else put it away. */
  follow(wanted) {
    if (wanted !== this.#wanted) this.#forget();
    this.#wanted = wanted;
    this.#field.type = wanted || "text";
    this.#show(Boolean(wanted) || this.#isAskedFor);
  }

  /** A tap may lead to another field. On an iPhone, only a tap can bring the keyboard up. */
  tapped() {
    this.#forget();
    this.follow(this.#wanted);
  }

  #show(isShown) {
    if (isShown && this.#isOnScreen.matches) this.#field.focus({ preventScroll: true });
    else this.#terminal.focus();
  }

  #press(keys) {
    this.#forget();
    this.#type(keys);
  }

  #forget() {
    this.#field.value = "";
    this.#sent = [];
  }

  #sendChange() {
    const now = [...this.#field.value];
    let same = 0;
    while (same < now.length && now[same] === this.#sent[same]) same++;
    this.#type(BACKSPACE.repeat(this.#sent.length - same) + now.slice(same).join(""));
    this.#sent = now;
  }
}
