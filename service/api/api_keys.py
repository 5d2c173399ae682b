"""The API keys that the service knows, and whose they are."""

import logging
import re
import time
from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from noguess.settings import InvalidSetting, Settings, read_setting_file, variable

log = logging.getLogger(__name__)

API_KEY = "noguess.api_key"
"""Where a request's WSGI environment holds its `ApiKey`."""

_REREAD_SECONDS = 1.0
_LINE = re.compile(r"(?P<name>\w[\w.-]{0,63})\s+(?P<secret>[!-~]+)(\s+(?P<role>metrics))?", re.ASCII)


class ApiKey(NamedTuple):
    name: str
    """Keys with one name are one caller."""
    aliases: tuple[str, ...] = ()
    """The names that its keys would have in `NOGUESS_API_KEYS`, under which it may have stored work."""
    only_monitors: bool = False


class ApiKeys:
    """Keys are held and looked up as digests, so the time that a lookup takes tells nothing of any key."""

    def __init__(self, settings: Settings) -> None:
        """Raises `InvalidSetting`."""
        self._file = settings.api_keys_file
        digests = [_digest_of(key.encode()) for key in settings.api_keys]
        self._keys = self._unnamed = {digest: ApiKey(_name_of(digest)) for digest in digests}
        self._text = self._trouble = ""
        self._next_reading = 0.0
        self._read_file()
        if not self._keys:
            raise InvalidSetting(f"{variable('api_keys_file')} is {self._file}, which holds no key.")

    def find(self, secret: bytes) -> ApiKey | None:
        if self._file and time.monotonic() >= self._next_reading:
            try:
                self._read_file()
                self._trouble = ""
            except InvalidSetting as error:
                if str(error) != self._trouble:
                    log.error("%s The keys stay as they were.", error)
                self._trouble = str(error)
        return self._keys.get(_digest_of(secret))

    def _read_file(self) -> None:
        self._next_reading = time.monotonic() + _REREAD_SECONDS
        if self._file and (text := read_setting_file("api_keys_file", self._file)) != self._text:
            self._keys, self._text = self._unnamed | _keys_in(text), text


def _keys_in(text: str) -> dict[bytes, ApiKey]:
    """No error quotes the file, because any word of a mistaken line may be a secret."""
    keys: dict[bytes, ApiKey] = {}
    aliases: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        place, parts = f"Line {number} of {variable('api_keys_file')}", _LINE.fullmatch(line)
        if parts is None or parts["secret"] == "metrics":
            raise InvalidSetting(
                f"{place} must be a name, a secret and perhaps `metrics`, in ASCII with spaces between them. "
                "A name has up to 64 letters, digits, dots, dashes and underscores."
            )
        key = ApiKey(parts["name"], only_monitors=bool(parts["role"]))
        if keys.setdefault(digest := _digest_of(parts["secret"].encode()), key) != key:
            raise InvalidSetting(f"{place} gives the secret of an earlier line another name or role.")
        aliases[key.name] += (_name_of(digest),)
    return {digest: key._replace(aliases=aliases[key.name]) for digest, key in keys.items()}


def _digest_of(secret: bytes) -> bytes:
    return sha256(secret).digest()


def _name_of(digest: bytes) -> str:
    """Stored work holds this name, so it must never change."""
    return sha256(digest).hexdigest()[:16]
