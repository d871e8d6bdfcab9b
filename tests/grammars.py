"""Schemas as vLLM compiles them, where its grammar library is installed."""

import json
from functools import cache
from importlib.util import find_spec

INSTALLED = bool(find_spec("xgrammar"))


@cache
def grammar(schema):
    import xgrammar

    return xgrammar.Grammar.from_json_schema(schema, any_whitespace=False)


def compile_all(requests):
    for request in requests if INSTALLED else ():
        if request.schema:
            grammar(json.dumps(request.schema))
