import numpy as np
import pytest

import lettersgda as lg
from lettersgda.classroom.handout import hand_out
from tests.browser import driver
from tests.browser.test_lab import DRY, INK_ON
from tests.integration import engines


@pytest.fixture
def downloads(tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    return folder


@pytest.fixture(params=["firefox", "webkit"])
def browser(request, downloads, tmp_path):
    with getattr(engines, request.param)(downloads) as browser:
        yield browser
        browser.save_screenshot(tmp_path / "last.png")


@pytest.fixture(params=["jupyterlab", "notebook"])
def address(request, tmp_path):
    with driver.jupyterlab(tmp_path, program=request.param) as server:
        hand_out(server.root)
        route = "lab/tree" if request.param == "jupyterlab" else "notebooks"
        yield f"{server.url}/{route}/lab_only.ipynb?token={server.token}"


def test_draw_classify_teach_upload_and_download(address, browser, tmp_path, downloads):
    page = engines.Page(browser, address)
    page.run_all()
    page.find(".lg-notices")
    page.draw("C")
    page.find(".lg-decision", "C")
    page.until(lambda: page.run(f"return ({INK_ON})(arguments[0])", DRY), "no ink")
    assert page.run("return arguments[0].naturalWidth", page.find(".lg-lab img")) > 0
    browser.save_screenshot(tmp_path / "drawn.png")
    page.click("This is a C")
    page.find(".lg-notices", "1 taught")
    [taught] = lg.Workspace(tmp_path / "root").letters
    [stroke], [drawn] = taught.drawing.strokes, np.array(driver.LETTERS["C"])
    assert taught.label == "C"
    assert (stroke - stroke[0]) / np.ptp(stroke[:, 1]) == pytest.approx((drawn - drawn[0]) / 0.7, abs=0.02)

    simulated = lg.starter().select("ABC")[:9]
    lg.TrainingSet.from_drawings(simulated.drawings, simulated.labels).save(sent := tmp_path / "ann.jsonl")
    sent.write_bytes(sent.read_bytes() + (b" " * 1_000_000 + b"\n") * 3)  # so that it travels in pieces
    page.click("Files", ".lg-lab [role=tab]")
    page.upload(sent)
    page.click("They are mine")
    page.find(".lg-message", "Added 9 drawings")
    back = lg.load(page.download("Download letters", downloads / "letters.jsonl"))
    assert list(back.drawings) == [taught.drawing, *simulated.drawings]
    assert page.run("return errors") == []
