"""The dashboard on other people's hosts: in a frame, without our routes, and with links that point elsewhere."""

import html
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from urllib.parse import unquote, urlsplit

import pytest
import segno
from playwright.sync_api import expect

from benchmarks import driving
from tests.browser.navigating import go_to
from ui.sitemap import PAGES, WITHOUT_CHARTS, page_title

HEAVY_GEAR = "/falling?system=heavy-gear&height=8&units=metric"
FRAME = "/~/+"
STREAMLITS_OWN = ("/_stcore/", "/static/", "/media/", "/component/")


def pipe(read, write):
    with suppress(OSError):
        while data := read(65_536):
            write(data)


class FramingHost(BaseHTTPRequestHandler):
    """Shows the app in a frame, and passes on only Streamlit's own routes."""

    def do_GET(self):
        path = self.path.removeprefix(FRAME)
        if path == self.path:
            self.reply(
                f'<iframe name="app" src="{FRAME}{html.escape(path)}" width="1200" height="860"></iframe>'
            )
        elif any(route in urlsplit(path).path for route in STREAMLITS_OWN):
            self.pass_on(path)
        elif "." in urlsplit(path).path:
            self.send_error(404)
        else:
            self.reply((files("streamlit") / "static" / "index.html").read_text("utf-8"))

    def reply(self, page):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())

    def pass_on(self, path):
        headers = dict(self.headers) | ({} if "Upgrade" in self.headers else {"Connection": "close"})
        lines = [f"GET {path} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
        with socket.create_connection(("127.0.0.1", self.server.app_port)) as app:
            app.sendall("\r\n".join(lines).encode())
            threading.Thread(target=pipe, args=(self.connection.recv, app.sendall), daemon=True).start()
            pipe(app.recv, self.wfile.write)

    def log_message(self, *_):
        pass


@contextmanager
def framing_host(app_address):
    with ThreadingHTTPServer(("127.0.0.1", 0), FramingHost) as host:
        host.app_port = urlsplit(app_address).port
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


@pytest.fixture(scope="module", params=["st.App", "plain script"])
def host(request, tmp_path_factory):
    if request.param == "st.App":
        with framing_host(request.getfixturevalue("server")) as address:
            yield address
        return
    # Streamlit does not look inside this for an st.App, so none of our routes runs.
    script = tmp_path_factory.mktemp("host") / "plain.py"
    script.write_text(
        f"import runpy\nrunpy.run_path({str(driving.ROOT / 'app.py')!r}, run_name='__main__')\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(script.parent))
        with driving.server(script=script) as app, framing_host(app) as address:
            yield address


@pytest.fixture
def open_framed(browser, host):
    errors = []

    def open_link(link):
        page.goto(host + link)
        frame = page.frame("app")
        driving.settle(frame)
        return frame

    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        yield open_link
    assert not errors


def test_every_page_and_its_chart_open_in_a_frame(open_framed):
    frame = open_framed("/")
    for address, listed in PAGES.items():
        go_to(frame, listed.title)
        frame.wait_for_function("(title) => document.title === title", arg=page_title(address))
        driving.settle(frame)
        assert frame.locator(".stException").count() == 0
        assert (frame.locator(".main-svg :is(.trace, .shape-group)").count() > 0) == (
            address not in WITHOUT_CHARTS
        ), address


def test_a_framed_view_is_shared_by_the_hosts_own_address_and_as_a_file(open_framed, host, visit, tmp_path):
    frame = open_framed(HEAVY_GEAR)
    expect(frame.locator(".rc-answer")).to_contain_text("39.5%")
    frame.get_by_role("button", name="Share this view").click()
    link = frame.get_by_label("Link to this view").input_value()
    assert link.startswith(f"{host}/falling?")
    with frame.page.expect_download() as saved:
        frame.get_by_role("button", name="Download as a file").click()
    saved.value.save_as(tmp_path / "view.html")
    offline = visit((tmp_path / "view.html").as_uri(), offline=True)
    expect(offline.locator(".main-svg .trace").first).to_be_attached()
    expect(open_framed(link.removeprefix(host)).locator(".rc-answer")).to_contain_text("39.5%")


def test_links_and_qr_codes_made_at_home_point_at_the_public_url(visit, monkeypatch):
    monkeypatch.setenv("REALITY_CHECK_PUBLIC_URL", "https://table.test/rc/")
    with driving.server() as home:
        page = visit(f"{home}/screen?system=heavy-gear")
        printed = page.get_by_alt_text("QR code of this screen").get_attribute("src")
        page.get_by_role("button", name="Share this view").click()
        link = page.get_by_label("Link to this view").input_value()
        assert link.startswith("https://table.test/rc/screen?system=heavy-gear")
        expect(page.get_by_text("only on this computer")).to_have_count(0)
    expected = segno.make_qr(link, error="L").svg_data_uri(light="white", border=3, omitsize=True)
    assert unquote(printed) == unquote(expected)


@pytest.mark.parametrize("link", ["/", "/falling", "/point-buy", "/dice"])
def test_a_first_visit_is_small_and_needs_no_icon_font(browser, server, link):
    with browser.new_page() as page:
        page.goto(server + link)
        driving.settle(page)
        page.evaluate("document.fonts.ready.then(() => {})")
        sizes = dict(
            page.evaluate("performance.getEntries().map((each) => [each.name, each.transferSize ?? 0])")
        )
    assert 500_000 < sum(sizes.values()) < 2_500_000
    assert not [name for name in sizes if "MaterialSymbols" in name]
