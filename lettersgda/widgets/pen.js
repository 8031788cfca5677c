// Turns a mouse, a finger or a pen into strokes. The notebook's pad and the collecting page share this file.

const WOBBLE = 3; // a tap that moves less is a dot, and not a tiny letter to be magnified
const PALM_WIDTH = 80; // CSS pixels; no fingertip is so broad
const PEN_NEAR_MS = 1000; // for so long after a pen was seen, a touch is the hand that holds it
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 20;

// Shows `held()` and the stroke in progress on `canvas`, and gives each finished stroke to `keep`.
// Strokes lie in a square of side `size`, however large the canvas is shown. Returns a function that repaints.
function takeInk(canvas, { size, sharpness, penWidth, colour }, held, keep) {
  canvas.width = canvas.height = size * sharpness;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "Drawing pad");
  canvas.style.cssText = `cursor: crosshair; touch-action: none; user-select: none; -webkit-user-select: none;
    -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent`;
  // On an iPad, Scribble swallows quick strokes and a long press selects text, whatever touch-action says.
  for (const type of ["touchstart", "touchmove", "selectstart", "contextmenu"])
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });

  const brush = canvas.getContext("2d");
  brush.scale(sharpness, sharpness);
  Object.assign(brush, { lineCap: "round", lineJoin: "round", lineWidth: penWidth, strokeStyle: colour });

  // All that is down on the pad, by pointer. A pen or a mouse wins at once, and of several touches the first to travel.
  const contacts = new Map();
  let penSeen = -Infinity;

  const paint = (points) => {
    brush.beginPath();
    brush.moveTo(points[0][0] + 0.01, points[0][1]); // a line of no length would not show as a dot
    for (const [x, y] of points) brush.lineTo(x, y);
    brush.stroke();
  };

  const repaint = () => {
    brush.clearRect(0, 0, size, size);
    held().forEach(paint);
    contacts.forEach(({ points }) => paint(points));
  };

  const win = (winner) => {
    winner.won = true;
    if (contacts.size === 1) return;
    contacts.forEach((contact, pointer) => contact === winner || contacts.delete(pointer));
    repaint();
  };

  const extend = (contact, event) => {
    const box = canvas.getBoundingClientRect();
    const point = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(
      (share) => Math.round(Math.min(Math.max(share, 0), 1) * size * 10) / 10,
    );
    contact.breadth = Math.max(contact.breadth, event.width, event.height);
    if (String(point) === String(contact.points.at(-1))) return;
    contact.points.push(point);
    paint(contact.points.slice(-2));
    contact.reach = Math.max(contact.reach, Math.hypot(...point.map((at, axis) => at - contact.points[0][axis])));
    if (!contact.touch || contact.reach > Math.max(WOBBLE, contact.breadth / 2)) win(contact);
  };

  const penIsNear = (event) => event.timeStamp - penSeen < PEN_NEAR_MS;
  for (const type of ["pointerdown", "pointermove", "pointerup"])
    canvas.addEventListener(type, (event) => event.pointerType === "pen" && (penSeen = event.timeStamp));

  canvas.addEventListener("pointerdown", (event) => {
    const touch = event.pointerType === "touch";
    const taken = [...contacts.values()].some((other) => other.won && (touch || !other.touch));
    if (event.button !== 0 || taken || (touch && penIsNear(event))) return;
    event.preventDefault();
    contacts.set(event.pointerId, { touch, points: [], reach: 0, breadth: 0 });
    contacts.forEach((contact) => (contact.crowded = contacts.size > 1));
    extend(contacts.get(event.pointerId), event);
    canvas.setPointerCapture(event.pointerId);
  });

  canvas.addEventListener("pointermove", (event) => {
    const contact = contacts.get(event.pointerId);
    if (!contact) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length ? moves : [event]) extend(contact, move);
  });

  const finish = (event) => {
    const contact = contacts.get(event.pointerId);
    if (!contacts.delete(event.pointerId)) return;
    const rested = !contact.won && (contact.crowded || contact.breadth >= PALM_WIDTH);
    if (event.type === "pointercancel" || rested || (contact.touch && penIsNear(event))) repaint();
    else keep(contact.reach < WOBBLE ? contact.points.slice(0, 1) : contact.points);
  };
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) canvas.addEventListener(type, finish);

  return repaint;
}

// Swallows the second half of a double click or double tap on what matches `selector`, until `signal` aborts.
function ignoreDoubleClicks(selector, signal) {
  let last = null;
  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true, signal });
  listen("input", () => (last = null));
  listen("pointerdown", ({ x, y }) => last && Math.hypot(x - last.x, y - last.y) > DOUBLE_CLICK_PIXELS && (last = null));
  listen("click", (event) => {
    const button = event.target.closest?.(selector);
    if (!button) return;
    // Safari does not count taps in `detail`. The first half may have brought another button under the finger.
    const { detail, timeStamp, x, y } = event;
    const again = last && timeStamp - last.timeStamp < DOUBLE_CLICK_MS && (detail > 0 || last.button === button);
    if (detail < 2 && !again) {
      last = { button, timeStamp, x, y };
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
