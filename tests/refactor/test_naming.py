import pytest

from helpers import write
from smellwise.engine.checker import Checker, Options
from smellwise.refactor.extract.extraction import extract
from smellwise.refactor.extract.plan import ExtractMethod, Extractor
from smellwise.refactor.sources import Sources

NAMES = {
    "validateHeader": "// Now validates the header, if any.\nrun();\nrun();\n|",
    "collectNames": "List<String> names = empty();\nfor (Item i : items) {\nnames.add(i.name);\n}\n|use(names);",
    "computeTotal": "int total = 0;\nfor (Item i : items) {\ntotal += i.price;\n}\n|use(total);",
    "isCheap": "int price = order.price();\nboolean isCheap = price < 9;\n|use(isCheap);",
    "validateOrder": "if (order == null) {\nthrow new Error();\n}\n|",
    "configureOrder": "// TODO: tidy up\norder.setPrice(1);\norder.setName(null);\n|",
    "printItems": "for (Item i : items) {\nSystem.out.print(i);\n}\n|",
    "updatePrice": "// order.price = 0;\norder.price = 1;\norder.price++;\n|",
    "workStep": "// 计算\nx();\ny();\n|",
}


@pytest.mark.parametrize("name", NAMES)
def test_the_name_of_what_stands_before_the_bar(name, tmp_path):
    head = "class Work { void work(Order order, List<Item> items) {\n"
    path = write(tmp_path / "Work.java", head + NAMES[name].replace("|", "") + "\nend();\n} }")
    checker = Checker(Options(personal=False), print)
    extractor = Extractor(Sources(checker), path, checker.open(path).checked.analysis["method"].entries[0])
    statements = [
        s for s in extractor.host.flow.runs[-1].statements if s.node.end <= len(head) + NAMES[name].index("|")
    ]
    assert ExtractMethod(extractor, extract(extractor.host, statements)).name == name
