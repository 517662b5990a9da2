"""Rules for Feature Envy."""

import re
from collections.abc import Callable

from smellwise.detection.rules.rule import Columns, Effect, Envious, Flags, Rule
from smellwise.detection.smells import FEATURE_ENVY
from smellwise.java.declarations import Origin, Owner
from smellwise.java.names import accessed_property, simple_name
from smellwise.metrics.table import Matrix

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
MEANT_TO_BE_READ_ENDINGS = (
    "Preferences", "Config", "Configuration", "Settings", "Properties", "Options", "Holder", "Dto", "DTO", "Request",
    "Response", "Param", "Params", "Msg", "Event", "Ctx", "ViewModel",
)  # fmt: skip
LAYER_ENDINGS = (
    "Dao", "DAO", "Repository", "Controller", "Client", "Factory", "Writer", "Exporter", "Importer", "Validator",
)  # fmt: skip
MAPPER_ENDINGS = (
    "Mapper", "Populator", "Converter", "Assembler", "Translator", "Transformer", "Serializer", "Deserializer",
    "Marshaller", "Unmarshaller",
)  # fmt: skip
PLAIN_VALUES = frozenset(
    {"boolean", "char", "int", "long", "float", "double", "Boolean", "Integer", "Long", "Float", "Double", "String"}
    | {"BigDecimal", "Duration", "Instant", "LocalDate", "Optional"}
)
_MAPPER_METHOD = re.compile(r"(?:to|from|as)[A-Z].*|(?:map|convert|copy|populate)(?:[A-Z].*)?|from|of|valueOf")


def lacks_evidence(m: Columns) -> Flags:
    """Left alone, a model's score for envy mostly says "long method"."""
    return m["envied_data"] < 2


def _other_calls(m: Columns) -> Matrix:
    """On the project's objects, besides those that read the envied data."""
    return m["foreign_calls"] - m["envied_data"]


def _has_other_business(m: Columns) -> Flags:
    own = m["own_data"] + m["own_calls"]
    return (own > 2) | (2 * own > m["envied_data"]) | (_other_calls(m) > m["envied_data"] + 4)


def _does_little_but_read_one_object(m: Columns) -> Flags:
    envied = m["envied_data"]
    is_focused = (envied >= 3) & (4 * envied >= 3 * m["atfd"]) & (m["own_data"] + m["own_calls"] < 1)
    return is_focused & (_other_calls(m) <= 2) & (m["statements"] <= 3 * envied + 1) & (m["is_constructor"] < 1)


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


def _is_callback(it: Envious) -> bool:
    type_ = it.envy.object.type
    return type_.endswith(HANDED_OVER_ENDINGS) or (type_.endswith("Event") and it.method.returns in ("void", "boolean"))


def _reaches_into_its_fields(it: Envious) -> bool:
    """Without getters or setters. That is the other class's work in any layer, even where it only copies them."""
    calls = it.method.body.uses[it.envy.root].calls
    called = calls | {accessed_property(name, arguments) for name in calls for arguments in (0, 1)}
    fields = [path for path in it.envy.accesses if path.rpartition(".")[2] not in called]
    return len(fields) >= min(3, len(it.envy.accesses))


def _through_accessors(test: Callable[[Envious], bool]) -> Callable[[Envious], bool]:
    return lambda it: test(it) and not _reaches_into_its_fields(it)


def _values(it: Envious) -> int:
    """The pieces of data without the hops to them: `a.getSpec().getName()` is one."""
    paths = it.envy.accesses
    return len(paths.keys() - {path.rpartition(".")[0] for path in paths})


def _other_objects(it: Envious) -> int:
    """Those of the project's or a library's types."""
    others = [each for each in it.method.body.uses if each is not it.envy.root]
    return sum(each.owner is Owner.PROJECT and each.origin is not Origin.STATIC for each in others)


def _sets_it_up(it: Envious) -> bool:
    envied = it.envy.object
    is_built_here = envied.origin is Origin.CREATED or envied.type.endswith("Builder")
    uses_only_fields = len(it.envy.accesses) >= 4 and not it.method.body.uses[it.envy.root].calls
    is_its_constructor = uses_only_fields and not it.is_in_the_same_file
    return (is_built_here and not is_its_constructor) or 2 * it.envy.writes >= len(it.envy.accesses)


def _acts_on_others(it: Envious) -> bool:
    return it.method.returns == "void" and _other_objects(it) > 0


def _needs_much_else(it: Envious) -> bool:
    """All that it names would move along. A plain value is worth more of that than a result of another layer."""
    body, values = it.method.body, _values(it)
    most_types = values + 2 if values >= 3 and it.method.returns in PLAIN_VALUES else values / 2
    return len(body.types) > most_types or 2 * (_other_objects(it) + len(body.own_data) + len(body.own_calls)) > values


def _reads_a_carrier(it: Envious) -> bool:
    name = simple_name(it.envy.object.type)
    return name.endswith(MEANT_TO_BE_READ_ENDINGS) and name not in MEANT_TO_BE_READ_ENDINGS


