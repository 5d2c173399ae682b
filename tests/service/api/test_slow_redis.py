import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from socketserver import BaseRequestHandler, ThreadingUnixStreamServer
from threading import Thread

import pytest

from tests.servers import Redis

pytestmark = pytest.mark.slow


def relay(source, target, pause):
    with suppress(OSError):
        while block := source.recv(2**16):
            time.sleep(pause * len(block) / 2**16)
            target.sendall(block)
        target.shutdown(socket.SHUT_WR)


@contextmanager
def slow_link_to(redis):
    """Gives a URL by which Redis gets at most 4 MB a second."""

    class Link(BaseRequestHandler):
        def handle(self):
            with socket.socket(socket.AF_UNIX) as onward, ThreadPoolExecutor(1) as pool:
                onward.connect(str(redis.socket))
                pool.submit(relay, onward, self.request, 0)
                relay(self.request, onward, 0.016)

    with ThreadingUnixStreamServer(str(redis.socket.with_name("slow.sock")), Link) as server:
        server.daemon_threads = True
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"unix://{server.server_address}"
        finally:
            server.shutdown()


def test_a_picture_may_take_longer_to_reach_redis_than_its_timeout(make_client, tmp_path):
    picture = b"\x89PNG" + Random(1).randbytes(8_000_000)
    with Redis(tmp_path) as redis, slow_link_to(redis) as url:
        reply = make_client(redis_url=url, redis_timeout=1.5).post("/v1/solve?wait=0", data=picture)
        assert reply.status_code == 202, reply.text
        (pages,) = redis.client.keys("noguess:work:*:pages")
        assert redis.client.lrange(pages, 0, -1) == [picture]
