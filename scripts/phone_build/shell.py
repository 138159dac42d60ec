"""Turns the built page into an app that a phone can install and open with no network."""

import base64
import hashlib
import json
import sys
from pathlib import Path

import resvg_py
from build_page import WEB, install, run_node

from phone_build.engine import Engine
from phone_build.runtime import versions

FELT = "#17563f"
ICON_SIDES = (180, 192, 512)  # an iPhone's, then the two that Android asks for
# The page may talk to its own host alone, so no photo or name can leave the phone by mistake.
POLICY = "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob: data:"
# Puts the installed app in Android's share sheet. The service worker answers the post.
SHARED_TYPES = [
    "text/plain",
    "application/json",
    "application/octet-stream",
    ".txt",
    ".json",
    ".jsonl",
]
SHARE_TARGET = {
    "action": "./receive",
    "method": "POST",
    "enctype": "multipart/form-data",
    "params": {"text": "text", "url": "url", "files": [{"name": "file", "accept": SHARED_TYPES}]},
}


def _vite(*arguments: str) -> None:
    if run_node("vite/bin/vite.js", "build", "--logLevel", "warn", *arguments):
        sys.exit("The page could not be built.")


def build_screens(app: Path) -> None:
    install()
    _vite("--mode", "phone", "--outDir", str(app), "--emptyOutDir")
    _vite("--config", "vite.offline.ts", "--outDir", str(app))


def _write_icons(app: Path) -> None:
    """Draws the icons, with the tile inside the circle that a launcher may cut them to."""
    tile = (WEB / "public" / "static" / "icon.svg").read_text(encoding="utf-8")
    tile = tile.replace("<svg ", '<svg x="20" y="20" width="60" height="60" ', 1)
    ground = f'<rect width="100" height="100" fill="{FELT}"/>'
    icon = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{ground}{tile}</svg>'
    for side in ICON_SIDES:
        png = resvg_py.svg_to_bytes(icon, width=side, height=side, skip_system_fonts=True)
        (app / "static" / f"icon-{side}.png").write_bytes(bytes(png))


def _write_manifest(app: Path) -> None:
    icons = [
        {"src": f"static/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES[1:]
    ]
    manifest = {
        "name": "Mahjong Table Companion",
        "short_name": "Mahjong",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
        "share_target": SHARE_TARGET,
    }
    (app / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _finish_page(app: Path, engine: Engine) -> str:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<link rel="manifest" href="./manifest.json">',
        f'<link rel="apple-touch-icon" href="./static/icon-{ICON_SIDES[0]}.png">',
        f'<script type="application/json" id="engine">{json.dumps(engine)}</script>',
    ]
    page = (app / "index.html").read_text(encoding="utf-8")
    # The page names its scripts by their content, so this changes whenever anything does.
    version = hashlib.sha256((page + json.dumps(engine)).encode()).hexdigest()[:10]
    head.append(f'<meta name="version" content="{version}">')
    head.append(f'<meta name="runtimes" content="{versions()}">')
    page = page.replace("<title>", "\n    ".join([*head, "<title>"]), 1)
    (app / "index.html").write_text(page, encoding="utf-8")
    return page


def _precache_entry(app: Path, file: Path) -> dict[str, str]:
    digest = hashlib.sha256(file.read_bytes()).digest()
    return {
        "url": file.relative_to(app).as_posix(),
        "revision": digest.hex()[:16],
        "integrity": f"sha256-{base64.b64encode(digest).decode()}",
    }


def make_installable(app: Path, engine: Engine) -> None:
    """Adds the icons and manifest, and gives the service worker the page and each file's hash."""
    _write_icons(app)
    _write_manifest(app)
    files = [*sorted((app / "static").iterdir()), app / "manifest.json"]
    release = {
        "page": _finish_page(app, engine),
        "files": [_precache_entry(app, file) for file in files],
        "engine": engine,
    }
    worker = app / "offline.js"
    script = worker.read_text(encoding="utf-8")
    worker.write_text(f"const RELEASE = {json.dumps(release)};\n{script}", encoding="utf-8")
