import pytest
from sklearn.utils.estimator_checks import check_estimator

import dyad

# docs/python.md gives the reasons.
CANNOT_APPLY = {"check_classifiers_regression_target"}


def failures(classifier):
    results = check_estimator(classifier, on_fail=None)
    assert len(results) > 40
    return [result for result in results if result["status"] == "failed" and result["check_name"] not in CANNOT_APPLY]


@pytest.mark.filterwarnings("ignore")
def test_an_svm_passes():
    assert [(failed["check_name"], failed["exception"]) for failed in failures(dyad.Classifier("ova", solver=2))] == []


@pytest.mark.filterwarnings("ignore")
def test_the_default_method_fails_only_by_refusing_what_are_no_counts():
    for failed in failures(dyad.Classifier()):
        assert "needs term counts" in f"{failed['exception']} {failed['exception'].__cause__}", failed["check_name"]
