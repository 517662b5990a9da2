"""Rewrites the method's names so that they mean the same in the target, and collects the imports that they need."""

from smellwise.java.headers import VARIABLE, Mention
from smellwise.java.jdk import JDK_TYPES
from smellwise.java.tree import Node
from smellwise.refactor.jdk_api import jdk_type
from smellwise.refactor.members import mention_in, outwards
from smellwise.refactor.move.move import word
from smellwise.refactor.move.uses import OBJECT_METHODS, Static, TypeName, Uses, has_unknown_heritage
from smellwise.refactor.plan import Edit, Refusal
from smellwise.workspace.types import ProjectType

_HANDED_DOWN_BY_THE_JDK = frozenset({"Entry", "SimpleEntry", "SimpleImmutableEntry", "State"})


class References:
    def __init__(self, uses: Uses) -> None:
        self._move = uses.move
        self._locals = {local.name for local in uses.move.flow.locals} | {field.name for field in uses.fields}
        self._first_words = {name.node.text for name in uses.types}
        self.edits: list[Edit] = []
        self.imports: set[str] = set()  # as they are written after `import`
        self.named: dict[str, ProjectType | None] = {}  # each type by its qualified name; None for a library's
        for name in uses.types:
            self._type(name)
        for static in uses.statics:
            self._static(static)
        for node in uses.receivers:
            if not self._drop_qualifier(node):
                self._replace(node, "this")
        for field, nodes in uses.fields.items():
            for node in nodes:
                self._replace(node, field.name)

    def _replace(self, node: Node, text: str) -> None:
        if text != node.text:
            self.edits.append(Edit(node.start, node.end, text))

    def _drop_qualifier(self, node: Node) -> bool:
        """`order.total()` becomes `total()`."""
        parent = node.parent
        if not parent or parent.kind not in ("method_invocation", "field_access") or parent.child("object") is not node:
            return False
        name = parent.child("name") or parent["field"]
        is_hidden = name.text == "yield" if parent.kind == "method_invocation" else name.text in self._locals
        if is_hidden or name.kind != "identifier" or self._move.tree.text[node.end : name.start].strip() != ".":
            return False
        self.edits.append(Edit(node.start, name.start, ""))
        return True

    def _type(self, name: TypeName) -> None:
        move, words = self._move, name.path.split(".")
        prefixes = [".".join(words[: count + 1]) for count in range(len(words))]
        prefixes = prefixes[next((index for index, each in enumerate(words) if not each[0].islower()), 0) :]
        found = [move.members.type_named(prefix, move.source) for prefix in prefixes]
        self.named |= {type_.qualified: type_ for type_ in found if type_}
        is_expression = name.node.kind == "identifier"
        if "." in prefixes[0]:
            self.named.setdefault(prefixes[0], found[0])
            written = words[0]
        elif found[0] == move.target and is_expression and not any(found[1:]) and self._drop_qualifier(name.node):
            return
        elif not found[0] and self._is_found_alike(words[0]):
            written = words[0]
        else:
            written = self._name_of(found[0].qualified if found[0] else self._library_name(words[0]), found[0])
        if is_expression:
            self._check_not_obscured(written)
        self._replace(name.node, written)

    def _is_found_alike(self, name: str) -> bool:
        move = self._move
        before, after = (mention_in(place, name) for place in (move.source, move.target))
        is_alike = before.candidates == after.candidates and not move.members.type_named(name, move.target)
        return is_alike and not any(has_unknown_heritage(move.members, place) for place in (move.source, move.target))

    def _library_name(self, name: str) -> str:
        source = self._move.source
        mention = mention_in(source, name)
        if known := _known_name(mention):
            return known
        organisation = source.package.split(".")[:2]
        packages = [each.rpartition(".")[0] for each in mention.candidates]
        packages = [each for each in packages if each not in JDK_TYPES and each.split(".")[:2] != organisation]
        if len(packages) != 1 or has_unknown_heritage(self._move.members, source):
            raise Refusal(f"it is not clear where the type `{name}` comes from")
        return f"{packages[0]}.{name}"

    def _name_of(self, qualified: str, type_: ProjectType | None) -> str:
        """As the target is to write it."""
        move = self._move
        self.named[qualified] = type_
        scope, _, name = qualified.rpartition(".")
        meant = self._meaning_in_target(name)
        if qualified in self.imports or meant == {qualified}:
            return name
        if type_ and type_.package != scope and qualified not in move.source.file.headers.imports:
            outer = outwards(type_)[1]
            return f"{self._name_of(outer.qualified, outer)}.{name}"
        if not scope:
            raise Refusal(f"`{name}` is in no package, so `{move.target.name}` cannot import it")
        if not self._can_import(qualified, meant):
            return qualified
        self.imports.add(qualified)
        return name

    def _can_import(self, qualified: str, meant: set[str]) -> bool:
        """An import loses against a nested type, and must not change what the name means in other code."""
        name = qualified.rpartition(".")[2]
        if not meant <= set(mention_in(self._move.target, name).candidates) or self._target_uses(name):
            return False
        if name in self._first_words:
            found = self._move.members.type_named(name, self._move.source)
            return qualified == (found.qualified if found else self._library_name(name))
        return not any(each.endswith(f".{name}") for each in self.imports)

    def _target_uses(self, name: str) -> bool:
        """In code, and not only in comments or strings."""
        tree = self._move.target.file.tree
        return any(tree.at(match.start()).kind.endswith("identifier") for match in word(name).finditer(tree.text))

    def _meaning_in_target(self, name: str) -> set[str]:
        """More than one type if wildcards make the name ambiguous."""
        move, target = self._move, self._move.target
        mention = mention_in(target, name)
        if mention.kind == VARIABLE or (name in _HANDED_DOWN_BY_THE_JDK and has_unknown_heritage(move.members, target)):
            return {VARIABLE}
        found = move.members.type_named(name, target)
        if found and (found.qualified not in mention.candidates[1:]):
            return {found.qualified}
        if len(mention.candidates) == 1:
            return set(mention.candidates)
        return {each for each in mention.candidates if _is_of_jdk(each) or move.members.type_named(each, target)}

    def _static(self, static: Static) -> None:
        move, name = self._move, static.node.text
        holder = move.members.type_named(static.holder, move.source)
        self.named[static.holder] = holder
        _, visible = move.members.in_scope(move.target, name, static.kind) or (None, [])
        if visible and static.members and visible[0].owner == static.members[0].owner:
            return
        if static.is_imported and not visible and self._import_statically(static.holder, name):
            return
        if not static.members and static.node.parent and static.node.parent.kind == "switch_label":
            raise Refusal(f"`{move.target.name}` cannot import the constant `{name}`")
        written = self._name_of(static.holder, holder)
        self._check_not_obscured(written)
        self._replace(static.node, f"{written}.{name}")

    def _import_statically(self, holder: str, name: str) -> bool:
        target = self._move.target
        if name in OBJECT_METHODS or has_unknown_heritage(self._move.members, target):
            return False
        imported = target.file.headers.static_imports
        rivals = {each for each in imported if each.endswith((f".{name}", ".*"))}
        if rivals in ({f"{holder}.{name}"}, {f"{holder}.*"}) or target.file is self._move.source.file:
            return True
        if self._target_uses(name):
            return False
        self.imports.add(f"static {holder}.{name}")
        return True

    def _check_not_obscured(self, written: str) -> None:
        first = written.partition(".")[0]
        if first in self._locals or self._move.members.in_scope(self._move.target, first, "field"):
            raise Refusal(f"in `{self._move.target.name}`, `{first}` would mean a variable")


def _known_name(mention: Mention) -> str | None:
    if len(mention.candidates) == 1:
        return mention.candidates[0]
    return next(filter(_is_of_jdk, mention.candidates), None)


def _is_of_jdk(qualified: str) -> bool:
    package, _, name = qualified.rpartition(".")
    return name in JDK_TYPES.get(package, ()) or jdk_type(qualified) is not None
