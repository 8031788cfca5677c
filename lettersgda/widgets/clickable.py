"""HTML whose parts can be clicked: one widget for any number of letters or cells."""

from collections.abc import Callable

import anywidget
import traitlets


class Clickable(anywidget.AnyWidget):
    """Shows `value`, and calls `action(key)` on a click of an element that has `data-key`."""

    _esm = """
    function render({ model, el }) {
      const show = () => { el.innerHTML = model.get("value"); };
      show();
      model.on("change:value", show);
      el.addEventListener("click", (event) => {
        const key = event.target.closest("[data-key]")?.dataset.key;
        if (key !== undefined) model.send({ key });
      });
    }
    export default { render };
    """
    value = traitlets.Unicode().tag(sync=True)

    def __init__(self, action: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _, content, buffers: action(content["key"]))
