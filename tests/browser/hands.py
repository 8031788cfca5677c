"""Simulated fingers, palms and pens, as real input to Chromium, and checks of what a hand can reach."""

_SMALL = """root => [...root.querySelectorAll("button, select, input, [role=tab]")]
    .filter((control) => control.checkVisibility())
    .map((control) => control.closest("label") ?? control)
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML.slice(0, 150))"""
_CUT = """root => [
    root, ...root.querySelectorAll(".widget-box, .widget-tab-contents, button, select, input, img, canvas")]
    .filter((part) => part.checkVisibility())
    .filter((part) => part.getBoundingClientRect().right > Math.min(root.getBoundingClientRect().right, innerWidth) + 1
        || (part.matches("div") && part.scrollWidth > part.clientWidth + 1))
    .map((part) => part.outerHTML.slice(0, 150))"""


def small_targets(root):
    return root.evaluate(_SMALL)


def cut_parts(root):
    """What sticks out at the side, or must be scrolled sideways."""
    return root.evaluate(_CUT)


class Hands:
    """Places are on a pad of side 1."""

    def __init__(self, notebook):
        self.notebook, self._touches = notebook, {}
        self._input = notebook.page.context.new_cdp_session(notebook.page)

    def touch(self, number, *places, radius=10):
        """Put a touch down at the first place, unless it is down already, and move it through the others."""
        for x, y in self.notebook.on_pad([places])[0]:
            kind = "touchMove" if number in self._touches else "touchStart"
            self._touches[number] = {"id": number, "x": x, "y": y, "radiusX": radius, "radiusY": radius}
            self._send(kind, self._touches.values())

    def lift(self, number):
        self._send("touchEnd", [self._touches.pop(number)])

    def cancel(self):
        self._touches.clear()
        self._send("touchCancel", [])

    def finger(self, strokes):
        for stroke in strokes:
            self.touch(9, *stroke)
            self.lift(9)

    def pen(self, strokes):
        for first, *rest in self.notebook.on_pad(strokes):
            steps = [("mousePressed", first), *(("mouseMoved", place) for place in rest)]
            for kind, (x, y) in [*steps, ("mouseReleased", steps[-1][1])]:
                held = {"button": "left", "buttons": int(kind != "mouseReleased"), "clickCount": 1}
                self._input.send(
                    "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "pointerType": "pen", **held}
                )

    def _send(self, kind, touches):
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(touches)})
