"""A real Solr on loopback, for tests and benchmarks. SOLR names its `bin/solr`."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.parse
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

PROGRAM = os.environ.get("SOLR") or shutil.which("solr")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Core:
    def __init__(self, url, conf):
        self.url, self.conf = url, conf

    def load(self, usage):
        """Run the line that the export printed for Solr."""
        environment = os.environ | {"CONFIG": str(self.conf), "URL": self.url, "no_proxy": "127.0.0.1"}
        subprocess.run(["bash", "-ec", usage.splitlines()[-1]], env=environment, check=True, capture_output=True)

    def index(self, texts):
        """Each text in Solr's own Japanese field, and in ours."""
        documents = [{"id": str(at), "plain_txt_ja": text, "ours_places": text} for at, text in enumerate(texts)]
        self._ask("update?commit=true", documents)

    def hits(self, field, query, parser="field"):
        """As a phrase; or with the `lucene` parser, all of its words."""
        asked = {"q": f"{{!{parser} f={field} df={field} q.op=AND}}{query}", "fl": "id", "rows": 1_000_000}
        return {int(one["id"]) for one in self._ask(f"select?{urllib.parse.urlencode(asked)}")["response"]["docs"]}

    def _ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/{path}", data, {"Content-Type": "application/json"})
        with _DIRECT.open(request) as response:
            return json.load(response)


@contextmanager
def solr_core(home):
    program = Path(PROGRAM).resolve()
    defaults = next(program.parent.parent.glob("**/configsets/_default/conf"))
    shutil.copytree(defaults, conf := Path(home, "posts", "conf").absolute())
    (conf.parent / "core.properties").write_text("name=posts\n")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"SOLR_JETTY_HOST": "127.0.0.1", "SOLR_SECURITY_MANAGER_ENABLED": "false", "SOLR_HEAP": "1g"}
    settings |= dict.fromkeys(("SOLR_HOME", "SOLR_LOGS_DIR", "SOLR_PID_DIR"), str(conf.parent.parent))
    settings |= {"SOLR_OPTS": "-XX:TieredStopAtLevel=1", "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    with Path(home, "console.log").open("w") as log:
        command = [program, "start", "-f", "--force", "--user-managed", "-p", str(port)]
        server = subprocess.Popen(command, env=os.environ | settings, stdout=log, stderr=log, start_new_session=True)
    try:
        core = Core(f"http://127.0.0.1:{port}/solr/posts", conf)
        deadline = time.monotonic() + 240
        while not _answers(core):
            assert server.poll() is None and time.monotonic() < deadline, Path(home, "console.log").read_text("utf-8")[
                -3000:
            ]
            time.sleep(0.5)
        yield core
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _answers(core):
    with suppress(OSError):
        return core.hits("id", "0") == set()
    return False
