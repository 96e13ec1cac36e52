// The app's page: a terminal that fills the window, joined to the hall by a WebSocket.

import { Files } from "./files.js";
import { Keyboard } from "./keyboard.js";
import { followTouches } from "./touch.js";

const LEAST = { columns: 40, rows: 24 };
const SILENCE_MILLISECONDS = 45000;
const LONGEST_PASTE = 17000; // Just past the hall's limit, so that it can say so.
const BROWSERS_KEYS = /^(F5|F11|F12|Control\+[v\d=+-])$/i;

const screen = document.getElementById("screen");
const notice = document.getElementById("notice");
const hallName = document.title;

export const terminal = new xterm.Terminal({
  allowProposedApi: true,
  scrollback: 0,
  drawBoldTextInBrightColors: false,
  fontFamily: "'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans Mono', monospace",
});
export const state = { typing: "", swipe: "scroll" };

const fitter = new xterm.FitAddon();
const files = new Files(tell, () => keyboard.follow(state.typing));
const keyboard = new Keyboard(terminal, type);
let code = document.body.dataset.code;
let socket, silence, farewell;
let failures = 0;

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

function tell(type, fields) {
  send(JSON.stringify({ type, ...fields }));
}

function type(keys) {
  const kept = keys.length > LONGEST_PASTE ? keys.slice(0, LONGEST_PASTE) + keys.slice(-6) : keys;
  send(new TextEncoder().encode(kept));
}

// The window

/** Fill what an on-screen keyboard leaves, in letters that are as large as the app has room for. */
function fit() {
  document.body.style.height = `${visualViewport.height * visualViewport.scale}px`;
  scrollTo(0, 0);
  const { width, height } = screen.getBoundingClientRect();
  const sizeFor = (columns, rows) => Math.min(width / columns / 0.6, height / rows / 1.17);
  let size = Math.floor(Math.min(Math.max(sizeFor(120, 40), 14), sizeFor(48, LEAST.rows)));
  for (; ; size--) {
    terminal.options.fontSize = Math.max(size, 6);
    const room = fitter.proposeDimensions();
    if (!room || size <= 6 || (room.cols >= LEAST.columns && room.rows >= LEAST.rows)) break;
  }
  fitter.fit();
}

/** Where Chromium only imitates a phone it miscounts pixels, and xterm.js would draw too large. */
function checkPixels([{ contentRect, devicePixelContentBoxSize: pixels }], observer) {
  if (pixels && Math.abs(pixels[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
  observer.disconnect();
}

function showNotice(text, hasButton = false) {
  notice.hidden = !text;
  notice.querySelector("p").textContent = text;
  notice.querySelector("button").hidden = !hasButton;
  if (hasButton) notice.querySelector("button").focus();
}

function showTitle(title) {
  document.title = (title || hallName).replace(/Parlour$/, () => hallName);
  navigator.setAppBadge?.(Number(/^\((\d+)\)/.exec(title)?.[1] ?? 0)).catch(() => {});
}

function copy(request) {
  const bytes = Uint8Array.from(atob(request.split(";")[1]), (byte) => byte.charCodeAt(0));
  navigator.clipboard?.writeText(new TextDecoder().decode(bytes)).catch(() => {});
  return true;
}

function notify(text) {
  if (!document.hasFocus() && window.Notification?.permission === "granted") {
    try {
      new Notification(text);
    } catch {
      // A phone's browser has no such notices.
    }
  } else if (window.Notification?.permission === "default") {
    Notification.requestPermission();
  }
  return true;
}

function ring() {
  ring.audio ??= new AudioContext();
  const tone = new OscillatorNode(ring.audio, { frequency: 880 });
  tone.connect(new GainNode(ring.audio, { gain: 0.1 })).connect(ring.audio.destination);
  tone.start();
  tone.stop(ring.audio.currentTime + 0.1);
}

// The hall

const answers = {
  alive() {},
  state({ typing, swipe, table, background }) {
    Object.assign(state, { typing, swipe });
    keyboard.follow(typing);
    if (background !== terminal.options.theme.background) {
      terminal.options.theme = { background };
      document.documentElement.style.background = background;
    }
    if (table && code) {
      code = ""; // The link has done its work, and coming back must not follow it again.
      history.replaceState(null, "", "/");
    }
  },
  ticket: ({ ticket }) => sessionStorage.setItem("ticket", ticket),
  remember: ({ key }) => fetch("/remember", { method: "POST", headers: { "Parlour-Key": key } }),
  download: ({ name }) => files.begin(name),
  part: ({ text }) => files.add(text),
  downloaded: () => files.save(),
  upload: ({ limit }) => files.ask(limit),
  uploaded: () => files.stopAsking(),
  end: (message) => (farewell = message),
};

function connect() {
  farewell = null;
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onclose = lose;
  socket.onopen = () =>
    tell("hello", {
      columns: terminal.cols,
      rows: terminal.rows,
      zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      ticket: sessionStorage.getItem("ticket") ?? "",
      code,
    });
  socket.onmessage = ({ data }) => {
    expectNews();
    if (typeof data === "string") {
      const message = JSON.parse(data);
      answers[message.type](message);
    } else {
      if (failures) {
        failures = 0;
        showNotice("");
        terminal.reset();
      }
      terminal.write(new Uint8Array(data));
    }
  };
  expectNews();
}

/** A link can die without a word, as when a phone changes networks. */
function expectNews() {
  clearTimeout(silence);
  silence = setTimeout(lose, SILENCE_MILLISECONDS);
}

function lose() {
  clearTimeout(silence);
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  files.stopAsking();
  if (farewell && !farewell.retries) {
    sessionStorage.removeItem("ticket");
    keyboard.follow("");
    terminal.reset();
    terminal.write("\x1b[?25l"); // No cursor.
    showTitle("");
    showNotice(farewell.text, true);
  } else {
    showNotice(`${farewell?.text || "The hall does not answer."} Trying again…`);
    const wait = failures < 8 ? 400 : 4000;
    failures++;
    setTimeout(connect, wait * (0.5 + Math.random())); // A class must not come back all at once.
  }
}

new ResizeObserver(checkPixels).observe(screen);
for (const addon of [fitter, new xterm.CanvasAddon(), new xterm.Unicode11Addon()]) {
  terminal.loadAddon(addon);
}
terminal.unicode.activeVersion = "11";
terminal.open(screen);
terminal.onData(type);
terminal.onResize(({ cols, rows }) => tell("resize", { columns: cols, rows }));
terminal.onTitleChange(showTitle);
terminal.onBell(ring);
terminal.parser.registerOscHandler(52, copy);
terminal.parser.registerOscHandler(9, notify);
terminal.attachCustomKeyEventHandler(
  (event) => !BROWSERS_KEYS.test(event.ctrlKey ? `Control+${event.key}` : event.key),
);
keyboard.attach();
followTouches(screen, terminal, state, type, () => keyboard.tapped());
visualViewport.addEventListener("resize", fit);
addEventListener("offline", () => socket && lose());
notice.querySelector("button").onclick = () => {
  showNotice("");
  terminal.focus();
  connect();
};
// Another site could send this very tab to a table, and so seat its player unasked.
if ("dropsTicket" in document.body.dataset) sessionStorage.removeItem("ticket");
fit();
connect();
