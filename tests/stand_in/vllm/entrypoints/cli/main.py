"""Stands in for `vllm serve`, which needs a GPU. It notes how it was started."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from scripted import ScriptedServer

engine = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
noted = {"arguments": sys.argv[1:], "variables": dict(os.environ), "engine": engine.pid}
Path("started.json").write_text(json.dumps(noted))
with ScriptedServer(int(sys.argv[sys.argv.index("--port") + 1])):
    threading.Event().wait()
