"""A visitor without a browser: it speaks Streamlit's protocol, so that many fit on one machine."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from ui.host.scripts import SCRIPTS_URL


@dataclass(frozen=True)
class Answer:
    seconds: float
    content: tuple[str, ...]  # every piece of text and every chart
    failed: bool


class Visitor:
    def __init__(self, socket: ClientConnection, port: int) -> None:
        self._socket, self._port = socket, port
        self._sweeps: dict[str, Any] = {}
        self._page = self._query = self._fragment = ""
        self._slider: Any = None

    def open(self, link: str) -> Answer:
        self._page, _, self._query = link.lstrip("/").partition("?")
        return self._run(BackMsg())

    def drag(self, chance: random.Random) -> Answer:
        """Move the page's first slider to anywhere."""
        (id, slider), request = self._slider, BackMsg()
        (start, end), step, receipt = slider["span"], slider["step"], slider["receipt"]
        value = start + step * chance.randint(0, round((end - start) / step))
        message = {"id": str(chance.random()), "meaning": receipt["meaning"], "value": f"{value:.6g}"}
        request.rerun_script.fragment_id = self._fragment
        request.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(id, "events"),
            json_trigger_value=json.dumps([{"event": "message", "value": message}]),
        )
        return self._run(request)

    def fetch_frames(self) -> int:
        """Ask for the first slider's frames, as a browser does after the first paint. Gives how many came."""
        slider = self._slider[1]
        (start, end), stride = slider["span"], slider["stride"]
        stops = "".join(f"&at={start + stride * each:.6g}" for each in range(int((end - start) / stride) + 1))
        sweep = self._sweeps[slider["receipt"]["key"]]["sweep"]
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=120)) as connection:
            connection.request("GET", f"/{SCRIPTS_URL}/frames?sweep={sweep}&at={stops}")
            return connection.getresponse().read().count(b"\n") - 1

    def _run(self, request: BackMsg) -> Answer:
        request.rerun_script.page_name, request.rerun_script.query_string = self._page, self._query
        started, placed = time.perf_counter(), {}
        self._socket.send(request.SerializeToString())
        while (message := ForwardMsg.FromString(self._socket.recv(120, decode=False))).WhichOneof(
            "type"
        ) != "script_finished":
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            if message.delta.HasField("new_element"):
                # As in a browser, an element replaces whatever stood in its place.
                placed[tuple(message.metadata.delta_path)] = message.delta.new_element
                self._fragment = message.delta.fragment_id or self._fragment
        seconds, elements = time.perf_counter() - started, [placed[path] for path in sorted(placed)]
        scripts = [element.bidi_component for element in elements if element.HasField("bidi_component")]
        drawn = [(script.id, json.loads(script.bytes)) for script in scripts]
        boxes = [(id, sent["content"]) for id, sent in drawn if sent["script"] == "slider"]
        self._slider = next(((id, box) for id, box in boxes if "span" in box), None)
        self._sweeps = next((sent["content"] for _, sent in drawn if sent["script"] == "live"), {})
        charts = (json.dumps(sent) for _, sent in drawn if sent["script"] in ("chart", "side-view"))
        content = (*(element.html.body for element in elements), *charts)
        return Answer(seconds, content, any(element.HasField("exception") for element in elements))


@contextmanager
def visitor(port: int) -> Iterator[Visitor]:
    with connect(
        f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None, max_size=None, open_timeout=60
    ) as socket:
        yield Visitor(socket, port)
