// Joins the parts: what a tap or a form does, and keeping up with the table.
import { listenToAsking } from "./asking.js";
import { dismissNews, say } from "./messages.js";
import { go, refresh, startNavigation, stepJustChanged } from "./navigation.js";
import { piece, request, watch } from "./server.js";

/** Asks the server for a change, and does what its outcome says. Gives whether it was made. */
async function change(source, address, body, leaves = false) {
  if (source.ariaBusy === "true") return false;
  source.ariaBusy = "true";
  try {
    const response = await request(address, { method: "POST", body });
    const outcome = response.ok ? await response.json() : { say: await response.text() };
    say(outcome.say);
    await (outcome.go ? go(outcome.go, leaves) : refresh({ own: true }));
    return response.ok;
  } catch {
    say("Umpire did not answer. If this was a move, see whether it was made before you tap again.");
    return false;
  } finally {
    source.ariaBusy = null;
  }
}

/** The clipboard's newer interface is only for pages served over HTTPS. */
function copy(words) {
  const field = Object.assign(document.createElement("textarea"), { value: words, readOnly: true, className: "unseen" });
  document.querySelector("footer").append(field);
  field.select();
  say(document.execCommand("copy") ? "Copied." : "This browser would not copy it.");
  field.remove();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href], button, .picture");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.parentNode?.dataset.news) dismissNews(target.parentNode.dataset.news);
  if (target.matches("a")) {
    event.preventDefault();
    go(target.href);
  } else if (target.matches(".picture")) {
    target.classList.toggle("zoomed");
  } else if (target.dataset.copy) {
    copy(target.dataset.copy);
  } else if (target.dataset.post?.includes("/do/") && stepJustChanged()) {
    say("Someone has just moved the game on, so nothing was done.");
  } else if (target.dataset.post) {
    change(target, target.dataset.post);
  }
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const once = [...form.querySelectorAll("[data-once]")].map((field) => [field, field.value]);
  const body = new URLSearchParams(new FormData(form));
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur(); // puts the keyboard away
  if (await change(form, form.getAttribute("action"), body, "leaves" in form.dataset)) {
    for (const [field, sent] of once) if (field.value === sent) field.value = "";
    if (!form.closest("main")) return;
    const cell = document.querySelector("main .scroll td.lit");
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" }); // a wide chart may have it off the side
    document.querySelector("main .deciding")?.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("input", async ({ target: { form } }) => {
  if (!form?.dataset.preview) return;
  const fields = () => String(new URLSearchParams(new FormData(form)));
  const asked = fields();
  const html = await piece(`${form.dataset.preview}?${asked}`);
  if (asked === fields()) form.querySelector(".preview").innerHTML = html;
});

startNavigation();
listenToAsking();
watch(refresh);
