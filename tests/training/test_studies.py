import numpy as np

from smellwise.personal.model import PRIOR
from smellwise.training.data.samples import load_samples
from smellwise.training.studies import mlcq_study, peers, personal_study, reviewers


def test_the_model_study_ranks_a_learner_beside_the_rules(small_mlcq, tmp_path, capsys):
    samples = load_samples(*small_mlcq)
    rules = {kind: peers.lanza_marinescu(data) for kind, data in samples.items()}
    results = {"rules": mlcq_study.measure_verdicts(samples, rules), "tree": mlcq_study.measure_model("j48", samples)}
    mlcq_study.report(results, tmp_path)
    assert results["tree"].smells["god-class"].mcc > 0.9
    assert results["rules"].smells["god-class"].mcc == 0
    assert "| tree |" in capsys.readouterr().out
    assert (tmp_path / "images" / "mlcq.png").exists()


def test_a_reviewer_is_learnt_from_one_half_and_scored_on_the_other(small_mlcq, tmp_path, capsys, monkeypatch):
    people = reviewers.load_reviewers({"class": load_samples(*small_mlcq)["class"]}, lambda: None)
    strictest = people[0]
    assert not np.intersect1d(*strictest.halves(0)).size
    before, after = strictest.learning_curve("teach", PRIOR, 0, [0, 15])[:, 2]
    assert after < before

    monkeypatch.setattr(personal_study, "REPEATS", 1)
    personal_study.run(people[::2], tmp_path, lambda: None)
    assert "| 15 chosen by teach |" in capsys.readouterr().out
