"""A progress bar that stays out of sight while work is quick."""

import time

import ipywidgets as widgets

_UPDATE_SECONDS = 0.12


class ProgressBar(widgets.FloatProgress):
    """Call it with the share of the work that is done. It hides again at 1.

    The style sheet delays its appearance, so it also shows during one long step that reports nothing.
    """

    def __init__(self, description: str = "Working") -> None:
        super().__init__(0, min=0, max=1, description=description, style={"description_width": "initial"})
        self.add_class("lg-progress").layout.display = "none"
        self._next_update: float | None = None

    def __call__(self, share: float) -> None:
        now = time.monotonic()
        if share >= 1:
            self._next_update, self.layout.display = None, "none"
        elif self._next_update is None or now >= self._next_update:
            self._next_update, self.value, self.layout.display = now + _UPDATE_SECONDS, share, "flex"
