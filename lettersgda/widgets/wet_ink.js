// Holds each stroke until the kernel has drawn it on the canvas below, and says so when the kernel does not answer.
// It runs after pen.js.

const PATIENCE_MS = 4000;

export default () => {
  const unanswered = new Map(); // strokes and presses by id, oldest first, each with when it was sent
  const views = new Set(); // a function for each, which repaints it
  let kernel, stopped;

  // A kernel may hand two messages to two threads, so each message repeats, in order, all that is unanswered.
  const send = (model, event) => {
    const id = Math.random().toString(36);
    unanswered.set(id, { ...event, id, sent: performance.now() });
    if (!isGone()) model.send({ events: [...unanswered.values()] });
  };

  const isGone = () => stopped || kernel?.isDisposed;

  const trouble = () => {
    const cure = document.body.dataset.voila ? "Reload the page." : "Run this cell again.";
    if (isGone()) return `The kernel has stopped, so nothing drawn here is saved. ${cure}`;
    if (kernel && kernel.connectionStatus !== "connected")
      return "The server does not answer, so nothing drawn here is saved. Check that it still runs.";
    const [oldest] = unanswered.values();
    const late = oldest && performance.now() - oldest.sent > PATIENCE_MS;
    return late ? "Waiting for the kernel, which may be busy. Nothing is saved until it answers." : "";
  };

  function initialize({ model }) {
    const ending = new AbortController();
    const listen = (type, listener) =>
      document.addEventListener(type, listener, { capture: true, signal: ending.signal });
    ignoreDoubleClicks(".lg-once .jupyter-button:not(.lg-repeats)", ending.signal);

    // A control may be the last thing on the screen, so the error that it causes scrolls into view. Ink never scrolls.
    let used = null;
    listen("pointerdown", () => (used = null));
    for (const type of ["click", "change"])
      listen(type, ({ target }) => (used = target.closest?.("button, input, select")?.closest(".lg-once")));
    listen("animationstart", ({ animationName, target }) => {
      if (animationName === "lg-refusal" && used?.contains(target)) target.scrollIntoView({ block: "nearest" });
    });

    // A button's own messages can overtake a stroke or typed text, so its click travels by the strokes' channel.
    listen("click", (event) => {
      const button = event.target.closest?.("button");
      const name = button && model.get("buttons").find((candidate) => button.classList.contains(candidate));
      if (!name) return;
      event.stopImmediatePropagation();
      send(model, { press: name, text: nearest(button, `.${name}-field input`)?.value });
    });
    listen("keydown", ({ key, target, isComposing, repeat }) => {
      if (key !== "Enter" || isComposing || repeat) return;
      const names = model.get("buttons").filter((name) => target.matches(`.${name}-field input`));
      names.map((name) => nearest(target, `.${name}`)).find(Boolean)?.click();
    });

    // The canvas below paints a moment after its message arrives; waiting for it avoids a flicker.
    model.on("msg:custom", ({ dry }) =>
      setTimeout(() => {
        unanswered.delete(dry);
        views.forEach((repaint) => repaint());
      }, 60),
    );

    kernel = model.widget_manager.kernel; // JupyterLab and Voilà have one; elsewhere only silence tells
    const watch = (_, status) => (stopped ||= /restarting|dead/.test(status));
    kernel?.statusChanged.connect(watch);
    return () => (ending.abort(), kernel?.statusChanged.disconnect(watch));
  }

  function render({ model, el }) {
    const canvas = Object.assign(document.createElement("canvas"), { className: "lg-wet-ink" });
    const notice = Object.assign(document.createElement("div"), { className: "lg-trouble", role: "alert" });
    el.append(canvas, notice);
    const held = () => [...unanswered.values()].map(({ stroke }) => stroke).filter(Boolean);
    const repaint = takeInk(canvas, model.get("look"), held, (stroke) => send(model, { stroke }));
    const timer = setInterval(() => notice.textContent === trouble() || (notice.textContent = trouble()), 500);
    views.add(repaint);
    return () => (views.delete(repaint), clearInterval(timer));
  }

  return { initialize, render };
};

// The match that shares the closest ancestor with `element`: one widget may be shown twice on a page.
function nearest(element, selector) {
  return element && (element.querySelector(selector) ?? nearest(element.parentElement, selector));
}
