"""Which processor the local model gets. The drivers and the GPU builds here are stand-ins."""

import os
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from types import SimpleNamespace

import psutil
import pytest

import moot
from moot import doctor, servers
from moot_orchestrator.llm.local import advice, gpu_builds, hardware, kernel, priority, weights
from moot_orchestrator.llm.local import server as model_server
from moot_orchestrator.llm.local.gpu_builds import Choice, choose
from moot_orchestrator.llm.local.hardware import Gpu
from test_managed import TINY

pytestmark = pytest.mark.skipif(not kernel.compiler(), reason="needs x86 Linux and a C compiler")

VERSION = version("xllamacpp")
CUDA = """
int cuInit(int flags) { return 0; }
int cuDeviceGetName(char *name, int size, int n) { __builtin_strcpy(name, "RTX 4060"); return 0; }
"""
CRASHING = "int cuInit(int flags) { __builtin_trap(); }"
VULKAN = """
typedef struct { int numbers[4], kind; char name[256]; } device;
device all[] = {{{0}, 4, "llvmpipe"}, {{0}, 1, "Radeon 780M"}};
int vkCreateInstance(int *request, void *allocator, void **made) { return *request != 1; }
int vkEnumeratePhysicalDevices(void *instance, int *count, device **found) {
    *count = 2; found[0] = all; found[1] = all + 1; return 0;
}
void vkGetPhysicalDeviceProperties(device *one, device *said) { *said = *one; }
"""
BUILD = """
from types import SimpleNamespace
def get_device_info():
    return [
        dict(name=name, description=said, type=SimpleNamespace(name=kind), memory_total=size)
        for name, said, kind, size in [("CPU", "A CPU", "TYPE_CPU", 1), *{}]
    ]
"""
CARD = ("CUDA0", "RTX 4060", "TYPE_GPU", 8 * 10**9)
CHIP = ("Vulkan0", "Radeon 780M", "TYPE_IGPU", 16 * 10**9)


@pytest.fixture
def drivers(tmp_path, monkeypatch):
    """Empty ones at first, which hide any that the machine has."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))

    def install(**sources):
        for name, source in sources.items():
            command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / f"lib{name}.so.1"]
            subprocess.run(command, input=source, text=True, check=True)

    install(cuda="", vulkan="")
    return install


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts a build that lists some devices into an index on loopback, which is empty at first."""
    pytest.importorskip("pip")
    (index := tmp_path / "index").mkdir()

    def add(build, *devices):
        (folder := index / build / "xllamacpp").mkdir(parents=True)
        about = f"xllamacpp-{VERSION}.dist-info"
        with zipfile.ZipFile(folder / f"xllamacpp-{VERSION}-py3-none-any.whl", "w") as wheel:
            wheel.writestr("xllamacpp/__init__.py", BUILD.format(devices))
            said = f"Metadata-Version: 2.1\nName: xllamacpp\nVersion: {VERSION}\n"
            wheel.writestr(f"{about}/METADATA", said)
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{about}/RECORD", "")

    handler = partial(SimpleHTTPRequestHandler, directory=index)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(gpu_builds, "INDEX", f"http://127.0.0.1:{server.server_port}")
        yield add
        server.shutdown()


def test_a_card_gets_its_build_once_and_only_when_the_model_starts(
    drivers, publish, tmp_path, caplog
):
    drivers(cuda=CUDA, vulkan=VULKAN)
    publish("cu128", CARD)
    assert "RTX 4060 (CUDA) needs a build" in choose("auto", tmp_path, download=False).unused[0]
    assert choose("off", tmp_path) == Choice(unused=("MOOT_GPU is off",))
    assert not caplog.text

    expected = Choice((Gpu("RTX 4060", "CUDA", False, 8e9),), tmp_path / f"llama/{VERSION}-cu128")
    assert choose("auto", tmp_path) == choose("auto", tmp_path) == expected
    assert caplog.text.count("Downloading llama.cpp for RTX 4060") == 1


def test_vulkan_is_next_when_the_cuda_build_finds_nothing(drivers, publish, tmp_path):
    drivers(cuda=CUDA, vulkan=VULKAN)
    publish("cu128")
    publish("vulkan", CHIP, ("Vulkan1", *CARD[1:]))
    assert [str(gpu) for gpu in choose("auto", tmp_path).gpus] == ["RTX 4060 (Vulkan, 8 GB)"]
    only_cuda = choose("cuda", tmp_path)
    assert not only_cuda.gpus
    assert "does not find RTX 4060" in only_cuda.unused[0]


