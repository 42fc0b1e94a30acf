"""An ordinary Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
from contextlib import closing, contextmanager

import websocket
from screens import A_MOMENT_PASSES

FIND = """new Promise(function look(found) {
    const part = document.querySelector(%s);
    if (!part) return setTimeout(() => look(found), 20);
    part.scrollIntoView({block: "nearest"});
    found(JSON.stringify([part.innerText, part.getBoundingClientRect()]));
})"""


@contextmanager
def firefox_at(program, profile):
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with closing(websocket.create_connection(f"{address}/session", 120, suppress_origin=True)) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        return self.send("script.evaluate", target={"context": self.tab}, expression=script, awaitPromise=True)[
            "result"
        ]

    def find(self, selector):
        return json.loads(self.evaluate(FIND % json.dumps(selector))["value"])

    def text(self, selector):
        return self.find(selector)[0]

    def click(self, selector):
        _, box = self.find(selector)
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        steps = [{"type": "pointerMove", **middle}, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))]
        self.evaluate(A_MOMENT_PASSES)
        self.send(
            "input.performActions", context=self.tab, actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )
