"""The official files that `get` can fetch, and fetching one."""

import http.client
import urllib.request
from importlib.metadata import version
from pathlib import Path

from placedict.errors import DownloadError, NotFoundError
from placedict.records import Download
from placedict.runtime.progress import Progress

MAX_BYTES = 300_000_000
_SECONDS, _BLOCK_BYTES = 30, 65_536

DOWNLOADS = (
    Download(
        "postal",
        "Japan Post's prefectures, municipalities and towns, with readings",
        "Japan Post claims no copyright in it",
        "https://www.post.japanpost.jp/service/search/zipcode/download/utf/zip/utf_ken_all.zip",
        "https://www.post.japanpost.jp/zipcode/download.html",
        "postal",
    ),
    Download(
        "towns",
        "Geolonia's towns, with coordinates from 国土交通省's 位置参照情報",
        "CC BY 4.0: credit Geolonia",
        "https://geolonia.github.io/japanese-addresses/latest.csv",
        "https://github.com/geolonia/japanese-addresses",
        "Geolonia",
    ),
    Download(
        "geonames",
        "GeoNames for Japan: settlements, mountains, rivers and stations, with coordinates",
        "CC BY 4.0: credit GeoNames",
        "https://download.geonames.org/export/dump/JP.zip",
        "https://download.geonames.org/export/dump/",
        "GeoNames",
    ),
)


def named(name: str) -> Download:
    if found := [download for download in DOWNLOADS if download.name == name.lower()]:
        return found[0]
    raise NotFoundError(f"There is no download called {name}. Choose from: {', '.join(one.name for one in DOWNLOADS)}.")


def fetch(download: Download, folder: Path, mirror: str | None, progress: Progress) -> Path:
    file = folder / download.url.rpartition("/")[2]
    url = f"{mirror.rstrip('/')}/{file.name}" if mirror else download.url
    if not url.startswith(("https://", "http://")):
        raise DownloadError(f"{mirror} is not a web address. Give one that starts with https://.")
    task = f"Downloading {file.name}"
    progress(task, 0, None)
    try:
        request = urllib.request.Request(url, headers={"User-Agent": f"placedict/{version('placedict')}"})
        with urllib.request.urlopen(request, timeout=_SECONDS) as response, file.open("wb") as saved:
            total = response.length
            while block := response.read(_BLOCK_BYTES):
                saved.write(block)
                progress(task, saved.tell(), total)
                if max(saved.tell(), total or 0) > MAX_BYTES:
                    raise failure(download, f"it is larger than {MAX_BYTES // 1_000_000} MB")
            if total is not None and saved.tell() != total:
                raise failure(download, "it was cut short")
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise failure(download, f"{url}: {getattr(error, 'reason', error)}") from None
    return file


def failure(download: Download, cause: str) -> DownloadError:
    return DownloadError(
        f"{download.name} could not be fetched ({cause}), and nothing was changed. "
        f"Download it by hand from {download.page} and run `placedict ingest FILE`."
    )
