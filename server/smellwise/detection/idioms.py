"""Recognises code that scores high but is written that way on purpose."""

import re

from smellwise.detection.exemptions import Exemption
from smellwise.detection.smells import GOD_CLASS, Smell
from smellwise.java.declarations import Class, JavaFile, Method, Origin
from smellwise.java.names import simple_name
from smellwise.metrics.classes import does_work, is_exception
from smellwise.metrics.envy import Envy

_FRAMEWORK_ANNOTATION = re.compile(
    r"Entity|Embeddable|MappedSuperclass|Table|Id|EmbeddedId|Column|Document|(?:Xml|Json|Jackson|Jsonb)[A-Z]\w*"
    r"|Database(?:Table|Field)|ColumnInfo|PrimaryKey|DynamoD[Bb]\w+|Parcel|Expose"
    r"|SerializedName|Configuration|ConfigurationProperties|Parameter|Option"
)
_CARRIER_NAME = re.compile(r"(?:Dto|DTO|VO|Request|Response|Payload|Form|Event|Message|Command|Params|Result)$")
_INJECTION = frozenset({"Autowired", "Inject", "Resource", "EJB", "PersistenceContext", "Reference"})
_COMPONENT = frozenset(
    {"Component", "Service", "Repository", "Controller", "RestController", "Configuration", "Singleton", "Named"}
    | {"ApplicationScoped", "RequestScoped", "Stateless"}
)
_COLLABORATOR_TYPE = re.compile(
    r"(?:Service|Repository|Dao|DAO|Gateway|Factory|\w(?:Client|Manager|Provider|Template))$"
)
_HANDED_OVER_TYPE = re.compile(r"(?:Context|ServletRequest|ServletResponse|ViewHolder)$")
_MAPPER_CLASS = re.compile(
    r"(?:Mapper|Populator|Converter|Assembler|Translator|Transformer|[sS]erializer|[mM]arshaller)(?:Impl)?$"
)
_MAPPER_METHOD = re.compile(r"(?:to|from|as)[A-Z].*|(?:map|convert|copy|populate)(?:[A-Z].*)?|from|of|valueOf")
_SMALL_LINES, _SMALL_MEMBERS = 150, 25
_MUCH_LOGIC = 60  # statements
_SOME_BEHAVIOUR = 3  # methods
_COMPARISONS = frozenset({"equals", "compareTo", "compare"})


def class_exemption(smell: Smell, class_: Class) -> Exemption:
    return _god_class_exemption(class_) if smell is GOD_CLASS else _data_class_exemption(class_)


def _god_class_exemption(class_: Class) -> Exemption:
    methods = [method for method in class_.methods if method.role != "constructor"]
    fields = sum(field.variable.origin is Origin.FIELD for field in class_.fields)
    if class_.code_lines < _SMALL_LINES and class_.statements < _SMALL_LINES and len(methods) + fields < _SMALL_MEMBERS:
        return Exemption.SMALL
    if methods and not fields and all("static" in method.modifiers.keywords for method in methods):
        return Exemption.UTILITY
    accessors = sum(method.role in ("getter", "setter") for method in methods)
    return Exemption.ONLY_DATA if class_.statements < 1.5 * accessors else Exemption.NONE


def _data_class_exemption(class_: Class) -> Exemption:
    if class_.kind != "class":
        return Exemption.DATA_BY_DESIGN
    if is_exception(class_):
        return Exemption.EXCEPTION
    static = [field for field in class_.fields if "static" in field.modifiers.keywords]
    # A class with constants of its own type is an enum from before Java had them.
    if len(class_.fields) - len(static) < 2 or sum(field.variable.type == class_.name for field in static) > 1:
        return Exemption.CONSTANTS
    if any(method.role == "abstract" for method in class_.methods):
        return Exemption.BASE_CLASS
    workers = list(filter(does_work, class_.methods))
    if sum(method.body.statements for method in workers) > _MUCH_LOGIC or _guards_its_state(class_, len(workers)):
        return Exemption.HAS_LOGIC
    if class_.name.endswith("Builder") or any(method.name == "build" for method in class_.methods):
        return Exemption.BUILDER
    members = (member.modifiers for members in (class_.fields, class_.methods) for member in members)
    on_members = set().union(*(modifiers.annotations for modifiers in members))
    if "Value" in on_members or any(map(_FRAMEWORK_ANNOTATION.fullmatch, on_members | class_.modifiers.annotations)):
        return Exemption.FRAMEWORK
    if class_.modifiers.annotations & {"Data", "Value"} or _CARRIER_NAME.search(class_.name):
        return Exemption.CARRIER
    return Exemption.NONE


def _guards_its_state(class_: Class, workers: int) -> bool:
    """Others can only read its fields, and it has behaviour of its own."""
    roles = [method.role for method in class_.methods]
    is_closed = all(field.modifiers.keywords & {"private", "final"} for field in class_.fields)
    return is_closed and "setter" not in roles and workers >= max(_SOME_BEHAVIOUR, roles.count("getter") / 2)


def envy_exemption(method: Method, owner: Class, envy: Envy, file: JavaFile) -> Exemption:
    envied = envy.object
    if method.role == "constructor" or method.name in _COMPARISONS:
        return Exemption.READS_ARGUMENT
    if "Bean" in method.modifiers.annotations:
        return Exemption.BEAN
    if _is_collaborator(envy, owner):
        return Exemption.COLLABORATOR
    if _is_from_library(envied.type, file):
        return Exemption.LIBRARY_TYPE
    if _HANDED_OVER_TYPE.search(envied.type) or (
        envied.type.endswith("Event") and method.returns in ("void", "boolean")
    ):
        return Exemption.CALLBACK
    if envied.origin is Origin.CREATED or envied.type.endswith("Builder") or 2 * envy.writes > len(envy.accesses):
        return Exemption.BUILDS
    return Exemption.MAPPER if _is_mapper(method, owner, envy) else Exemption.NONE


def _is_from_library(type_: str, file: JavaFile) -> bool:
    imported = file.imports.get(type_.partition(".")[0])
    return bool(imported and file.package and _organisation(imported) != _organisation(file.package))


def _organisation(name: str) -> list[str]:
    """`com.acme` of `com.acme.shop`, but `shop` of `shop.model`."""
    parts = name.split(".")
    return parts[:2] if parts[0] in ("com", "org", "net", "edu", "gov", "dev") or len(parts[0]) == 2 else parts[:1]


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
