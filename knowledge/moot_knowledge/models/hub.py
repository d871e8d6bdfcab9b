"""Model files from huggingface.co. A file already in the cache needs no connection."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from moot_graph.errors import MootError, one_line
from moot_graph.progress import Bar

log = logging.getLogger("moot")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


class NotServed(MootError):
    """The hub did not hand over a file."""


def held(repository: str, name: str, cache: Path) -> str | None:
    """The file's local path, if it has been downloaded."""
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(repository, name, cache_dir=cache / "hub")
    return path if isinstance(path, str) else None


def fetch(repository: str, names: Sequence[str], cache: Path) -> list[Path]:
    """The local paths of `names`. What is missing is announced with its size, then fetched."""
    import httpx2
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    folder = cache / "hub"
    paths = {name: held(repository, name, cache) for name in names}
    if missing := [name for name, path in paths.items() if not path]:
        try:
            size = sum(get_hf_file_metadata(hf_hub_url(repository, n)).size or 0 for n in missing)
            log.warning("Downloading %s: %.0f MB, once, into %s.", repository, size / 1e6, folder)
            # File by file, because some mirrors of the hub cannot list a repository.
            for name in missing:
                paths[name] = hf_hub_download(repository, name, cache_dir=folder, tqdm_class=Bar)
        except (OSError, httpx2.HTTPError) as error:
            raise NotServed(
                f"Could not download {repository} from huggingface.co: {one_line(error, 120)}. "
                "Check the connection and run the command again."
            ) from error
    return [Path(str(paths[name])) for name in names]
