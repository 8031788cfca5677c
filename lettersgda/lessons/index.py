"""What the student has passed, lesson by lesson."""

import ipywidgets as widgets

from lettersgda.lessons.exercises.catalogue import lessons
from lettersgda.lessons.exercises.progress import question_path, solution_path
from lettersgda.widgets.controls import button
from lettersgda.widgets.markup import table_html
from lettersgda.widgets.panel import Message, Panel


class Progress(Panel):
    def __init__(self) -> None:
        self.table, message = widgets.HTML().add_class("lg-passed-list"), Message()
        super().__init__(
            [self.table, widgets.HBox([button("Refresh", message.guarded(self.refresh))]), message]
        )
        self.refresh()

    def refresh(self) -> None:
        rows, done, total = [], 0, 0
        for lesson in lessons():
            solved = {exercise.name: solution_path(exercise.name).exists() for exercise in lesson.exercises}
            answered = [question_path(make).exists() for make in lesson.questions]
            if marks := [*solved.values(), *answered]:
                done, total = done + sum(marks), total + len(marks)
                listed = ", ".join(f"{'✓' if passed else '○'}\u00a0{name}" for name, passed in solved.items())
                count = (
                    f"{'✓' if all(answered) else '○'} {sum(answered)} of {len(answered)}" if answered else ""
                )
                rows.append((lesson.notebook.stem, listed, count))
        table = table_html(("Lesson", "Exercises", "Questions"), rows)
        self.table.value = f"<p>You have passed <b>{done}</b> of {total} exercises and questions.</p>{table}"