def _is_mapper(it: Envious) -> bool:
    method, body = it.method, it.method.body
    if it.owner.name.removesuffix("Impl").endswith(MAPPER_ENDINGS) or "Mapper" in it.owner.modifiers.annotations:
        return True
    if _MAPPER_METHOD.fullmatch(method.name) and method.returns not in ("String", "boolean", "int", "long", "double"):
        return True
    calls_build = any("build" in use.calls for use in body.uses.values())
    builds_result = simple_name(method.returns) in body.created or calls_build
    return builds_result and body.decisions <= 1


def _only_forwards(it: Envious) -> bool:
    """As an overload, a factory or a key does, which stays with what it calls."""
    body = it.method.body
    calls_static = any(each.origin is Origin.STATIC and each.owner is not Owner.JDK for each in body.uses)
    makes_its_own_type = "static" in it.method.modifiers.keywords and it.owner.name in it.method.returns.split(".")
    return makes_its_own_type or (
        body.statements == 1 and not body.decisions and (calls_static or bool(body.own_calls))
    )


def _works_in_a_layer(it: Envious) -> bool:
    """Services, stores and the like are meant to work on other types' data. Only a plain function of it could move."""
    owner = it.owner
    is_layer = owner.name.removesuffix("Impl").endswith(LAYER_ENDINGS) or owner.modifiers.annotations & COMPONENTS
    return bool(is_layer) and not _is_a_plain_function(it)


def _is_a_plain_function(it: Envious) -> bool:
    body = it.method.body
    uses_others = any(each is not it.envy.root and each.owner is Owner.PROJECT for each in body.uses)
    return it.method.returns != "void" and not (uses_others or it.envy.own_data or body.own_calls)


# The engine matches these three, since they depend on the file of the envied type.
LIBRARY_TARGET = Rule(
    "library-target", FEATURE_ENVY, Effect.LEAVE_OUT,
    "the other object's type is not one of the project's own, so no code can move there",
)  # fmt: skip
GENERATED_TARGET = Rule(
    "generated-target", FEATURE_ENVY, Effect.LEAVE_OUT,
    "the other object's type is generated or excluded, so no code can move there",
)  # fmt: skip
INTERFACE_TARGET = Rule(
    "interface-target", FEATURE_ENVY, Effect.LEAVE_OUT,
    "the other object's type is an interface or an annotation, which holds no data to move the code to",
)  # fmt: skip
RULES = (
    LIBRARY_TARGET,
    GENERATED_TARGET,
    INTERFACE_TARGET,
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
        "callback", FEATURE_ENVY, Effect.EXEMPT,
        "the other object is an event, request, context or view holder that a framework hands over",
        by_envy=_is_callback,
    ),
    Rule(
        "no-evidence", FEATURE_ENVY, Effect.RULE_OUT,
        "envy takes 2 or more pieces of one other object's data, and more of them than of the method's own class's",
        lacks_evidence,
    ),
    Rule("sets-it-up", FEATURE_ENVY, Effect.SPARE, "it creates or fills in the other object", by_envy=_sets_it_up),
    Rule("mapper", FEATURE_ENVY, Effect.SPARE, "it maps one object to another", by_envy=_through_accessors(_is_mapper)),
    Rule(
        "reads-a-carrier", FEATURE_ENVY, Effect.SPARE,
        "the other object is a message or a set of settings, which is meant to be read", by_envy=_reads_a_carrier,
    ),
    Rule(
        "own-layer", FEATURE_ENVY, Effect.SPARE, "its class is there to keep such work out of the other type",
        by_envy=_through_accessors(_works_in_a_layer),
    ),
    Rule(
        "override", FEATURE_ENVY, Effect.SPARE, "it overrides a method, so it has to stay where it is",
        lambda m: m["is_override"] > 0,
    ),
    Rule(
        "two-pieces", FEATURE_ENVY, Effect.SPARE, "it uses only 2 pieces of the other object's data",
        lambda m: m["envied_data"] < 3,
    ),
    Rule(
        "other-business", FEATURE_ENVY, Effect.SPARE, "it also works with its own class or with further objects",
        _has_other_business,
    ),
    Rule(
        "passes-it-on", FEATURE_ENVY, Effect.SPARE, "it reads the data in order to act on further objects",
        by_envy=_through_accessors(_acts_on_others),
    ),
    Rule(
        "only-forwards", FEATURE_ENVY, Effect.SPARE, "it only hands the data to a factory or to another method",
        by_envy=_only_forwards,
    ),
    Rule(
        "needs-much-else", FEATURE_ENVY, Effect.SPARE, "moving it would tie the other type to too much else",
        by_envy=_through_accessors(_needs_much_else),
    ),
    Rule(
        "only-reads", FEATURE_ENVY, Effect.REPORT, "it does little but read one other object",
        _does_little_but_read_one_object,
    ),
)  # fmt: skip
