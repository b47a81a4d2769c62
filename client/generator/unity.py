"""The .meta files, without which Unity ignores the files of a package from git or a tarball."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from .text import ROOT

PACKAGE = ROOT / "client/csharp"
IMPORTERS = {
    ".cs": "MonoImporter",
    ".asmdef": "AssemblyDefinitionImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}


def meta_text(asset: Path, is_folder: bool) -> str:
    """The id follows from the path, so a studio's references to it outlast a release."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"paddock:{asset.relative_to(PACKAGE).as_posix()}").hex
    lines = ["fileFormatVersion: 2", f"guid: {guid}", *["folderAsset: yes"] * is_folder]
    lines += [f"{IMPORTERS.get(asset.suffix, 'DefaultImporter')}:", "  externalObjects: {}"]
    lines += ["  serializedVersion: 2"] * (asset.suffix == ".cs")
    return "\n".join([*lines, ""])


def meta_files(generated: Iterable[Path]) -> dict[Path, str]:
    """For each file and folder that Unity imports, of the package or of its sample."""
    files = {path for path in PACKAGE.rglob("*") if path.is_file()}
    files = {path for path in files if path.suffix != ".meta" and not path.name.startswith(".")}
    files |= {path for path in generated if PACKAGE in path.parents}
    folders = {folder for path in files for folder in path.parents if PACKAGE in folder.parents}
    return {
        asset.with_name(f"{asset.name}.meta"): meta_text(asset, asset in folders)
        for asset in files | folders
        if "~" not in str(asset.relative_to(PACKAGE)) or PACKAGE / "Samples~/Unity" in asset.parents
    }
