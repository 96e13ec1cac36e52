// Fingers as a terminal's mouse: a tap clicks, and a moving finger scrolls, drags or steers.

const SLOP_PIXELS = 10;
const SWIPE_PIXELS = 24;
const ARROWS = { up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D" };
const BUTTON = 0, DRAG = 32, WHEEL_UP = 64, WHEEL_DOWN = 65;

export function followTouches(element, terminal, state, type, onTap) {
  let start, last, swipe, hasMoved, steered, dragged;

  function report(button, { clientX, clientY }, end = "M") {
    const box = element.querySelector(".xterm-screen").getBoundingClientRect();
    const cell = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1) + 1;
    const column = cell((clientX - box.left) / box.width, terminal.cols);
    const row = cell((clientY - box.top) / box.height, terminal.rows);
    return `\x1b[<${button};${column};${row}${end}`;
  }

  const moves = {
    drag(touch) {
      if (!dragged) type(report(BUTTON, start));
      const place = report(DRAG, touch);
      if (place !== dragged) type(place);
      dragged = place;
    },
    scroll(touch) {
      const down = touch.clientY - last.clientY;
      if (Math.abs(down) < SWIPE_PIXELS) return;
      type(report(down > 0 ? WHEEL_UP : WHEEL_DOWN, start));
      last = touch;
    },
    steer(touch) {
      const across = touch.clientX - last.clientX;
      const down = touch.clientY - last.clientY;
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      const sideways = across > 0 ? "right" : "left";
      const way = Math.abs(across) > Math.abs(down) ? sideways : down > 0 ? "down" : "up";
      if (way !== steered) type(ARROWS[way]);
      [steered, last] = [way, touch];
    },
  };

  /** Follow the first finger, and keep xterm.js and the browser from making their own use of it. */
  function on(name, answer) {
    const listener = (event) => {
      event.stopPropagation();
      if (event.cancelable) event.preventDefault();
      const isFirst = name === "touchstart" && event.touches.length === 1;
      const touch = [...event.changedTouches].find(
        (each) => isFirst || each.identifier === start?.identifier,
      );
      if (!touch) return;
      const { identifier, clientX, clientY } = touch; // Safari would change the touch itself later.
      answer({ identifier, clientX, clientY });
    };
    element.addEventListener(name, listener, { capture: true, passive: false });
  }

  on("touchstart", (touch) => {
    start = last = touch;
    [swipe, hasMoved, steered, dragged] = [state.swipe, false, "", ""];
  });
  on("touchmove", (touch) => {
    const distance = Math.hypot(touch.clientX - start.clientX, touch.clientY - start.clientY);
    hasMoved ||= distance > SLOP_PIXELS;
    if (hasMoved) moves[swipe](touch);
  });
  on("touchend", (touch) => {
    if (dragged) {
      type(report(BUTTON, touch, "m"));
    } else if (!hasMoved) {
      type(report(BUTTON, start) + report(BUTTON, start, "m"));
      onTap();
    }
  });
}
