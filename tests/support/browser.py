"""Headless Chromium, driven through its DevTools protocol on a pair of pipes."""

import base64
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Its sandbox does not start as root or in a container. It opens only our own files, and can resolve no host.
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Browser:
    def __enter__(self) -> "Browser":
        self.errors: list[Any] = []  # What pages have thrown, and what the browser has refused them.
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # The protocol runs on the descriptors 3 and 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *FLAGS]
        self._process: Any = subprocess.Popen(
            [*command, f"--user-data-dir={self._profile.name}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._unread = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log"):
            self._call(domain + ".enable")
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.communicate()
        self._profile.cleanup()

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            if not more:
                raise RuntimeError("Chromium has ended")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        if message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded"):
            self.errors.append(message["params"])
        return message

    def _call(self, method: str, **params: object) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._calls:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def open(self, page: Path, width: int, height: int = 800) -> None:
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self._call("Page.navigate", url=page.resolve().as_uri())
        self.evaluate(
            "document.readyState == 'complete' || new Promise(done => addEventListener('load', () => done()))"
        )
        self.act("")

    def evaluate(self, script: str) -> Any:
        answer = self._call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def act(self, script: str) -> None:
        """Runs the script, and waits until the page has been drawn."""
        self.evaluate(script + "; new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self._call("Page.captureScreenshot")["data"]))
