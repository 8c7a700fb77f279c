"""A server and a browser to drive it with, for the benchmarks and the browser tests."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Stands for a table's Wi-Fi: the browser treats it as plain, insecure HTTP, though it leads to this computer.
PLAIN_HOST = "table.test"


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        arguments = [*_QUIET, f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", *flags]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(command: list[str], port: int, cwd: Path = ROOT) -> Iterator[subprocess.Popen[bytes]]:
    """A process, once it listens on `port`."""
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while process.poll() is None and time.monotonic() < deadline:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            else:
                raise RuntimeError(f"{command} did not start listening")
            yield process
        finally:
            process.kill()


def streamlit_command(port: int, *options: str, script: Path = ROOT / "app.py") -> list[str]:
    address = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    return [sys.executable, "-m", "streamlit", "run", str(script), *address, *options]


@contextmanager
def server(*options: str, script: Path = ROOT / "app.py") -> Iterator[str]:
    """A cold server on loopback, and its address."""
    port = free_port()
    with running(streamlit_command(port, *options, script=script), port):
        yield f"http://127.0.0.1:{port}"


def settle(page: Page) -> None:
    """Wait until the page has run to its end and every chart on it is drawn."""
    page.wait_for_function(
        """() => document.querySelector('.stApp')?.dataset.testScriptState === 'notRunning'
            && document.querySelector('.st-key-address, .stException')
            && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"], #rc-preview')
            && !document.querySelector('[data-testid="stBidiComponentRegular"]:not([data-rc-has-run])')
            && !document.querySelector('.rc-answer')?.getAnimations().length
            && [...document.querySelectorAll('[class*="st-key-chart-"], .rc-chart')]
                .every((chart) => chart.querySelector('.main-svg'))""",
        timeout=60_000,
    )
