// Files between the app and this device. They travel in parts, over the app's own socket.

const PART_BYTES = 24 * 1024;

export class Files {
  #dialog = document.getElementById("upload");
  #chooser = this.#dialog.querySelector("input");
  #name = "";
  #parts = [];
  #limit = 0;
  #tell;

  constructor(tell, onClose) {
    this.#tell = tell;
    this.#chooser.onchange = () => this.#send(this.#chooser.files[0]);
    this.#dialog.oncancel = this.#dialog.querySelector("button").onclick = () => tell("file", {});
    this.#dialog.onclose = onClose;
  }

  begin(name) {
    [this.#name, this.#parts] = [name, []];
  }

  add(text) {
    this.#parts.push(text);
  }

  save() {
    const blob = new Blob(this.#parts.splice(0), { type: "application/octet-stream" });
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: this.#name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  ask(limit) {
    this.#limit = limit;
    this.#chooser.value = "";
    this.#dialog.showModal();
  }

  stopAsking() {
    this.#dialog.close();
  }

  async #send(file) {
    // One byte past the limit is enough for the hall to say that it is too large.
    const bytes = new Uint8Array(await file.slice(0, this.#limit + 1).arrayBuffer());
    for (let start = 0; start === 0 || start < bytes.length; start += PART_BYTES) {
      this.#tell("file", {
        name: [...file.name].slice(-100).join(""),
        data: btoa(String.fromCharCode(...bytes.subarray(start, start + PART_BYTES))),
        is_last: start + PART_BYTES >= bytes.length,
      });
    }
  }
}
