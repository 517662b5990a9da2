"""Code that is not reported whatever it scores, and why."""

import re
from collections.abc import Iterator
from enum import IntEnum

from smellwise.detection.smells import DATA_CLASS, FEATURE_ENVY, Smell
from smellwise.java.declarations import Class, Declaration, Method, Origin
from smellwise.java.modifiers import suppressed_warnings
from smellwise.java.names import simple_name
from smellwise.metrics.classes import is_exception
from smellwise.metrics.envy import Envy


class Exemption(IntEnum):
    NONE = 0
    CARRIER = 1  # reported, but as `info` at most
    SUPPRESSED = 2
    GENERATED = 3
    TEST = 4
    DATA_BY_DESIGN = 5
    EXCEPTION = 6
    CONSTANTS = 7
    BUILDER = 8
    FRAMEWORK = 9
    COLLABORATOR = 10
    MAPPER = 11
    BEAN = 12
    READS_ARGUMENT = 13
    BUILDS = 14
    CALLBACK = 15
    SWITCHED_OFF = 16
    EXCLUDED = 17


REASONS = {
    Exemption.CARRIER: "it looks like a deliberate data carrier",
    Exemption.SUPPRESSED: "@SuppressWarnings hides it",
    Exemption.GENERATED: "it is generated code",
    Exemption.TEST: "it is test code",
    Exemption.DATA_BY_DESIGN: "records, enums, interfaces and annotations are meant to describe data",
    Exemption.EXCEPTION: "it is an exception",
    Exemption.CONSTANTS: "it holds constants or has no state of its own",
    Exemption.BUILDER: "it is a builder",
    Exemption.FRAMEWORK: "a framework needs it as data",
    Exemption.COLLABORATOR: "the other object is an injected collaborator",
    Exemption.MAPPER: "it maps one object to another",
    Exemption.BEAN: "it is a @Bean method",
    Exemption.READS_ARGUMENT: "constructors and comparisons are meant to read their arguments",
    Exemption.BUILDS: "it builds or sets up the other object",
    Exemption.CALLBACK: "the other object is an event, request or context that a framework hands over",
    Exemption.SWITCHED_OFF: "smellwise.toml switches this smell off",
    Exemption.EXCLUDED: "smellwise.toml excludes this file",
}
# What the project asked for outright: neither an answer nor --no-exemptions overrides it.
EXPLICIT = (Exemption.SUPPRESSED, Exemption.SWITCHED_OFF, Exemption.EXCLUDED)

_PMD_RULES = {"god-class": "PMD.GodClass", "data-class": "PMD.DataClass"}
_FRAMEWORK_ANNOTATION = re.compile(
    r"Entity|Embeddable|MappedSuperclass|Table|Id|EmbeddedId|Column|Document|(?:Xml|Json|Jackson|Jsonb)[A-Z]\w*"
    r"|SerializedName|Configuration|ConfigurationProperties|Parameter|Option"
)
_CARRIER_NAME = re.compile(r"(?:Dto|DTO|VO|Request|Response|Payload|Form|Event|Message|Command|Params|Result)$")
_INJECTION = frozenset({"Autowired", "Inject", "Resource", "EJB", "PersistenceContext", "Reference"})
_COMPONENT = frozenset(
    {"Component", "Service", "Repository", "Controller", "RestController", "Configuration", "Singleton", "Named"}
    | {"ApplicationScoped", "RequestScoped", "Stateless"}
)
_COLLABORATOR_TYPE = re.compile(r"(?:Service|Repository|Dao|DAO|Client|Manager|Gateway|Provider|Factory|Template)$")
_HANDED_OVER_TYPE = re.compile(r"(?:Event|Context|ServletRequest|ServletResponse)$")
_MAPPER_CLASS = re.compile(
    r"(?:Mapper|Converter|Assembler|Translator|Transformer|[sS]erializer|[mM]arshaller)(?:Impl)?$"
)
_MAPPER_METHOD = re.compile(r"(?:to|from|as)[A-Z].*|(?:map|convert|copy|populate)(?:[A-Z].*)?|from|of|valueOf")
_COMPARISONS = frozenset({"equals", "compareTo", "compare"})


