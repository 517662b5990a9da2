from smellwise.training.data.samples import load_samples
from smellwise.training.studies import mlcq_study, peers


def test_the_model_study_ranks_a_learner_beside_the_rules(small_mlcq, tmp_path, capsys):
    samples = load_samples(*small_mlcq)
    rules = {kind: peers.lanza_marinescu(data) for kind, data in samples.items()}
    results = {"rules": mlcq_study.measure_verdicts(samples, rules), "tree": mlcq_study.measure_model("j48", samples)}
    mlcq_study.report(results, tmp_path)
    assert results["tree"].smells["god-class"].mcc > 0.9
    assert results["rules"].smells["god-class"].mcc == 0
    assert "| tree |" in capsys.readouterr().out
    assert (tmp_path / "images" / "mlcq.png").exists()
