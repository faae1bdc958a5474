import pickle

import pytest

import dyad

CLASSES = [
    dyad.ClassInfo(1, "Hot drinks"),
    dyad.ClassInfo(11, "Green tea", "Steamed leaves", 1.0, ["sencha"]),
    dyad.ClassInfo(12, "Black tea", parent=1),
    dyad.ClassInfo(2, "Sorbet", parent=float("nan")),
]


def test_a_taxonomy_alone_makes_a_model_that_keeps_the_codes_types():
    model = pickle.loads(pickle.dumps(dyad.Classifier().fit([], [], taxonomy=dyad.Taxonomy(CLASSES))))
    assert model.predict(["sencha", "steamed", "sorbets"]).tolist() == [11, 11, 2]
    assert model.classes_.tolist() == [2, 11, 12]
    assert model.name_of(12) == "Black tea"
    with pytest.warns(UserWarning, match="no coded rows"):
        answer = model.answer(["tea"], min_probability=0.7, back_off=True)[0]
    assert (answer.status, answer.label, answer.name) == ("coarse", "1", "Hot drinks")


def test_partial_fit_adds_rows_and_takes_a_new_taxonomy():
    model = dyad.Classifier().partial_fit(["oolong"], [12], taxonomy=dyad.Taxonomy(CLASSES))
    with pytest.warns(UserWarning, match="lacks the code '13'"):
        model.partial_fit(["matcha", "cocoa"], [11, 13])
    model.partial_fit([], [], taxonomy=dyad.Taxonomy([*CLASSES, dyad.ClassInfo(3, "Mousse")], any_level=True))
    assert model.predict(["oolong", "matcha", "mousse", "hot drinks"]).tolist() == [12, 11, 3, 1]


def test_a_file_is_read_as_the_program_reads_it(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text("SOC;Title\n01;Drinks\n011;Tea\n")
    taxonomy = dyad.Taxonomy.read(path, code_column="SOC", parents_from_prefixes=True)
    assert [(each.code, each.name, each.parent) for each in taxonomy.classes] == [
        ("01", "Drinks", ""),
        ("011", "Tea", "01"),
    ]
    with pytest.raises(ValueError, match="line 1: cannot tell which column holds the code"):
        dyad.Taxonomy.read(path)
