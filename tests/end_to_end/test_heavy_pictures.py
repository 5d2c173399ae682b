"""Pictures that would hold a worker or fill a web process, on real processes and both stores."""

import zlib
from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO
from pathlib import Path
from select import select

import pytest
import requests
from PIL import Image

from tests.checkout import EXAMPLES
from tests.servers import Service, is_alive, wait_until

SCREENSHOT = (EXAMPLES / "screenshot.png").read_bytes()
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"
PICTURE_BYTES = 6_000_000


@pytest.fixture(scope="module", params=[True, False], ids=["embedded", "redis"])
def service(request, tmp_path_factory):
    # The store has room for five large pictures.
    limits = {"job_work": 4 * 10**8, "job_memory": "40MiB", "store_memory": "48MiB", "default_wait": 30}
    folder = tmp_path_factory.mktemp("service")
    with Service(folder, embedded=request.param, max_picture=PICTURE_BYTES, **limits) as service:
        yield service
        service.stop()
    assert "Traceback" not in service.output()


def send(service, picture, query=""):
    return requests.post(f"{service.url}/v1/positions{query}", data=picture, timeout=120)


def slow_picture(tag):
    """Each of its colour profiles unpacks to a megabyte. The decoder does that before it tells the size."""
    chunk = b"iCCP" + tag + b"\0\0" + zlib.compress(bytes(10**6))
    return SCREENSHOT[:33] + ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)) * 5800


def reader_of(service):
    (reader,) = (each for each in service.descendants() if "solver_core.isolation" in each.cmdline())
    return reader


def test_a_picture_ends_with_its_work_or_its_memory(service):
    Image.new("RGB", (3500, 3500)).save(large := BytesIO(), "JPEG", progressive=True)
    for picture, cause in ((slow_picture(b"work"), "more work"), (large.getvalue(), "more memory")):
        problem = send(service, picture).json()
        assert (problem["code"], cause in problem["detail"]) == ("too_hard", True)


def test_a_cancel_ends_a_reader_that_never_answers(service):
    assert send(service, SCREENSHOT + b"before").json()["width"] == 9
    (reader := reader_of(service)).suspend()
    job = service.url + send(service, SCREENSHOT + b"stuck", "?wait=0").headers["Location"]
    with Path(f"/proc/{reader.pid}/fd/0").open("rb") as its_input:
        assert select([its_input], [], [], 60)[0], "The picture never reached the reader."
    assert requests.delete(job).json()["status"] == "cancelled"
    wait_until(lambda: not is_alive(reader), seconds=20)
    assert send(service, SCREENSHOT + b"after").json()["width"] == 9


def test_a_crowd_of_large_pictures_takes_turns(service):
    web = max(
        service.descendants(), key=lambda each: ("gunicorn" in " ".join(each.cmdline()), each.create_time())
    )
    assert send(service, SCREENSHOT).ok
    pictures = [(SCREENSHOT + bytes([number])).ljust(PICTURE_BYTES) for number in range(16)]
    before = peak = web.memory_info().rss
    with ThreadPoolExecutor(len(pictures)) as pool:
        queries = ["", *["?wait=0"] * 3] * 4
        sending = [pool.submit(send, service, *each) for each in zip(pictures, queries, strict=True)]
        while wait(sending, timeout=0.01).not_done:
            peak = max(peak, web.memory_info().rss)
    assert [each.result().text for each in sending if not each.result().ok] == []
    assert peak - before < len(pictures) * PICTURE_BYTES / 2


def test_a_refused_picture_gives_its_turn_back(service):
    picture = SCREENSHOT.ljust(PICTURE_BYTES)
    assert "crop must be" in send(service, picture, "?crop=1").json()["detail"]
    assert send(service, picture).json()["width"] == 9


def test_a_large_heic_is_named(service):
    assert "HEIC picture" in send(service, HEIC.ljust(2 * PICTURE_BYTES)).json()["detail"]
