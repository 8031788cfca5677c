"""The collector as one HTML file, which works offline and sends nothing anywhere."""

import json
from html import escape
from pathlib import Path
from string import Template

from lettersgda.base.limits import MAX_LABEL_LENGTH
from lettersgda.widgets.pad import PEN_SCRIPT, ink_look


def page_html(letters: list[str], each: int, title: str) -> str:
    template, script = (
        Path(__file__).with_name(name).read_text("utf-8") for name in ("page.html", "page.js")
    )
    plan = json.dumps({"letters": letters, "each": each, "title": title, "look": ink_look()})
    return Template(template).substitute(
        title=escape(title),
        longest_name=MAX_LABEL_LENGTH,
        plan=plan.replace("<", r"\u003c"),  # a label must not close the script
        script=PEN_SCRIPT + script,
    )
