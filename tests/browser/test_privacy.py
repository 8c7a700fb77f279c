import re
import sys
from urllib.parse import urlsplit

from benchmarks import driving
from ui.sitemap import PAGES

# Runs the server with every name look-up, connection and listening address written to a file.
AUDITED = """
import sys
log = open(sys.argv.pop(1), "w", buffering=1)
watched = {f"socket.{name}": 1 for name in ("connect", "bind", "sendto")}
watched |= {"socket.getaddrinfo": 0, "socket.gethostbyname": 0}
sys.addaudithook(lambda event, details: event in watched and print(details[watched[event]], file=log))
from streamlit.web import cli
cli.main()
"""


def test_neither_the_server_nor_the_browser_contacts_another_host(browser, tmp_path):
    port, log = driving.free_port(), tmp_path / "sockets.log"
    command = [sys.executable, "-c", AUDITED, str(log), *driving.streamlit_command(port)[3:]]
    requested = []
    with driving.running(command, port), browser.new_page() as page:
        page.on("request", lambda request: requested.append(urlsplit(request.url)))
        for address in PAGES:
            page.goto(f"http://127.0.0.1:{port}/{address.replace('home', '')}")
            driving.settle(page)
    assert {url.hostname for url in requested if url.scheme not in ("blob", "data")} == {"127.0.0.1"}
    assert {re.sub(r"^\('|'.*", "", line) for line in log.read_text().splitlines()} == {"127.0.0.1"}
