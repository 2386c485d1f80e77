// Going from page to page without loading anew. A page that is left is kept whole, so Back finds it as it was.
import { showNews, say } from "./messages.js";
import { request, watchAnew } from "./server.js";

const MOST_KEPT = 50;
const SETTLE_MILLISECONDS = 700; // a tap this soon after another player's move was meant for the step before
const root = document.documentElement;
const kept = new Map();
const main = () => document.querySelector("main");
let entry; // this page's key in the history
let latest = 0; // counts the moves between pages, so that a slow reply cannot land on a later page
let refreshes = 0;
let stepChanged = -Infinity;

export const stepJustChanged = () => performance.now() - stepChanged < SETTLE_MILLISECONDS;

async function fetchPage(address) {
  const response = await request(address);
  const words = await response.text();
  const page = new DOMParser().parseFromString(words, "text/html");
  if (!page.documentElement.dataset.version) throw new Error(words);
  return { page, ok: response.ok };
}

/** Replaces each region under `within` that differs. The focus stays on a button of the same name. */
function takeRegions(page, within) {
  for (const fresh of page.querySelectorAll(`:is(${within}) [data-stamp]`)) {
    const shown = document.getElementById(fresh.id);
    if (!shown || shown.dataset.stamp === fresh.dataset.stamp) continue;
    const focused = shown.contains(document.activeElement) && document.activeElement.textContent;
    shown.replaceWith(fresh);
    [...fresh.querySelectorAll("a, button")].find((each) => each.textContent === focused)?.focus({ preventScroll: true });
    showLitCell(fresh);
  }
}

function takeFrame(page) {
  const isOtherGame = root.dataset.game !== page.documentElement.dataset.game;
  Object.assign(root.dataset, page.documentElement.dataset);
  document.getElementById("ask").setAttribute("action", `${root.dataset.game}/ask`);
  takeRegions(page, "header, footer");
  showNews();
  if (isOtherGame) watchAnew();
}

function showLitCell(region) {
  const cell = region.querySelector("td.lit");
  const frame = cell?.closest(".scroll");
  frame?.scrollBy(cell.getBoundingClientRect().right - frame.getBoundingClientRect().right + 24, 0);
}

function keepPage() {
  const page = document.implementation.createHTMLDocument();
  Object.assign(page.documentElement.dataset, root.dataset);
  page.body.append(document.querySelector("header").cloneNode(true), document.querySelector("footer").cloneNode(true));
  const across = [...main().querySelectorAll(".scroll, .picture")].map((frame) => [frame, frame.scrollLeft]);
  kept.delete(entry);
  kept.set(entry, { page, content: main(), title: document.title, top: scrollY, across });
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
}

function show({ page, content, title, top = 0, across = [] }) {
  main().replaceWith(content);
  document.title = title;
  takeFrame(page);
  scrollTo(0, top);
  showLitCell(content);
  for (const [frame, left] of across) frame.scrollLeft = left;
  document.getElementById("suggestions").replaceChildren();
  if (!document.activeElement.matches("#ask input")) content.focus({ preventScroll: true });
}

const newEntry = () => (entry = Math.random().toString(36).slice(2));
const noteScroll = () => history.replaceState({ entry, top: scrollY }, "");

async function load(address, arrive) {
  const mine = ++latest;
  try {
    const { page } = await fetchPage(address);
    if (mine === latest) show({ page, content: page.querySelector("main"), title: page.title, top: arrive() });
  } catch (error) {
    say(error.name === "Error" && error.message ? error.message : "Umpire cannot be reached just now.");
  }
}

/** With `inPlace`, the page that is left does not stay in the history. */
export function go(address, inPlace = false) {
  const same = new URL(address, location.href).href === location.href;
  return load(address, () => {
    noteScroll();
    keepPage();
    history[inPlace || same ? "replaceState" : "pushState"]({ entry: newEntry() }, "", address);
    return 0;
  });
}

/** Brings the page up to date where it differs. `own` says that this player made the change. */
export async function refresh({ own = false } = {}) {
  const [shown, turn] = [entry, ++refreshes];
  const isOwn = own || Boolean(document.querySelector("[aria-busy='true']"));
  const { page, ok } = await fetchPage(location.href);
  if (shown !== entry || (turn !== refreshes && !own)) return;
  if (page.documentElement.dataset.step !== root.dataset.step) {
    if (!isOwn) stepChanged = performance.now();
    if (document.getElementById("controls").hasChildNodes()) scrollTo(0, 0);
  }
  const fresh = page.querySelector("main");
  const shape = (content) => content.className + content.querySelectorAll("[data-stamp]").length;
  if (ok && shape(fresh) === shape(main()) && page.title === document.title) {
    main().querySelector("h1").className = fresh.querySelector("h1").className;
    takeRegions(page, "main");
  } else if (ok) {
    main().replaceWith(fresh);
    document.title = page.title;
  }
  takeFrame(page);
}

async function returnTo(state) {
  keepPage();
  entry = state?.entry ?? newEntry();
  if (!kept.has(entry)) return load(location.href, () => state?.top ?? 0);
  latest++;
  show(kept.get(entry));
  await refresh({ own: true }).catch(() => {}); // out of touch, the page stays as it was left
}

export function startNavigation() {
  history.scrollRestoration = "manual";
  const address = new URL(location.href);
  address.searchParams.delete("key"); // it is in a cookie by now
  if (address.pathname === "/") address.pathname = root.dataset.game;
  const top = history.state?.top ?? 0;
  history.replaceState({ entry: history.state?.entry ?? newEntry(), top }, "", address);
  entry = history.state.entry;
  scrollTo(0, top);
  showLitCell(main());
  showNews();
  let resting;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(noteScroll, 150);
  });
  addEventListener("popstate", (event) => returnTo(event.state));
  document.getElementById("back").addEventListener("click", () => history.back());
}
