"""Writes server/smellwise/java/jdk.py from a JDK's src.zip: python scripts/list_jdk_types.py SRC_ZIP"""

import re
import sys
import textwrap
import zipfile
from pathlib import Path

# java.lang, and the packages that code often imports with a wildcard.
PACKAGES = (
    "java.lang java.lang.reflect java.io java.math java.net java.nio java.nio.charset java.nio.file java.sql "
    "java.text java.time java.time.format java.util java.util.concurrent java.util.concurrent.atomic "
    "java.util.concurrent.locks java.util.function java.util.regex java.util.stream java.awt java.awt.event "
    "javax.swing javax.swing.event org.w3c.dom"
)
HEADER = '''"""The JDK's public types, for wildcard imports. Written by scripts/list_jdk_types.py."""

_NAMES = {
'''
FOOTER = """}
JDK_TYPES = {package: frozenset(names.split()) for package, names in _NAMES.items()}
"""


def public_types(sources: zipfile.ZipFile, package: str) -> list[str]:
    in_package = re.compile(rf"[^/]+/{package.replace('.', '/')}/(\w+)\.java")
    files = filter(None, map(in_package.fullmatch, sources.namelist()))
    return sorted(file[1] for file in files if re.search(rb"(?m)^public\s", sources.read(file[0])))


if __name__ == "__main__":
    with zipfile.ZipFile(sys.argv[1]) as sources:
        entries = [
            f'    "{package}": """\n'
            + textwrap.indent(textwrap.fill(" ".join(public_types(sources, package)), 112), " " * 8)
            + '\n    """,\n'
            for package in PACKAGES.split()
        ]
    (Path(__file__).parents[1] / "server/smellwise/java/jdk.py").write_text(HEADER + "".join(entries) + FOOTER)
