"use strict";

const MOST_RESULTS = 40;
const byId = (id) => document.getElementById(id);
const fold = (text) => text.toLowerCase().replace(/[’‘]/g, "'");
const bareNumber = (text) => fold(text).replace(/^(case|rule) /, "").replace(/[[\]() ]|\.$/g, "");

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

// Search

let index;

function buildIndex() {
  return [...document.querySelectorAll(".case")].map((section) => {
    // Superseded words must not be found, nor shown in a result as if they stood.
    const current = section.cloneNode(true);
    current.querySelectorAll("del, h2, h3, h4, h5, .row, .heading, .remark, details:not([open])").forEach((node) => node.remove());
    const text = current.textContent.replace(/\s+/g, " ").trim();
    const { case: number, heading } = section.dataset;
    return { id: section.id, number, heading, text, folded: fold(text), title: fold(heading) };
  });
}

function score(entry, number, words) {
  const own = bareNumber(entry.number);
  if (number && own.startsWith(number)) return own === number ? 1000 : 500;
  let total = 0;
  for (const word of words) {
    const inTitle = entry.title.includes(word);
    if (!inTitle && !entry.folded.includes(word)) return 0;
    total += 1 + 2 * inTitle + 3 * entry.title.split(" > ").pop().includes(word);
  }
  return total + 2 * entry.folded.includes(words.join(" "));
}

function result(entry, words) {
  const link = element("a", "");
  link.href = `#${entry.id}`;
  link.append(element("b", `${entry.number} ${entry.heading}`));
  const word = words.find((each) => entry.folded.includes(each)) ?? "";
  const at = entry.folded.indexOf(word);
  const start = Math.max(0, at - 60);
  const end = at + word.length;
  link.append((start ? "…" : "") + entry.text.slice(start, at), element("mark", entry.text.slice(at, end)));
  link.append(entry.text.slice(end, end + 120) + (entry.text.length > end + 120 ? "…" : ""));
  return link;
}

function search() {
  const typed = byId("search").value.trim();
  byId("results").hidden = !typed;
  byId("book").hidden = Boolean(typed);
  if (!typed) return;
  index ??= buildIndex();
  const words = fold(typed).replace(/[?!,"]/g, " ").split(/\s+/).filter(Boolean);
  const number = /\d/.test(typed) ? bareNumber(typed) : "";
  const found = index
    .map((entry) => [score(entry, number, words), entry])
    .filter(([points]) => points)
    .sort((first, second) => second[0] - first[0]);
  const shown = found.slice(0, MOST_RESULTS);
  const tally = element("p", found.length ? `Showing ${shown.length} of ${found.length}` : "No case has all of these words.");
  tally.className = "small";
  byId("results").replaceChildren(tally, ...shown.map(([, entry]) => result(entry, words)));
  scrollTo(0, 0);
}

function leaveSearch() {
  byId("search").value = "";
  search();
}

byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !byId("results").hidden) byId("results").querySelector("a")?.click();
  if (event.key === "Escape") leaveSearch();
});
document.addEventListener("click", (event) => event.target.closest("a") && leaveSearch());

// The checklist

const boxes = [...document.querySelectorAll("#sequence input")];
const key = document.body.dataset.key;

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Some viewers give a file no storage. The ticks then last until the page is closed.
  }
}

const saveTicks = () => withStorage((storage) => storage.setItem(key, boxes.map((box) => +box.checked).join("")));

if (boxes.length) {
  withStorage((storage) => boxes.forEach((box, place) => (box.checked = storage.getItem(key)?.[place] === "1")));
  byId("sequence").addEventListener("change", saveTicks);
  byId("clear").addEventListener("click", () => {
    boxes.forEach((box) => (box.checked = false));
    saveTicks();
  });
  byId("aid").addEventListener("click", () => {
    document.body.classList.add("aid");
    print();
  });
  fitChecklistToOnePage();
}

function fitChecklistToOnePage() {
  const [WIDTH, HEIGHT] = [500, 600]; // in points, within the margins of both A4 and Letter
  const lengths = boxes.map((box) => box.parentNode.textContent.trim().length);
  const fits = (columns, size) => {
    const perLine = WIDTH / columns / (size * 0.56) - 9;
    const height = lengths.reduce((sum, length) => sum + (Math.ceil(length / perLine) * 1.25 + 0.45) * size, 0);
    return height <= HEIGHT * columns;
  };
  const layouts = [[1, 12], [1, 10], [2, 10], [2, 9], [2, 8], [3, 7], [3, 6], [4, 5]];
  const [columns, size] = layouts.find((layout) => fits(...layout)) ?? layouts.at(-1);
  byId("steps").style.setProperty("--columns", columns);
  byId("steps").style.setProperty("--size", `${size}pt`);
}

// On paper nothing can be unfolded, so every amendment is printed open.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open])")];
  unfolded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => {
  unfolded.forEach((details) => (details.open = false));
  document.body.classList.remove("aid");
});
