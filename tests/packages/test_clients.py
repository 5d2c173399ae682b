"""The packed JavaScript client, and two generated ones, in a project outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import noguess
from tests.programs import require_program
from tests.servers import Service

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
TOOLS = CHECKOUT / "node_modules"
MANUAL = (CHECKOUT / "docs/clients.md").read_text()


def run(*command, cwd, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]
    return done.stdout


def examples_in(language, url):
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", MANUAL, re.MULTILINE | re.DOTALL)
    return "".join(blocks).replace("http://localhost:8000", url)


@pytest.fixture
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    with Service(folder, embedded=True, inline_budget=0, default_wait=30, root_path="/mines") as service:
        yield service.url.removesuffix("/mines") + "/mines"


@pytest.fixture
def project(tmp_path):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "project/examples")
    return tmp_path / "project"


def pack(folder):
    """From a copy, because packing writes the types, which the linter may be reading."""
    shutil.copytree(CHECKOUT / "clients", folder / "clients", ignore=shutil.ignore_patterns("types"))
    for name in ("package.json", "tsconfig.json", "openapi.yaml"):
        shutil.copy(CHECKOUT / name, folder)
    (folder / "node_modules").symlink_to(TOOLS)
    run("npm", "pack", "./clients/js", cwd=folder)
    [package] = folder.glob("*.tgz")
    return package


# One test, because each process that ran a part of it would have to pack and compile again.
def test_the_package_and_openapi_fetch_compile_and_work(project, tmp_path, url):
    require_program("npm")
    tsc = require_program(str(TOOLS / ".bin/tsc"))
    (project / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", pack(tmp_path / "checkout"), cwd=project)
    assert [path.name for path in project.glob("node_modules/[!.]*")] == ["noguess-client"]
    for name in ("openapi-fetch", "@types"):
        (project / "node_modules" / name).symlink_to(TOOLS / name)
    # What `npm pack` has just had openapi-typescript write, with no options.
    shutil.copy(project / "node_modules/noguess-client/types/schema.d.ts", project)
    for source in ("faults.test.js", "live.test.js", "generated.test.ts"):
        shutil.copy(HERE / source, project)
    example = (CHECKOUT / "examples/play_pack.mjs").read_text()
    (project / "play_pack.js").write_text(
        example.replace("../clients/js/offline/index.js", "noguess-client/offline")
    )
    (project / "manual.js").write_text(examples_in("js", url))
    (project / "manual_generated.ts").write_text(examples_in("ts", url))

    options = {
        "checkJs": True,
        "strict": True,
        "module": "nodenext",
        "outDir": "out",
        "skipLibCheck": True,
    }
    (project / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["*"]}))
    run(tsc, cwd=project)

    for name in ("faults", "live", "generated"):
        report = run("node", "--test-reporter=spec", f"out/{name}.test.js", cwd=project, SERVICE_URL=url)
        assert re.search(r" pass [1-9]", report), report
    assert "\nwon 1\n" in run("node", "out/manual.js", cwd=project)
    (project / "pack.ndjson").write_bytes(noguess.api_json("generate", seed=1, explain=True))
    assert "Won 1 of 1" in run("node", "out/play_pack.js", "pack.ndjson", "--auto", cwd=project)
    assert "-1" in run("node", "out/manual_generated.js", cwd=project)


def test_the_client_that_openapi_python_client_generates_works(project, url):
    (project / "generator.yml").write_text("literal_enums: true\npost_hooks: []\n")
    options = ["--path", CHECKOUT / "openapi.yaml", "--config", "generator.yml", "--meta", "none"]
    run(sys.executable, "-m", "openapi_python_client", "generate", *options, cwd=project)
    # It leaves out, with only a warning, any route that it cannot read.
    routes = {path.stem for path in project.glob("noguess_client/api/*/[!_]*.py")}
    assert routes == set(re.findall(r"operationId: (\w+)", (CHECKOUT / "openapi.yaml").read_text()))
    shutil.copy(HERE / "generated_calls.py", project)
    run(sys.executable, "generated_calls.py", url, cwd=project)
    assert run(sys.executable, "-c", examples_in("py", url), cwd=project).startswith("[[1, -1, 1, 0,")


def test_the_package_has_the_version_and_the_licence_of_the_project():
    stated = json.loads((CHECKOUT / "clients/js/package.json").read_text())["version"]
    assert f'\nversion = "{stated}"\n' in (CHECKOUT / "pyproject.toml").read_text()
    assert (CHECKOUT / "clients/js/LICENSE").read_text() == (CHECKOUT / "LICENSE").read_text()


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (CHECKOUT / "package-lock.json").read_text()
