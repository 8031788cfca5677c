"""Tell the kernel when the student comes back to the lab, so that it can look for changed files."""

from collections.abc import Callable

import anywidget


class Attention(anywidget.AnyWidget):
    """Calls `action` when the lab is first shown, when it comes into view, and when the pointer enters it."""

    _esm = """
    function render({ model, el }) {
      const tell = () => model.send({});
      const entered = ({ target }) => target.matches?.(".lg-lab") && target.contains(el) && tell();
      const sight = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && tell());
      sight.observe(el);
      tell();
      document.addEventListener("pointerenter", entered, true);
      return () => (sight.disconnect(), document.removeEventListener("pointerenter", entered, true));
    }
    export default { render };
    """

    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__(layout={"margin": "0"})
        self.on_msg(lambda *message: action())
