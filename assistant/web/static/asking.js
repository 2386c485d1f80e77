// The line to ask in: suggestions while typing, and staying above the phone's keyboard.
import { piece } from "./server.js";

const PAUSE_MILLISECONDS = 180;

export function listenToAsking() {
  const footer = document.querySelector("footer");
  const line = document.querySelector("#ask input");
  const list = document.getElementById("suggestions");
  let timer;
  let latest = 0;

  function close() {
    clearTimeout(timer);
    latest++;
    list.replaceChildren();
  }

  async function suggest() {
    const mine = ++latest;
    const address = `${document.documentElement.dataset.game}/suggest?${new URLSearchParams({ q: line.value })}`;
    const html = await piece(address);
    if (mine === latest) list.innerHTML = html;
  }

  line.addEventListener("input", () => {
    clearTimeout(timer);
    if (line.value.trim()) timer = setTimeout(suggest, PAUSE_MILLISECONDS);
    else close();
  });
  line.form.addEventListener("submit", close);
  footer.addEventListener("keydown", (event) => {
    const stops = [...list.querySelectorAll("a, button"), line];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") close();
    if (step && stops.length > 1 && stops.includes(event.target)) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    }
  });
  // The line keeps the focus until the tap is over, or the keyboard would go and move what is being tapped.
  footer.addEventListener("mousedown", (event) => event.target.closest("#suggestions, #ask button") && event.preventDefault());
  document.addEventListener("click", (event) => {
    const chosen = event.target.closest("#suggestions :is(a, button)");
    if (chosen) line.value = chosen.dataset.fill ?? "";
    if (chosen) line[line.value ? "focus" : "blur"]();
    if (event.target !== line) close();
  });

  // Safari lays its keyboard over the page instead of making the page shorter.
  const lift = () => {
    const covered = innerHeight - visualViewport.height - visualViewport.offsetTop;
    footer.style.bottom = document.activeElement === line && covered > 0 ? `${covered}px` : "";
  };
  for (const event of ["resize", "scroll"]) visualViewport.addEventListener(event, lift);
}
