"""Write the small example files in data/examples. Every letter in them is simulated, and so are the photos."""

import io
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.simulated_paper import page
from lettersgda.features import BANDS
from lettersgda.ink.simulator import simulate
from lettersgda.io.tables.table import Table

FOLDER = Path(__file__).parent / "examples"


def write_lines(name: str, lines: list[str], encoding: str = "utf-8") -> None:
    (FOLDER / name).write_bytes("".join(f"{line}\n" for line in lines).encode(encoding))


def grey(shades: np.ndarray) -> Image.Image:
    return Image.fromarray(shades.clip(0, 255).round().astype(np.uint8))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    letters = simulate("ABC", per_letter=10, seed=1)
    table = Table.measure(BANDS, letters)
    rows = [
        (label, [f"{value:.4f}" for value in row])
        for label, row in zip(table.labels, table.values, strict=True)
    ]

    write_lines("features.csv", ["label,left_height,middle_width", *(",".join([k, *row]) for k, row in rows)])
    polish = [";".join([*row, str("ABC".index(k) + 1)]).replace(".", ",") for k, row in rows]
    write_lines(
        "features_cp1250.csv", ["Litery symulowane", "", "wysokość;szerokość;klasa", *polish], "cp1250"
    )
    write_lines(
        "features_1_of_k.txt", [" ".join(row + [str(int(k == other)) for other in "ABC"]) for k, row in rows]
    )

    few = letters[:6]
    pixels = (np.asarray(grey(255 * drawing.rasterize(28, 2.5))).T for drawing in few.drawings)
    write_lines(
        "pixels_like_emnist.csv",
        [",".join(map(str, ["ABC".index(k) + 1, *p.flat])) for k, p in zip(few.labels, pixels, strict=True)],
    )
    with zipfile.ZipFile(FOLDER / "pictures.zip", "w") as archive:
        for number, example in enumerate(few):
            grey(255 - 255 * example.drawing.image).save(png := io.BytesIO(), "PNG")
            archive.writestr(zipfile.ZipInfo(f"{example.label}/{number}.png"), png.getvalue())

    pencil = np.pad(letters.select("C").drawings[0].rasterize(160, 3), ((40, 40), (80, 80)))
    light, grain = np.linspace(1, 0.55, 320), np.random.default_rng(0).normal(0, 2, pencil.shape)
    grey((190 - 80 * pencil) * light + grain).save(FOLDER / "photo.jpg", quality=80)
    sheet = page(
        simulate("ABC", 20, seed=1, per_writer=20), 3, "squared", pixels=800, size=110 + 110j, labels="ABC"
    )
    (FOLDER / "sheet_ABC.jpg").write_bytes(sheet.file)


if __name__ == "__main__":
    main()
