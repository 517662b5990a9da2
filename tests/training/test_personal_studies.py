from itertools import islice

import numpy as np

from helpers import class_of, long_method, write
from smellwise.training.data.samples import load_samples
from smellwise.training.studies import developer_study, personal_study, reviewers
from smellwise.training.studies.cases import Cases
from smellwise.training.studies.developers import Developer


def test_a_reviewer_answers_on_one_half_and_is_scored_on_the_other(small_mlcq, capsys):
    people = reviewers.load_reviewers({"class": load_samples(*small_mlcq)["class"]}, lambda: None)
    for settings, cases in people[0].cases.items():
        halves = people[0].halves(settings, 0)
        assert sorted(np.concatenate([half.base_scores for half in halves])) == sorted(cases.base_scores)
    personal_study.run("Two", people[::2][:2], 1, lambda: None)
    assert "| 15 chosen by `teach` |" in capsys.readouterr().out


def test_both_studies_report_what_teach_and_check_do(tmp_path, monkeypatch):
    methods = [long_method(f"step{steps}", steps) for steps in range(1, 31)]
    folder = write(tmp_path / "code" / "Work.java", class_of(*methods)).parent
    project = developer_study.Project(folder, tmp_path / "answers.sqlite")
    developer = Developer("long-method", {"statements": 15})
    trial = developer_study.Trial("", [developer], "teach", (4,))
    before, after, _ = project.play(trial, developer, "")
    assert before < after

    judgement, wanted = project.judge(developer), project.wanted_by(developer)
    by_row = judgement.base_scores, judgement.rows.metrics, {}, list(judgement.teachable()[1].traits)
    cases = Cases(judgement.taste.smell, judgement.policy, *by_row, wanted)
    *_, model = islice(cases.models("teach", np.random.default_rng(0)), 5)
    assert len(list(project._take_a_lesson(trial, developer, wanted, None))) == 4
    checked, reported = project.judge(developer), cases.reported(model)
    assert (checked.decision.is_reported == reported).all()
    assert np.allclose(checked.scores[reported], model.opinion(cases.code).scores[reported])
