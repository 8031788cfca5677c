// The collecting page. It runs after pen.js, and `plan` holds the letters, how many of each, the title and the ink's look.

const MOST_SHOWN = 28;
const KEY = `lettersgda ${JSON.stringify([plan.title, plan.letters])}`; // a site may hold several collections
const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
const total = plan.each * plan.letters.length;
const blank = () => ({ writer: "", drawn: [], asked: null, strokes: [], cleared: [] });

let state = blank();

function withStorage(use) {
  try {
    use(localStorage);
    page["storage-problem"].textContent = "";
  } catch {
    page["storage-problem"].textContent =
      "This browser does not let the page keep your letters. Download them before you close or reload it.";
  }
}

function restore() {
  withStorage((storage) => (state = { ...blank(), ...JSON.parse(storage.getItem(KEY)) }));
  page.name.value = state.writer;
  ask();
  show();
}

function change(changes) {
  Object.assign(state, changes);
  ask();
  withStorage((storage) => storage.setItem(KEY, JSON.stringify(state)));
  for (const id of ["drawing-problem", "name-problem", "saved"]) page[id].textContent = "";
  show();
}

// Letters come in rounds, each shuffled anew: ten As in a row would be ten copies of one A.
function ask() {
  const counts = plan.letters.map((letter) => state.drawn.filter(({ label }) => label === letter).length);
  const round = Math.min(...counts);
  const due = plan.letters.filter((_, place) => counts[place] === round && round < plan.each);
  if (!due.includes(state.asked)) state.asked = due[Math.floor(Math.random() * due.length)] ?? null;
}

function show() {
  const { writer, drawn, asked } = state;
  page.drawing.hidden = !writer || asked === null;
  page.record.hidden = page.erase.hidden = !writer;
  page.welcome.hidden = Boolean(writer);
  page.done.hidden = asked !== null;
  page.asked.textContent = asked;
  page.count.textContent = `${drawn.length} of ${total}`;
  Object.assign(page.bar, { max: total, value: drawn.length });
  page.back.disabled = page.download.disabled = !drawn.length;
  page.download.classList.toggle("main", asked === null);
  page.start.classList.toggle("main", !writer);
  page.start.textContent = writer ? "Correct" : "Start";
  page.drawn.replaceChildren(...drawn.slice(-MOST_SHOWN).reverse().map(tile));
  repaint();
}

function tile({ label, strokes }) {
  const figure = page.tile.content.cloneNode(true);
  const { size, colour, penWidth } = plan.look;
  const svg = figure.querySelector("svg");
  svg.setAttribute("viewBox", `0 0 ${size} ${size}`);
  Object.assign(svg.style, { stroke: colour, strokeWidth: 2 * penWidth });
  svg.firstChild.setAttribute("d", strokes.map((stroke) => `M${stroke.join(" ")}h0`).join(""));
  figure.querySelector("figcaption").textContent = label;
  return figure;
}

const repaint = takeInk(
  page.pad,
  plan.look,
  () => state.strokes,
  (stroke) => change({ strokes: [...state.strokes, stroke], cleared: [] }),
);

page.undo.onclick = () =>
  change({ strokes: state.strokes.length ? state.strokes.slice(0, -1) : state.cleared, cleared: [] });
page.clear.onclick = () => state.strokes.length && change({ strokes: [], cleared: state.strokes });

page.next.onclick = () => {
  const { asked: label, strokes } = state;
  const points = strokes.flat();
  if (points.every(([x, y]) => Math.hypot(x - points[0][0], y - points[0][1]) < plan.look.penWidth)) {
    page["drawing-problem"].textContent = `${points.length ? "That is only a dot. " : ""}Draw the letter ${label} first.`;
    return;
  }
  change({ drawn: [...state.drawn, { label, time: new Date().toISOString(), strokes }], strokes: [], cleared: [] });
};

page.back.onclick = () => {
  const { label, strokes } = state.drawn.at(-1);
  change({ drawn: state.drawn.slice(0, -1), asked: label, strokes: [], cleared: strokes });
};

page.start.onclick = () => {
  const writer = page.name.value.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim(); // the lab refuses control characters
  if (!writer) page["name-problem"].textContent = "Type your name first. It is stored with each letter that you draw.";
  else {
    change({ writer });
    page.name.blur(); // puts a phone's keyboard away
    scrollTo(0, 0);
  }
};
page.name.onkeydown = ({ key, isComposing }) => key === "Enter" && !isComposing && page.start.click();

page.download.onclick = () => {
  const { writer, drawn } = state;
  const lines = drawn.map(({ label, ...rest }) => `${JSON.stringify({ label, writer, ...rest })}\n`);
  // A phone would add the suffix of any type that it knows.
  const href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  const download = `${writer.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_") ?? "letters"}.jsonl`;
  Object.assign(document.createElement("a"), { href, download }).click();
  page.saved.textContent = `Look for ${download} among your downloads. It holds ${drawn.length} of ${total} letters.`;
};

page.erase.onclick = () => {
  if (!confirm(`Erase the letters of ${state.writer} from this browser? Download them first if you need them.`)) return;
  change(blank());
  page.name.value = "";
};

page.welcome.textContent = `You will be asked for ${total} letters, one at a time. Write them as you usually do.`;
ignoreDoubleClicks("button:not(#undo)");
addEventListener("storage", ({ key }) => key === KEY && restore()); // another tab of this page has drawn
restore();
