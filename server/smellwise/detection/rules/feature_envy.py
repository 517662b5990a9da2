"""Rules for Feature Envy."""

import re

import numpy as np

from smellwise.detection.rules.rule import Columns, Effect, Envious, Flags, Rule
from smellwise.detection.smells import FEATURE_ENVY
from smellwise.java.declarations import Origin
from smellwise.java.names import simple_name

COMPARISONS = frozenset({"equals", "compareTo", "compare"})
INJECTIONS = frozenset({"Autowired", "Inject", "Resource", "EJB", "PersistenceContext", "Reference"})
COMPONENTS = frozenset(
    {"Component", "Service", "Repository", "Controller", "RestController", "Configuration", "Singleton", "Named"}
    | {"ApplicationScoped", "RequestScoped", "Stateless"}
)
COLLABORATOR_ENDINGS = (
    "Service", "Repository", "Dao", "DAO", "Gateway", "Factory", "Client", "Manager", "Provider", "Template",
)  # fmt: skip
_DOMAIN_WORDS = frozenset({"Client", "Manager", "Provider", "Template"})  # alone, these name people and documents
HANDED_OVER_ENDINGS = ("Context", "ServletRequest", "ServletResponse", "ViewHolder")
MAPPER_ENDINGS = (
    "Mapper", "Populator", "Converter", "Assembler", "Translator", "Transformer", "Serializer", "Deserializer",
    "Marshaller", "Unmarshaller",
)  # fmt: skip
_MAPPER_METHOD = re.compile(r"(?:to|from|as)[A-Z].*|(?:map|convert|copy|populate)(?:[A-Z].*)?|from|of|valueOf")
_LEAST_ENVIED_DATA, _LEAST_FOREIGN_DATA = 2, 3


def lacks_evidence(m: Columns) -> Flags:
    """Left alone, a model's score for envy mostly says "long method"."""
    return (m["envied_data"] < _LEAST_ENVIED_DATA) | (m["atfd"] < _LEAST_FOREIGN_DATA)


def does_little_but_read_one_object(m: Columns) -> Flags:
    envied, own = m["envied_data"], m["own_data"]
    other_calls = m["foreign_calls"] - envied
    is_focused = (envied >= np.maximum(_LEAST_FOREIGN_DATA, 3 * own)) & (m["is_constructor"] == 0)
    is_short = (m["code_lines"] <= 10) & (m["statements"] <= 2 * envied + 1)
    does_little_else = (4 * envied >= 3 * m["atfd"]) & (m["own_calls"] <= 1) & (other_calls <= 3)
    does_nothing_else = (envied == m["atfd"]) & (own + m["own_calls"] + m["jdk_calls"] == 0) & (other_calls <= 0)
    return np.asarray(is_focused & ((is_short & does_little_else) | (does_nothing_else & (m["statements"] <= 20))))


def _reads_its_argument(it: Envious) -> bool:
    return it.method.role == "constructor" or it.method.name in COMPARISONS


def _uses_a_collaborator(it: Envious) -> bool:
    type_, root, owner = it.envy.object.type, it.envy.root, it.owner
    if type_.endswith(COLLABORATOR_ENDINGS) and simple_name(type_) not in _DOMAIN_WORDS:
        return True
    if root.origin is not Origin.FIELD:
        return False
    field = next((field for field in owner.fields if field.variable.name == root.name), None)
    if field is None:
        return False
    if field.modifiers.annotations & INJECTIONS or owner.modifiers.annotations & COMPONENTS:
        return True
    return any(each.modifiers.annotations & INJECTIONS and root.name in each.body.own_data for each in owner.methods)


def _envies_a_library(it: Envious) -> bool:
    imported = it.file.imports.get(it.envy.object.type.partition(".")[0])
    return bool(imported and it.file.package and _organisation(imported) != _organisation(it.file.package))


def _organisation(name: str) -> list[str]:
    """`com.acme` of `com.acme.shop`, but `shop` of `shop.model`."""
    parts = name.split(".")
    return parts[:2] if parts[0] in ("com", "org", "net", "edu", "gov", "dev") or len(parts[0]) == 2 else parts[:1]


def _is_callback(it: Envious) -> bool:
    type_ = it.envy.object.type
    return type_.endswith(HANDED_OVER_ENDINGS) or (type_.endswith("Event") and it.method.returns in ("void", "boolean"))


def _sets_it_up(it: Envious) -> bool:
    envy = it.envy
    is_built_here = envy.object.origin is Origin.CREATED or envy.object.type.endswith("Builder")
    return is_built_here or 2 * envy.writes > len(envy.accesses)


def _is_mapper(it: Envious) -> bool:
    method, body = it.method, it.method.body
    if it.owner.name.removesuffix("Impl").endswith(MAPPER_ENDINGS) or "Mapper" in it.owner.modifiers.annotations:
        return True
    if _MAPPER_METHOD.fullmatch(method.name) and method.returns not in ("String", "boolean", "int", "long", "double"):
        return True
    copied = sum(use.writes for variable, use in body.uses.items() if variable is not it.envy.root)
    calls_build = any("build" in use.calls for use in body.uses.values())
    builds_result = simple_name(method.returns) in body.created or calls_build
    return 2 * copied >= len(it.envy.accesses) or (builds_result and body.decisions <= 1)


RULES = (
    Rule(
        "reads-argument", FEATURE_ENVY, Effect.EXEMPT,
        "constructors and comparisons are meant to read their arguments", by_envy=_reads_its_argument,
    ),
    Rule(
        "bean-method", FEATURE_ENVY, Effect.EXEMPT, "it is a @Bean method",
        by_envy=lambda it: "Bean" in it.method.modifiers.annotations,
    ),
    Rule(
        "collaborator", FEATURE_ENVY, Effect.EXEMPT, "the other object is an injected collaborator",
        by_envy=_uses_a_collaborator,
    ),
    Rule(
        "library-type", FEATURE_ENVY, Effect.EXEMPT,
        "the other object's type belongs to a library, where no code can move", by_envy=_envies_a_library,
    ),
    Rule(
        "callback", FEATURE_ENVY, Effect.EXEMPT,
        "the other object is an event, request, context or view holder that a framework hands over",
        by_envy=_is_callback,
    ),
    Rule("sets-it-up", FEATURE_ENVY, Effect.EXEMPT, "it builds or sets up the other object", by_envy=_sets_it_up),
    Rule("mapper", FEATURE_ENVY, Effect.EXEMPT, "it maps one object to another", by_envy=_is_mapper),
    Rule(
        "no-evidence", FEATURE_ENVY, Effect.RULE_OUT,
        f"envy takes {_LEAST_FOREIGN_DATA} pieces of other objects' data, with at least {_LEAST_ENVIED_DATA} from one "
        "object of a project type and more from it than from the method's own class",
        lacks_evidence,
    ),
    Rule(
        "only-reads", FEATURE_ENVY, Effect.REPORT, "it does little but read one other object",
        does_little_but_read_one_object,
    ),
)  # fmt: skip
