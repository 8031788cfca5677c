"""The two tasks of the assignment on real handwriting, and GDA on the UCI letters."""

import lettersgda as lg
from benchmarks.common import data_folder, print_table


def main() -> None:
    data = data_folder(__doc__)
    train, validation = (lg.load(data / "handwriting" / f"{name}.jsonl") for name in ("train", "validation"))
    rows = []
    for task in (lg.tasks.ABC, lg.tasks.OWN):
        for name, letters in (("train.jsonl", train), ("starter letters", lg.starter())):
            rows.append(
                (task.name, name, lg.evaluation.evaluate(lg.Recognizer(task).fit(letters), validation))
            )
    table = lg.load_table(data / "tables" / "uci-letter.csv")
    model = lg.GDA().fit(table.values[:16_000], table.labels[:16_000])
    errors = (model.predict(table.values[16_000:]) != table.labels[16_000:]).sum()
    rows.append(("UCI letters", "first 16,000 rows", f"{errors} errors in the last 4,000"))
    print_table(("Task", "Trained on", "Result"), rows)


if __name__ == "__main__":
    main()
