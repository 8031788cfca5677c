"""Tell the kernel when the student comes back to the lab, or pauses, so that it can catch up with changes."""

from collections.abc import Callable

import anywidget
from traitlets import Bool


class Attention(anywidget.AnyWidget):
    """Calls `action` when the lab is first shown, when it comes into view, and when the pointer enters it.

    While `waiting`, it also does so once the pointer and the keys have rested for two seconds.
    """

    _esm = """
    function render({ model, el }) {
      const tell = () => model.send({});
      const entered = ({ target }) => target.matches?.(".lg-lab") && target.contains(el) && tell();
      const sight = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && tell());
      const listening = new AbortController(), options = { capture: true, signal: listening.signal };
      let pause;
      const stirred = () => (clearTimeout(pause), (pause = model.get("waiting") && setTimeout(tell, 2000)));
      sight.observe(el);
      tell();
      model.on("change:waiting", stirred);
      document.addEventListener("pointerenter", entered, options);
      for (const kind of ["pointermove", "pointerdown", "keydown"]) document.addEventListener(kind, stirred, options);
      return () => (sight.disconnect(), listening.abort(), clearTimeout(pause));
    }
    export default { render };
    """
    waiting = Bool(False).tag(sync=True)

    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__(layout={"margin": "0"})
        self.on_msg(lambda *message: action())
