
// The turn checklist, and printing.

const boxes = [...document.querySelectorAll("#steps input")];

function withStorage(use) {
  try {
    use(localStorage, document.body.dataset.key);
  } catch {
    // Some viewers give a file no storage. The ticks then last until the page is closed.
  }
}

/** Dims the steps that this turn or a choice rules out, and remembers the turn and the ticks. */
function updateChecklist() {
  const turn = byId("turn").value;
  const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
  for (const step of byId("steps").querySelectorAll("li")) {
    const idle = step.dataset.idle.split(" ").includes(turn) || step.dataset.unless.split(" ").some((id) => ticked.includes(id));
    step.classList.toggle("idle", Boolean(turn) && idle);
  }
  byId("date").textContent = byId("sequence").dataset.dates.split(" ")[turn - 1] ?? "";
  withStorage((storage, key) => storage.setItem(key, JSON.stringify({ turn, ticked })));
}

function clearTicks() {
  for (const box of boxes) box.checked = false;
  updateChecklist();
}

function fitChecklistToOnePage() {
  const [WIDTH, HEIGHT] = [500, 600]; // in points, within the margins of both A4 and Letter
  const lengths = boxes.map((box) => box.closest("div").textContent.trim().length);
  const fits = (columns, size) => {
    const perLine = WIDTH / columns / (size * 0.56) - 9;
    return sum(lengths.map((length) => (Math.ceil(length / perLine) * 1.25 + 0.45) * size)) <= HEIGHT * columns;
  };
  const layouts = [[1, 12], [1, 10], [2, 10], [2, 9], [2, 8], [3, 7], [3, 6], [4, 5]];
  const [columns, size] = layouts.find((layout) => fits(...layout)) ?? layouts.at(-1);
  byId("steps").style.setProperty("--columns", columns);
  byId("steps").style.setProperty("--size", `${size}pt`);
}

if (boxes.length) {
  withStorage((storage, key) => {
    const { turn, ticked } = JSON.parse(storage.getItem(key));
    for (const box of boxes) box.checked = ticked.includes(box.value);
    byId("turn").value = turn;
  });
  byId("sequence").addEventListener("input", updateChecklist);
  byId("clear").addEventListener("click", clearTicks);
  byId("next").addEventListener("click", () => {
    byId("turn").stepUp();
    clearTicks();
    byId("sequence").scrollIntoView();
  });
  byId("aid").addEventListener("click", () => {
    document.body.classList.add("aid");
    print();
  });
  updateChecklist();
  fitChecklistToOnePage();
}

// On paper nothing can be unfolded, so every amendment is printed open.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
  document.body.classList.remove("aid");
});
