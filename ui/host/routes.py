"""Faster answers to requests that Streamlit could answer itself: each page's HTML, and every script.

They are an extra. A host that passes on none of them loses speed, frames and link previews, and nothing else.
"""

import asyncio
import gzip
import logging
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, urljoin

import streamlit as st
from markupsafe import escape
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.host.scripts import ASSETS, PLOTLY, SCRIPT_NAMES, SCRIPTS_URL, STYLE, script_source
from ui.host.sweeps import frames_response

_STREAMLIT = Path(str(files("streamlit"))) / "static"
# Every script by its address. Each address holds a hash of the content.
_SCRIPTS: dict[str, Callable[[], bytes]] = {
    **{f"static/js/{path.name}": path.read_bytes for path in _STREAMLIT.glob("static/js/*.js")},
    **{f"{SCRIPTS_URL}/{name}": partial(script_source, name) for name in SCRIPT_NAMES},
}
_STREAMLITS_HTML = (_STREAMLIT / "index.html").read_text("utf-8")
_ICONS, _HEAD, _TAKE_OVER = (
    (ASSETS / name).read_text("utf-8") for name in ("icons.css", "head.js", "preview.js")
)
_DESCRIPTION = (
    "What the rules of tabletop role-playing games claim about the world, next to what the world does."
)
# Streamlit fetches an element's script only when the first such element arrives.
_COMMON_ELEMENTS = {
    "BidiComponent",
    "Button",
    "ButtonGroup",
    "Checkbox",
    "DownloadButton",
    "Html",
    "Multiselect",
    "PageLink",
}
_COMMON_SCRIPTS = ("page.js", "box.js", "slider.js", "picker.js", "tabs.js")
# Anyone can ask for a preview, so they get one thread in all. One that has not started by its deadline never does.
_PREVIEWS = ThreadPoolExecutor(max_workers=1)
PREVIEW_DEADLINE_S = 1.0
_IMPORT = re.compile(rb'(?:from|import) ?"\./([\w.-]+\.js)"')


@dataclass(frozen=True)
class Preview:
    """What a link shows until the app is up."""

    description: str
    html: str
    is_default: bool  # the address names no view, so a visitor with a campaign may get another


@dataclass(frozen=True)
class ServedPage:
    path: str  # empty for the front page
    title: str
    has_charts: bool
    preview: Callable[[dict[str, list[str]]], Preview | None]  # given the link's parameters
    prepare: Callable[[], None]  # called once the HTML is sent, while the browser loads Streamlit


class Routes:
    """Middleware, since `st.App` takes no route under `static/` or `component/`."""

    def __init__(self, app: ASGIApp, pages: Sequence[ServedPage]) -> None:
        self._streamlit = app
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        routes = [Route(f"{base}/{page.path}", partial(_page, page)) for page in pages]
        routes.append(Route(f"{base}/{SCRIPTS_URL}/frames", frames_response))
        self._pages = Router(routes, redirect_slashes=False, default=app)
        self._scripts = {f"{base}/{url}": url for url in _SCRIPTS}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._streamlit(scope, receive, send)
        elif url := self._scripts.get(scope["path"]):
            response = await run_in_threadpool(_script, url, Request(scope))
            await response(scope, receive, send)
        else:
            await self._pages(scope, receive, send)


@cache
def _compressed(url: str) -> bytes:
    """Streamlit sends its scripts uncompressed, because it would compress them again for each visitor."""
    return gzip.compress(_SCRIPTS[url](), compresslevel=6)


def _takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def _script(url: str, request: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if _takes_gzip(request):
        return Response(_compressed(url), 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")
    return Response(_SCRIPTS[url](), 200, headers, "text/javascript")


def _with_imports(urls: Iterable[str]) -> list[str]:
    """Scripts and all that they import. A browser would find each level only after a round trip for the last."""
    found = list(urls)
    for url in found:
        imported = {urljoin(url, name.decode()) for name in _IMPORT.findall(_SCRIPTS[url]())}
        found += sorted(imported.intersection(_SCRIPTS).difference(found))
    return found


@cache
def _preloads(*, has_charts: bool) -> str:
    """Links to the scripts that a page will ask for, in the order that it needs them."""
    elements = (url for url in _SCRIPTS if Path(url).name.partition(".")[0] in _COMMON_ELEMENTS)
    ours = (
        f"{SCRIPTS_URL}/{name}"
        for name in (*_COMMON_SCRIPTS, *(["chart.js", "live.js"] if has_charts else []))
    )
    urls = [*([f"{SCRIPTS_URL}/{PLOTLY}"] if has_charts else []), *_with_imports([*ours, *sorted(elements)])]
    return "".join(f'<link rel="modulepreload" href="./{url}" fetchpriority="low">' for url in urls)


def _html(page: ServedPage, preview: Preview | None) -> str:
    """Streamlit's page, with what chat apps show of it, what assets/head.js needs, and the link's answer."""
    description = preview.description if preview else _DESCRIPTION
    head = [
        f"<title>{escape(page.title)}</title>",
        f'<meta property="og:title" content="{escape(page.title)}">',
        f'<meta name="description" property="og:description" content="{escape(description)}">',
        f'<template id="rc-preloads">{_preloads(has_charts=page.has_charts)}</template>',
        f"<style>{_ICONS}</style><script>{_HEAD}</script>",
    ]
    html = _STREAMLITS_HTML.replace("<title>Streamlit</title>", "".join(head))
    if preview is None:
        return html
    default = " data-default" if preview.is_default else ""
    shown = (
        f'<div id="rc-preview"{default}>{STYLE}<main>{preview.html}</main></div><script>{_TAKE_OVER}</script>'
    )
    return html.replace("</body>", f"{shown}</body>")


async def _preview(page: ServedPage, request: Request) -> Preview | None:
    link = parse_qs(request.url.query, keep_blank_values=True)
    try:
        return await asyncio.wait_for(
            asyncio.wrap_future(_PREVIEWS.submit(page.preview, link)), PREVIEW_DEADLINE_S
        )
    except TimeoutError:
        return None
    except Exception:
        # The page must still open, since it can say what is wrong.
        logging.getLogger(__name__).exception("A link has no preview")
        return None


async def _page(page: ServedPage, request: Request) -> Response:
    body = _html(page, await _preview(page, request)).encode()
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if _takes_gzip(request):
        body, headers = gzip.compress(body, compresslevel=6), headers | {"Content-Encoding": "gzip"}
    return Response(body, 200, headers, "text/html", BackgroundTask(page.prepare))