def enclosing_exemption(smell: Smell, declaration: Declaration, owner: Class) -> Exemption:
    """Annotations on a class hold for everything in it."""
    found = Exemption.NONE
    for current in _outwards(declaration, owner):
        annotations = current.modifiers.annotations
        if "SuppressWarnings" in annotations:
            names = {"all", "smellwise", f"smellwise:{smell.name}", _PMD_RULES.get(smell.name)}
            if not names.isdisjoint(suppressed_warnings(current.modifiers)):
                return Exemption.SUPPRESSED
        if "Generated" in annotations:
            found = Exemption.GENERATED
    return found


def _outwards(declaration: Declaration, owner: Class | None) -> Iterator[Declaration]:
    yield declaration
    while owner:
        yield owner
        if owner.host:
            yield owner.host
        owner = owner.outer


def idiom_exemption(smell: Smell, declaration: Declaration, owner: Class, envy: Envy | None) -> Exemption:
    if smell is DATA_CLASS:
        return _data_class_exemption(owner)
    if smell is FEATURE_ENVY and envy and isinstance(declaration, Method):
        return _feature_envy_exemption(declaration, owner, envy)
    return Exemption.NONE


def _data_class_exemption(class_: Class) -> Exemption:
    if class_.kind != "class":
        return Exemption.DATA_BY_DESIGN
    if is_exception(class_):
        return Exemption.EXCEPTION
    if all("static" in field.modifiers.keywords for field in class_.fields):
        return Exemption.CONSTANTS
    if class_.name.endswith("Builder") or any(method.name == "build" for method in class_.methods):
        return Exemption.BUILDER
    members = (member.modifiers for members in (class_.fields, class_.methods) for member in members)
    on_members = set().union(*(modifiers.annotations for modifiers in members))
    if "Value" in on_members or any(map(_FRAMEWORK_ANNOTATION.fullmatch, on_members | class_.modifiers.annotations)):
        return Exemption.FRAMEWORK
    if class_.modifiers.annotations & {"Data", "Value"} or _CARRIER_NAME.search(class_.name):
        return Exemption.CARRIER
    return Exemption.NONE


def _feature_envy_exemption(method: Method, owner: Class, envy: Envy) -> Exemption:
    envied = envy.object
    if method.role == "constructor" or method.name in _COMPARISONS:
        return Exemption.READS_ARGUMENT
    if "Bean" in method.modifiers.annotations:
        return Exemption.BEAN
    if _is_collaborator(envy, owner):
        return Exemption.COLLABORATOR
    if _HANDED_OVER_TYPE.search(envied.type):
        return Exemption.CALLBACK
    if envied.origin is Origin.CREATED or envied.type.endswith("Builder") or 2 * envy.writes > len(envy.accesses):
        return Exemption.BUILDS
    return Exemption.MAPPER if _is_mapper(method, owner, envy) else Exemption.NONE


def _is_collaborator(envy: Envy, owner: Class) -> bool:
    if _COLLABORATOR_TYPE.search(envy.object.type):
        return True
    field = next((field for field in owner.fields if field.variable.name == envy.root.name), None)
    if field is None or envy.root.origin is not Origin.FIELD:
        return False
    by_method = any(
        method.modifiers.annotations & _INJECTION and field.variable.name in method.body.own_data
        for method in owner.methods
    )
    return by_method or bool(field.modifiers.annotations & _INJECTION or owner.modifiers.annotations & _COMPONENT)


def _is_mapper(method: Method, owner: Class, envy: Envy) -> bool:
    if _MAPPER_CLASS.search(owner.name) or "Mapper" in owner.modifiers.annotations:
        return True
    if _MAPPER_METHOD.fullmatch(method.name) and method.returns not in ("String", "boolean", "int", "long", "double"):
        return True
    body = method.body
    copied = sum(use.writes for variable, use in body.uses.items() if variable is not envy.root)
    builds_result = simple_name(method.returns) in body.created or any(
        "build" in use.calls for use in body.uses.values()
    )
    return 2 * copied >= len(envy.accesses) or (builds_result and body.decisions <= 1)
