// Paints a stroke under the pointer at once, and holds it until the kernel has drawn it on the canvas below.

function initialize({ model }) {
  // A button's own messages can overtake a stroke, so its click travels by the strokes' channel instead.
  const reroute = (event) => {
    const button = event.target.closest?.("button");
    const name = button && model.get("buttons").find((candidate) => button.classList.contains(candidate));
    if (!name) return;
    event.stopImmediatePropagation();
    const field = button.parentElement.querySelector(`.${name}-field input`);
    model.send(field ? { press: name, text: field.value } : { press: name });
  };
  document.addEventListener("click", reroute, true);
  return () => document.removeEventListener("click", reroute, true);
}

function render({ model, el }) {
  const [size, sharpness] = [model.get("size"), model.get("sharpness")];
  const canvas = Object.assign(document.createElement("canvas"), { className: "lg-wet-ink" });
  canvas.width = canvas.height = size * sharpness;
  canvas.style.width = canvas.style.height = `${size}px`;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "Drawing pad");
  el.append(canvas);

  const pen = canvas.getContext("2d");
  pen.scale(sharpness, sharpness);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", lineWidth: model.get("pen_width") });
  pen.strokeStyle = model.get("colour");

  const wet = new Map();
  let current = null;

  const paint = (points) => {
    pen.beginPath();
    pen.moveTo(points[0][0] + 0.01, points[0][1]); // a line of no length would not show as a dot
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  };

  const extend = (event) => {
    const box = canvas.getBoundingClientRect();
    const point = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(
      (share) => Math.round(Math.min(Math.max(share, 0), 1) * size * 10) / 10,
    );
    if (String(point) === String(current.points.at(-1))) return;
    current.points.push(point);
    paint(current.points.slice(-2));
  };

  const finish = (event) => {
    if (current?.pointer !== event.pointerId) return;
    // A tap that wobbles is a dot, and not a tiny letter to be magnified.
    const [[x0, y0]] = current.points;
    const isTap = current.points.every(([x, y]) => Math.hypot(x - x0, y - y0) < 3);
    model.send({ stroke: isTap ? [[x0, y0]] : current.points, id: current.id });
    current = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || current) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    current = { pointer: event.pointerId, id: Math.random().toString(36), points: [] };
    wet.set(current.id, current.points);
    extend(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (current?.pointer !== event.pointerId) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    (moves.length ? moves : [event]).forEach(extend);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) canvas.addEventListener(type, finish);

  // The canvas below paints a moment after its message arrives; waiting for it avoids a flicker.
  const dry = ({ dry: id }) =>
    setTimeout(() => {
      wet.delete(id);
      pen.clearRect(0, 0, size, size);
      wet.forEach(paint);
    }, 60);
  model.on("msg:custom", dry);
  return () => model.off("msg:custom", dry);
}

export default { initialize, render };
