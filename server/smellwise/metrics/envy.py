"""Finds the one object whose data a method uses more than its own class's."""

from msgspec import Struct

from smellwise.java.declarations import Method, Origin, Owner, Use, Variable
from smellwise.java.names import accessed_property


class Envy(Struct):
    object: Variable  # as a finding names it
    root: Variable  # where the accesses start
    accesses: dict[str, int]  # path -> offset
    writes: int
    own_data: int


def find_envy(method: Method) -> Envy | None:
    """The object must be of a project type that the file names, so that there is somewhere to move the code."""
    best = None
    for variable, use in method.body.uses.items():
        if variable.owner is Owner.PROJECT and len(use.data) > (len(best.accesses) if best else 0):
            named = _name(variable, use)
            if (
                named.type
                and named.owner is Owner.PROJECT
                and named.origin is not Origin.STATIC
                and named.type not in method.type_parameters
            ):
                best = Envy(named, variable, use.data, use.writes, _own_data_besides(method, variable))
    return best if best and len(best.accesses) > best.own_data else None


def pieces(method: Method, envy: Envy) -> dict[str, int]:
    """The accesses without the one that fetches the envied object itself."""
    temporaries = method.body.uses[envy.root].temporaries
    return {path: offset for path, offset in envy.accesses.items() if temporaries.get(path) is not envy.object}


def _name(variable: Variable, use: Use) -> Variable:
    """The temporary variable that all the accesses go through, if there is one."""
    for path, temporary in reversed(use.temporaries.items()):
        through = all(other == path or other.startswith(f"{path}.") for other in use.data)
        if temporary.type and through and (len(use.data) > 1 or not path):
            return (
                temporary
                if path or not variable.name
                else Variable(variable.name, temporary.type, variable.origin, temporary.owner)
            )
    return variable


def _own_data_besides(method: Method, variable: Variable) -> int:
    """Reaching the envied object through a field is no use of the class's own data."""
    own = method.body.own_data
    if variable.origin is not Origin.FIELD:
        return len(own)
    name = variable.name.removesuffix("()")
    return len(own - {name, accessed_property(name, 0)})
