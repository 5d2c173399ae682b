"""Records the examples afresh and writes openapi.yaml. Run it from the root of a checkout."""

import json
from pathlib import Path

from service.openapi.examples import RECORDED
from service.openapi.recording import record, steady
from service.openapi.spec import spec_text


def main() -> None:
    kept = json.loads(RECORDED.read_text(encoding="utf-8"))
    lines = []
    for name, exchange in record().items():
        # A recording that is still true stays, so that ids and timings make no diff.
        is_still_true = name in kept and steady(kept[name]) == steady(exchange)
        lines.append(f'"{name}": {json.dumps(kept[name] if is_still_true else exchange)}')
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    Path("openapi.yaml").write_text(spec_text(), encoding="utf-8")


if __name__ == "__main__":
    main()
