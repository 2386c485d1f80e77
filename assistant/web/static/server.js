// Requests to the server, and waiting for the game to change.
import { sayAway } from "./messages.js";

const SILENCE_SECONDS = 7; // the server answers a wait within four
const SLOWEST_SECONDS = 90;
const RETRY_SECONDS = 1;
const AWAY = "Out of touch with Umpire, so this may be out of date. Trying again…";
const root = document.documentElement;
let waiting = new AbortController();

export function request(address, options = {}) {
  return fetch(address, { signal: AbortSignal.timeout(SLOWEST_SECONDS * 1000), ...options });
}

/** A piece of a page, as HTML; nothing if the server has none to give. */
export async function piece(address) {
  const response = await request(address).catch(() => null);
  return response?.ok ? response.text() : "";
}

/** Gives up the present wait for a new one: the game is another, or the phone has woken. */
export function watchAnew() {
  waiting.abort("anew");
}

function pause(seconds) {
  return new Promise((done) => {
    waiting = new AbortController();
    waiting.signal.addEventListener("abort", done);
    setTimeout(done, seconds * 1000);
  });
}

/** Calls `catchUp` whenever the page is behind the game, for as long as the page is open. */
export async function watch(catchUp) {
  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, watchAnew);
  document.addEventListener("visibilitychange", watchAnew);
  let away = false;
  for (;;) {
    if (document.hidden) await pause(SLOWEST_SECONDS);
    const wait = (waiting = new AbortController());
    const silence = setTimeout(() => wait.abort("silence"), SILENCE_SECONDS * 1000);
    try {
      const since = away ? "" : root.dataset.version;
      const response = await request(`${root.dataset.game}/changes?since=${since}`, { signal: wait.signal });
      const said = await response.text();
      if (response.ok && said !== root.dataset.version) await catchUp();
      away = !response.ok;
      sayAway(away ? said || AWAY : "");
    } catch {
      if (wait.signal.reason === "anew") continue;
      away = true;
      sayAway(AWAY);
    } finally {
      clearTimeout(silence);
    }
    if (away) await pause(RETRY_SECONDS);
  }
}
