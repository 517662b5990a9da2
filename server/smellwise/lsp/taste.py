"""What the answers have taught, and where their code is now."""

from collections.abc import Sequence
from pathlib import Path

from smellwise.detection.smells import SMELLS
from smellwise.engine.checked import Checked
from smellwise.engine.checker import Checker, Options
from smellwise.lsp.connection import Connection
from smellwise.lsp.documents import as_contents
from smellwise.lsp.wire import Json
from smellwise.personal.answers import Answer, OwnAnswer
from smellwise.personal.portrait import portrait
from smellwise.teaching.standing import standings


def taste(client: Connection, options: Options, removed: Sequence[Answer]) -> Json:
    """In the first folder's project."""
    checker = Checker(options, client.warn)
    project = checker.projects.of(client.path_of("untitled:").parent)
    model = checker.model(project)
    tastes = [checker.tastes.of(project, model, smell) for smell in SMELLS.values()]

    def measure(paths: Sequence[Path]) -> list[Checked]:
        return checker.collect(paths, everything=True, contents=as_contents(checker, client.texts())).checked

    answers = [*(answer for each in tastes for answer in each.answers), *removed]
    places = dict(zip(map(id, answers), standings(checker, answers, project, measure), strict=True))

    def record(answer: Answer, base_score: float) -> Json:
        place = places[id(answer)]
        return {
            "id": answer.id if isinstance(answer, OwnAnswer) else None,
            "smelly": answer.given.smelly,
            "name": answer.measured.name,
            "symbol": answer.measured.symbol,
            "uri": client.uri_of(place.path),
            "line": max(place.line - 1, 0),
            "found": place.status != "gone",
            "lapsed": place.status == "lapsed",
            "time": answer.given.time,
            "baseScore": round(base_score, 3),
        }

    smells = []
    for each in tastes:
        described, name = portrait(each, project.settings.policy(each.smell, model.manifest)), each.smell.name
        smells.append(
            {
                "smell": name,
                "title": each.smell.title,
                "summary": described.summary,
                "limits": described.limits,
                "threshold": model.manifest.smells[name].normal,
                "curve": described.curve,
                "answers": list(map(record, each.answers, each.base_scores.tolist()))[::-1],
                "removed": [record(answer, 0) for answer in removed if answer.given.smell == name],
            }
        )
    return {"model": model.manifest.name, "smells": smells}
