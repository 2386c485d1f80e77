// What lies over the page: a passing remark, that the server is away, and news from the table.
const REMARK_SECONDS = 6;
const NEWS_SECONDS = 20;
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

export function dismissNews(id) {
  dismissed.add(id);
  showNews();
}

/** The news on the page stays until it is tapped, or has been there a while. */
export function showNews() {
  const news = document.querySelector("[data-news]");
  if (!news) return;
  news.hidden = dismissed.has(news.dataset.news);
  if (!news.hidden) setTimeout(dismissNews, NEWS_SECONDS * 1000, news.dataset.news);
}
