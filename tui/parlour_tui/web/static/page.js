// What a page gains from a script: it keeps up with a live game, and steps without reloading.

const POLL_MILLISECONDS = 1500;
const KEYS = { Home: "first", ArrowLeft: "earlier", ArrowRight: "later", End: "last" };

let shown = { url: "", tag: "" };
let latestRequest = 0;
let serverIsAheadBy = 0;

async function load(url) {
  const request = ++latestRequest;
  const response = await fetch(url, { signal: AbortSignal.timeout(15000) });
  if (!response.ok) throw new Error(response.statusText);
  const text = await response.text();
  if (request !== latestRequest) return;
  const difference = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  if (Math.abs(difference - serverIsAheadBy) > 1500) serverIsAheadBy = difference;
  const tag = response.headers.get("ETag");
  if (url === shown.url && tag === shown.tag) return;
  shown = { url, tag };
  const page = new DOMParser().parseFromString(text, "text/html");
  document.title = page.title;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  showCurrentMove();
  runClocks();
}

function step(link) {
  history.replaceState(null, "", link.href);
  load(location.href).catch(() => location.reload());
}

function showCurrentMove() {
  const move = document.querySelector(".moves [aria-current]");
  const list = move?.closest(".moves");
  list?.scrollTo(0, move.offsetTop - list.clientHeight / 2);
}

function runClocks() {
  for (const clock of document.querySelectorAll("[data-runs-out]")) {
    const left = clock.dataset.runsOut * 1000 - Date.now() - serverIsAheadBy;
    const face = new Date(Math.max(left, 0) + 999).toISOString().slice(11, 19);
    clock.textContent = face.replace(/^00:0?|^0/, "");
  }
}

async function follow() {
  if (document.querySelector("main[data-live]") && !document.hidden) {
    await load(location.href).catch(() => {}); // The next try comes soon enough.
  }
  setTimeout(follow, POLL_MILLISECONDS);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    step(link);
  }
});

addEventListener("keydown", (event) => {
  const link = document.getElementById(KEYS[event.key]);
  if (link && !(event.altKey || event.metaKey)) {
    event.preventDefault();
    step(link);
  }
});

showCurrentMove();
setInterval(runClocks, 250);
follow();