def test_a_failed_download_leaves_the_cpu_and_is_tried_again(drivers, publish, tmp_path):
    drivers(cuda=CRASHING, vulkan=VULKAN)
    assert hardware.present() == [Gpu("Radeon 780M", "Vulkan", True)]
    [why] = choose("auto", tmp_path).unused
    assert why.startswith("the build for Radeon 780M (Vulkan) could not be downloaded")
    publish("vulkan", CHIP)
    assert [str(gpu) for gpu in choose("auto", tmp_path).gpus] == ["Radeon 780M (Vulkan, 16 GB)"]


def test_without_a_gpu_nothing_is_downloaded(drivers, publish, tmp_path):
    assert choose("auto", tmp_path) == Choice()
    assert choose("cuda", tmp_path).unused == ("no driver lists a GPU for MOOT_GPU=cuda",)
    assert not (tmp_path / "llama").exists()


async def test_a_model_that_fails_on_the_gpu_runs_on_the_cpu_behind_other_programs(
    drivers, publish, tmp_path, caplog
):
    drivers(cuda=CUDA)
    publish("cu128", CARD)  # it has no server
    file = weights.obtain(TINY, moot.Settings().cache)
    settings = moot.Settings(home=tmp_path / "home", cache=tmp_path, model_file=file)
    server = model_server.daemon(settings.home)
    try:
        servers.model(settings, "referee")
        assert "The model did not start on the GPU, so the CPU is used." in caplog.text
        assert "CommonParams" in (server.folder / "gpu.log").read_text()
        first = server.process()
        servers.model(settings, "referee")
        assert server.process() == first
        nices = {os.getpriority(os.PRIO_PROCESS, thread.id) for thread in first.threads()}
        assert min(nices) >= priority.NICE

        said = await doctor._processor(settings)
        assert said.startswith(f"the local model runs on {hardware.cores()} of the CPU's cores")
        assert "gpu.log" in said
        larger = moot.Settings(home=settings.home, cache=tmp_path, model="qwen3-14b")
        assert "Qwen3-14B, not running" in await doctor._model(larger, "referee", 0)
        assert server.process() == first
    finally:
        server.stop()


def test_a_gpu_gets_the_layers_and_none_of_the_cpus_settings(tmp_path):
    (tmp_path / "secret").write_text("key")
    code = (
        "from moot_orchestrator.llm.local import llama;"
        "p = llama.parameters(llama.parser().parse_args()); print(p.n_gpu_layers, p.n_ubatch)"
    )
    given = ["--model", "m-Q4_K_M.gguf", "--context", "512", "--port", "1", "--folder", tmp_path]

    def started(*more):
        said = subprocess.check_output([sys.executable, "-c", code, *given, *more], text=True)
        return said.split(), (tmp_path / "runs-on").read_text()

    assert started("--on", "Apple M3 (Metal)") == (["-1", "512"], "Apple M3 (Metal)")
    numbers, where = started()
    assert numbers == ["0", "128"]
    assert where.endswith("with moot's own matrix product")


@pytest.mark.parametrize(
    ("gpu", "model", "offered"),
    [
        (Gpu("Apple M3", "Metal", False, 27 * 10**9), None, True),
        (Gpu("Apple M3", "Metal", False, 27 * 10**9), "mine.gguf", False),
        (Gpu("RTX 4060", "CUDA", False, 8 * 10**9), None, False),
        (Gpu("Iris Xe", "Vulkan", True, 32 * 10**9), None, False),
    ],
)
def test_a_larger_model_is_offered_where_it_fits_and_none_was_chosen(gpu, model, offered):
    assert ("MOOT_MODEL=Qwen3-14B" in (advice.larger(Choice((gpu,)), model) or "")) == offered


def test_too_little_free_memory_is_told_before_the_model_loads(tmp_path, monkeypatch):
    (file := tmp_path / "SmolLM3.gguf").touch()
    assert list(advice.at_start(Choice(), file, "auto")) == []
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=5e8))
    [line] = advice.at_start(Choice(), file, "auto")
    assert line.startswith("Only 0.5 GB of memory is free")


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"model": "gpt-9"}, "moot itself runs SmolLM3-3B and Qwen3-14B"),
        ({"skeptic_model": "Qwen3-14B"}, "runs one model"),
        ({"model": "Qwen3-14B", "model_file": "mine.gguf"}, "runs one model"),
    ],
)
def test_a_model_that_moot_cannot_run_is_refused_before_any_download(tmp_path, given, said):
    with pytest.raises(moot.BadInput, match=said):
        servers.model(moot.Settings(home=tmp_path, cache=tmp_path, **given), "skeptic")
