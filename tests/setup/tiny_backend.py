"""The least that pip accepts as a wheel and as a build backend."""

import zipfile
from pathlib import Path


def write_wheel(folder, name, version, files, entry_points=""):
    info = f"{name}-{version}.dist-info"
    contents = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": entry_points,
        f"{info}/RECORD": "",
    }
    path = Path(folder) / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member, text in contents.items():
            wheel.writestr(member, text)
    return path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    files = {"tiny.pth": str(Path.cwd())}
    return write_wheel(wheel_directory, "tiny", "1", files, "[console_scripts]\noyako = tiny:main\n").name
