#!/usr/bin/env python3
"""Prints THIRD-PARTY.md. With --texts, adds each licence in full, as a binary release must.
With --site, it is for the crates of the web site.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]

OPENING = """\
# Third-party notices

zxtower's own code, firmware, font and programs are under [MIT](LICENSE-MIT) or [Apache-2.0](LICENSE-APACHE).
Its binary also holds some of the crates below, depending on the system and the features. Where a crate
offers a choice of licences, we take a permissive one.

`.ci/notices.py` writes this page. Whoever hands out a binary should add the output of
`.ci/notices.py --texts`, which has each licence in full.

| Crate | Licence | Copyright, or authors |
|---|---|---|"""
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
COPYRIGHT = re.compile(r"^\W*Copyright\s+(?:\([cC]\)|©)?\s*((?:19|20)\d\d.*|[A-Z].*)$", re.MULTILINE)


def linked_packages() -> list[Package]:
    """The crates that can end up in the binary: no macros, build scripts or test tools."""
    command = ["cargo", "metadata", "--format-version=1", "--locked", "--all-features", "--quiet"]
    metadata = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent.parent))
    packages = {package["id"]: package for package in metadata["packages"]}
    edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    found: set[str] = set()
    root = "zxtower-web" if "--site" in sys.argv else "zxtower"
    due = [key for key in metadata["workspace_members"] if packages[key]["name"] == root]
    while due:
        for edge in edges[due.pop()]:
            is_macro = any("proc-macro" in target["kind"] for target in packages[edge["pkg"]]["targets"])
            is_linked = any(kind["kind"] is None for kind in edge["dep_kinds"])
            if is_linked and not is_macro and edge["pkg"] not in found:
                found.add(edge["pkg"])
                due.append(edge["pkg"])
    found -= set(metadata["workspace_members"])
    return sorted((packages[key] for key in found), key=lambda package: (package["name"], package["version"]))


def licence_texts(package: Package) -> list[str]:
    paths = sorted(Path(package["manifest_path"]).parent.iterdir())
    return [path.read_text(errors="replace") for path in paths if path.is_file() and LICENCE_FILE.match(path.name)]


def row(package: Package) -> str:
    holders = [holder for text in licence_texts(package) for holder in COPYRIGHT.findall(text)]
    names = [re.sub(r"\s*[<(]\S*[@/]\S*[>)]", "", name).strip() for name in holders or package["authors"]]
    credit = "; ".join(dict.fromkeys(names)) or "Its contributors"
    return f"| {package['name']} | {package['license']} | {credit} |"


def main() -> None:
    packages = linked_packages()
    print(OPENING, *dict.fromkeys(map(row, packages)), sep="\n")
    if "--texts" in sys.argv:
        users: dict[str, list[str]] = {}
        for package in packages:
            for text in licence_texts(package):
                users.setdefault(text.strip(), []).append(package["name"])
        for text, names in users.items():
            print(f"\n## {', '.join(dict.fromkeys(names))}\n\n````text\n{text}\n````")


if __name__ == "__main__":
    main()
