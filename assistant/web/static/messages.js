// What stands over the bottom bar: a passing remark, that the server is away, and news from the table.
const REMARK_SECONDS = 6;
const dismissed = new Set();
let timer;

export function say(words = "") {
  const said = document.getElementById("said");
  said.textContent = words;
  clearTimeout(timer);
  timer = setTimeout(() => (said.textContent = ""), REMARK_SECONDS * 1000);
}

/** With no words, the server is back. */
export function sayAway(words = "") {
  const away = document.getElementById("away");
  if (away.textContent !== words) away.textContent = words;
  away.hidden = !words;
}

export function dismissNews() {
  dismissed.add(document.querySelector("[data-news]")?.dataset.news);
  hideDismissedNews();
}

export function hideDismissedNews() {
  const news = document.querySelector("[data-news]");
  if (news) news.hidden = dismissed.has(news.dataset.news);
}
