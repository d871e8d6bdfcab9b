"""Schemathesis against the running server."""

import os
import subprocess
import sys

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"


def test_no_generated_request_fails_the_server_or_breaks_the_schema(api, name, tmp_path):
    api.upload(name)
    debate = api.argued(name)
    # Real names, or it would meet little but 404.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [[operations]]
        include-method = ["GET", "POST"]
        parameters = {{ id = "{debate}", name = "{name}" }}

        # It reuses names that it has seen, and so could revoke its own token.
        [[operations]]
        include-name = "DELETE /v1/tokens/{{name}}"
        parameters = {{ name = "spare-{name}" }}
    """)
    api.post("/tokens", json={"name": f"spare-{name}", "role": "reader"})
    # Or it would make up tokens, and meet little but 401.
    token = api.post("/tokens", json={"name": name, "role": "admin"}).json()["token"]
    options = {
        "header": f"Authorization: Bearer {token}",
        "checks": f"{CHECKS},response_headers_conformance,response_schema_conformance",
        "max-examples": os.environ.get("SCHEMA_EXAMPLES", "4"),
        "phases": os.environ.get("SCHEMA_PHASES", "fuzzing"),
        "seed": "1",
        "request-timeout": "120",  # a busy machine is no failure
        "generation-database": "none",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/openapi.json"]
    command += [f"--{option}={value}" for option, value in options.items()]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert " passed" in run.stdout
    assert "Authentication failed" not in run.stdout
    left = {token["name"] for token in api.get("/tokens").json()}
    assert left & {name, f"spare-{name}"} == {name}
