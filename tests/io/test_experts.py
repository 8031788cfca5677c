import pytest

from lettersgda.io.experts import TABLE_NAME, current_experts, example_experts, load_experts, save_experts
from lettersgda.models.experts import ExpertTable

TABLE = ExpertTable(
    {"one": 1.5, "two": 2}, {("Ł", "x"): {"one": [0.25, 0.5, 0.625, 0.75]}, ("Ł", "prior"): {"two": [0.5]}}
)
HEAD = "class,feature,one,two\n,weight,1,2\n"


def test_round_trip_keeps_text_as_text(tmp_path):
    table = ExpertTable(
        {"=1+1": 0.1, 'a;"b"': 1e-9}, {("@Ж", "-x"): {"=1+1": [-1 / 3, 2e30]}, ("B", "-x"): {}}
    )
    save_experts(table, path := tmp_path / "table.csv")
    assert load_experts(path) == table
    assert "'=1+1" in path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "class,feature,one,two\n,weight,1.5,2\nŁ,x,0.25 0.5 0.625 0.75\nŁ,prior,,0.5",
        "\ufeffclass;feature;one;two\r\n;weight;1,5;2\r\nŁ;x;0,25 0,5 0,625 0,75;\r\n;;;\r\nŁ;prior;;0,5\r\n",
        "Opinions, spring\nClass\tFeature\tone\ttwo\nŁ\tx\t0.25, 0.5, 0.625; 0.75\nŁ\tprior\t\t.5\n\tweight\t1.5\t2",
    ],
)
def test_reads_what_spreadsheets_save(text, tmp_path):
    (path := tmp_path / "table.csv").write_bytes(text.encode())
    assert load_experts(path) == TABLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header"),
        ("class,feature,one,one\n,weight,1,2", "line 1.*name of its own"),
        ("class,feature,one\nA,x,1", "row of weights"),
        ("class,feature,one,two\n,weight,1,", "line 2: column 4 needs its expert"),
        (HEAD + "A,x,high", "line 3: column 3 holds 'high'"),
        (HEAD + "A,x,1,2,3", "line 3.*more cells"),
        (HEAD + "A,x,1\nA,x,2", "line 4.*repeats line 3"),
        (HEAD + ",x,1", "line 3.*needs a class"),
        (HEAD + "A,prior,35", "table.csv: one on A.*between 0 and 1"),
    ],
)
def test_a_fault_is_named(text, cause, tmp_path):
    (path := tmp_path / "table.csv").write_text(text)
    with pytest.raises(ValueError, match=cause):
        load_experts(path)


def test_the_saved_table_takes_the_examples_place(folder, tmp_path):
    assert current_experts() == example_experts()
    folder.mkdir()
    save_experts(TABLE, folder / TABLE_NAME)
    assert current_experts() == TABLE
    assert current_experts(tmp_path) == example_experts()
