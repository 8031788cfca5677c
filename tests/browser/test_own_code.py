"""The lessons in which a student's own code ends up in the lab."""

from playwright.sync_api import expect


def test_a_task_with_a_drawn_letter_reaches_the_lab_and_outlives_the_kernel(open_notebook):
    notebook = open_notebook("07_design_your_features.ipynb")
    page = notebook.page
    notebook.run_again("LETTERS =", '"KLS"', '"ŁOV"')
    chooser = page.locator(".jp-OutputArea", has_text="The simulator lacks Ł")
    for count in range(1, 4):
        notebook.draw([[(0.3, 0.1), (0.3, 0.8), (0.6 + count / 10, 0.8)], [(0.15, 0.6), (0.5, 0.4)]], chooser)
        notebook.click("Add as Ł", chooser)
        expect(chooser).to_contain_text(f"{count} × Ł")
    notebook.run_again("FEATURES =", "toolbox.aspect(drawing)", 'toolbox.depth(drawing, "top", 0.3, 0.7)')
    expect(page.locator(".lg-workbench").last).to_contain_text("3 real and 320 simulated letters")
    notebook.run_again("TaskSaver(my_task", "My letters", "Ł and friends")
    saver = page.locator(".jp-OutputArea", has_text="Save the task")
    assert list(notebook.folder.glob("task_*.py")) == []
    notebook.click("Save the task", saver)
    expect(saver).to_contain_text("Saved as task_ł_and_friends.py")
    page.locator(".lg-lab").scroll_into_view_if_needed()
    expect(page.locator(".lg-lab .lg-tasks")).to_contain_text("Ł and friends")

    notebook.restart()
    notebook.run_again("lg.Lab()", "lg.Lab()", "import lettersgda as lg\nlg.Lab()")
    lab = page.locator(".lg-lab")
    lab.get_by_text("Ł and friends").click()
    expect(lab.get_by_role("button", name="This is a Ł")).to_be_visible()
    notebook.draw("V", lab)
    expect(lab.locator(".lg-decision")).to_have_text("V")


def test_a_mistake_is_named_and_a_passed_function_drives_this_lesson_and_a_later_one(open_notebook):
    notebook = open_notebook("02_features.ipynb")
    page = notebook.page
    expect(page.locator(".lg-whose-code")).to_contain_text("ready-made band_features")
    verdict = notebook.solve("band_features", "j, i =", "i, j =")
    expect(verdict).to_contain_text("rows and columns exchanged")
    expect(verdict.get_by_text("Hint 2")).to_be_hidden()
    verdict.get_by_text("Hint 1").click()
    expect(verdict.get_by_text("Hint 2")).to_be_visible()
    expect(notebook.solve("band_features")).to_contain_text("passes")
    expect(page.locator(".lg-whose-code")).to_contain_text("your band_features")

    later = open_notebook("05_decisions.ipynb", folder=notebook.folder)
    expect(later.solve("posterior")).to_contain_text("passes")
    for words in "your band_features", "ready-made estimate", "your posterior":
        expect(later.page.locator(".lg-whose-code", has_text=words).last).to_be_visible()
    later.draw("C", lab := later.page.locator(".lg-lab"))
    expect(lab.locator(".lg-decision")).to_have_text("C")
    index = open_notebook("00_index.ipynb", folder=notebook.folder)
    expect(index.page.locator(".lg-passed-list")).to_contain_text("You have passed 2 of")


def test_the_students_wiring_runs_the_small_lab(open_notebook):
    notebook = open_notebook("01_draw_and_classify.ipynb")
    expect(notebook.solve("wire", "lab.teach.on_click(teach)", "")).to_contain_text("Teach changes nothing")
    expect(notebook.solve("wire")).to_contain_text("passes")
    expect(notebook.page.locator(".lg-whose-code").last).to_contain_text("your wire")
    notebook.draw("C", lab := notebook.page.locator(".lg-small-lab"))
    expect(lab.locator(".lg-small-answer")).to_have_text("C")
    notebook.click("Teach", lab)
    expect(lab).to_contain_text("1 real and 60 simulated")
    notebook.click("Clear", lab)
    lab.get_by_text("M, V, Z").click()
    expect(lab.locator("select")).to_have_value("M")
    notebook.draw("Z", lab)
    expect(lab.locator(".lg-small-answer")).to_have_text("Z")
