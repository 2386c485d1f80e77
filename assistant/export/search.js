
// The search line. Its results lie over the book, which keeps its place under them.

const MOST_RESULTS = 20;
const TYPING_MILLISECONDS = 120;
const VERSUS = / (?:vs?\.?|versus|against|and) /i;
const byId = (id) => document.getElementById(id);
const bareNumber = (text) => text.toLowerCase().trim().replace(/^(case|rule) /, "").replace(/[[\]() ?]|\.$/g, "");
const sections = new Map([...document.querySelectorAll(".case")].map((section) => [section.dataset.id, section]));
const matchOf = new WeakMap(); // for a result's link, the line that it found
let ranker;
let typing;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** The text of a paragraph as it stands, without the words that errata removed or superseded. */
function standing(node) {
  const copy = node.cloneNode(true);
  copy.querySelectorAll("del, .superseded").forEach((removed) => removed.remove());
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function result(section, line, query) {
  const link = element("a", "");
  link.href = `#${section.id}`;
  const { case: number, heading } = section.dataset;
  link.append(element("b", heading === undefined ? section.querySelector("h3").textContent : `${number} ${heading.replaceAll(" > ", " › ")}`));
  const opening = section.querySelector("p:not(.row)");
  for (const piece of (line ?? (opening ? standing(opening) : "")).slice(0, 400).split(/([\p{L}'’]+)/u)) {
    link.append(query?.stems.has(ranker.spaced(piece).trim()) ? element("mark", piece) : piece);
  }
  if (line) matchOf.set(link, line);
  return link;
}

const numbered = (number) => [...sections.values()].filter((section) => bareNumber(section.dataset.case) === number);

/** A remark and the results, for "9.1 vs 11.3"; nothing for any other line. */
function weighed(typed) {
  const numbers = typed.split(VERSUS).map(bareNumber);
  if (numbers.length !== 2 || !numbers.every((number) => /^\S*\d/.test(number) && number.length < 16)) return null;
  const holdsBoth = (section) => numbers.every((number) => section.dataset.cases.split(" ").map(bareNumber).includes(number));
  const verdicts = [...document.querySelectorAll(".verdict")].filter(holdsBoth);
  const cases = numbers.flatMap(numbered);
  if (!verdicts.length && !cases.length) return null;
  return [verdicts.length ? "" : "This file holds no verdict on those two.", [...verdicts, ...cases].map((section) => result(section))];
}

function lookedUp(typed) {
  const number = bareNumber(typed);
  const below = [...sections.values()].filter((section) => bareNumber(section.dataset.case).startsWith(number));
  const found = /\d/.test(number) ? [...new Set([...numbered(number), ...below])] : [];
  return found.length ? ["", found.slice(0, MOST_RESULTS).map((section) => result(section))] : null;
}

function asked(typed) {
  ranker ??= new Ranker(JSON.parse(byId("index").textContent));
  const query = ranker.read(typed);
  const ranked = ranker.rank(query).flatMap(({ window, line }) => {
    const section = sections.get(window.id) ?? sections.get(window.caseId);
    const asking = window.id === window.caseId || !window.context ? "" : `Q: ${window.context.slice(-160)} A: `;
    const link = section && result(section, asking + line, query);
    if (link) link.dataset.found = window.id;
    return link ?? [];
  });
  const isNamed = (title) => wordsOf(title).length && wordsOf(title).every((word) => ranker.smallTalk.has(word) || ranker.spaced(typed).includes(ranker.spaced(word)));
  const leftOut = [...document.querySelectorAll(".left-out")].filter((section) => isNamed(section.dataset.heading.split(" > ").pop()));
  const links = [...leftOut.map((section) => result(section)), ...ranked].slice(0, MOST_RESULTS);
  const spelling = query.repairs.length ? ` Spelling: ${query.repairs.join(", ")}.` : "";
  return [links.length ? `The closest by keywords. They may not answer it.${spelling}` : "Nothing in these rules matches.", links];
}

function showResults(typed) {
  const results = byId("results");
  results.hidden = !typed.trim();
  byId("book").inert = !results.hidden;
  if (results.hidden) return;
  const [remark, links] = weighed(typed.trim()) ?? lookedUp(typed) ?? asked(typed);
  results.replaceChildren(element("p", remark, "notice muted"), ...links);
  results.scrollTop = 0;
}

/** The results have a place of their own in the history, so that Back from one of them returns to the list. */
function search() {
  clearTimeout(typing);
  const typed = byId("search").value;
  if (typed) history[history.state?.typed ? "replaceState" : "pushState"]({ typed }, "");
  else if (history.state?.typed) history.back();
  showResults(typed);
}

/** Marks the paragraph or row that has most of the line's words, and brings it into view. */
function openAt(section, line) {
  document.querySelector(".match")?.classList.remove("match");
  const wanted = new Set(wordsOf(line));
  const fit = (node) => new Set(wordsOf(standing(node)).filter((word) => wanted.has(word))).size;
  const within = [section];
  // A case's short lettered items are searched with it.
  for (let next = section.nextElementSibling; /\D$/.test(next?.dataset.case ?? ""); next = next.nextElementSibling) within.push(next);
  const nodes = within.flatMap((each) => [...each.querySelectorAll("p:not(.row), tr")]);
  const best = nodes.reduce((first, second) => (fit(second) > fit(first) ? second : first), nodes[0]);
  if (!best) return;
  best.classList.add("match");
  best.closest("details")?.setAttribute("open", "");
  if (best.getBoundingClientRect().bottom > innerHeight * 0.8) best.scrollIntoView({ block: best.offsetHeight < innerHeight * 0.8 ? "center" : "start" });
}

byId("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_MILLISECONDS);
});
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("search").value = "";
  if (event.key === "Escape" || event.key === "Enter") search();
  if (event.key === "Enter" && !byId("results").hidden) byId("results").querySelector("a")?.click();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || byId("results").hidden) return;
  event.preventDefault();
  clearTimeout(typing);
  history.replaceState({ ...history.state, top: byId("results").scrollTop }, "");
  history.pushState(null, "");
  byId("search").value = "";
  byId("search").blur();
  showResults("");
  location.replace(link.hash);
  const section = byId(link.hash.slice(1));
  section.scrollIntoView();
  if (matchOf.has(link)) openAt(section, matchOf.get(link));
});
addEventListener("popstate", ({ state }) => {
  showResults((byId("search").value = state?.typed ?? ""));
  byId("results").scrollTop = state?.top ?? 0;
});
