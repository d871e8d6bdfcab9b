"""`moot debate`, `frame` and `rule`. Heavy imports are inside them, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from moot.cli.common import (
    Depth,
    Id,
    Json,
    MaxAge,
    MaxCost,
    Scope,
    Source,
    argue,
    given_rules,
    one_day,
    run,
)
from moot.cli.output import print_json
from moot_graph.errors import BadInput

Docs = Annotated[str | None, Option(metavar="PATH", help="A folder, file or URL to argue over.")]
Collection = Annotated[str | None, Option(help="A collection to argue over.")]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Argue as of this day.")]
Issues = Annotated[list[str] | None, Option(metavar="TEXT", help="An issue to hear. Repeat it.")]
Choices = Annotated[list[str] | None, Option(metavar="TEXT", help="One of 2 to 5 to choose among.")]


def debate(
    question: Annotated[
        str | None, Argument(metavar="QUESTION", help="What to decide. A --frame has its own.")
    ] = None,
    docs: Docs = None,
    collection: Collection = None,
    depth: Depth = None,
    issue: Issues = None,
    option: Choices = None,
    frame: Annotated[
        Path | None, Option(metavar="FILE", help="What `moot frame` printed, as you edited it.")
    ] = None,
    stance: Annotated[Literal["for", "against"], Option(help="The Proponent's side.")] = "for",
    rounds: Annotated[int | None, Option(help="How many at most (in a triad, 6).")] = None,
    as_of: AsOf = None,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    max_prompt_tokens: Annotated[int | None, Option(help="Uncached prompt token budget.")] = None,
    max_completion_tokens: Annotated[int | None, Option(help="Completion token budget.")] = None,
    max_seconds: Annotated[float | None, Option(help="Budget of model time.")] = None,
    max_cost: MaxCost = None,
    protocol: Annotated[str, Option(help="triad, council, panel or review.")] = "triad",
    priors: Annotated[bool | None, Option(help="Take in earlier debates' anchors.")] = None,
    priors_from: Annotated[
        list[str] | None, Option(metavar="COLLECTION", help="From this collection too.")
    ] = None,
    plan: Annotated[list[str] | None, Option(help="Council: a plan. Repeat it for rivals.")] = None,
    propose: Annotated[int | None, Option(help="Council: further plans to propose.")] = None,
    red_lines: Annotated[Path | None, Option(help="Council: a file of rules, one a line.")] = None,
    mode: Annotated[
        Literal["adversarial", "panel", "socratic", "devils-advocate"] | None,
        Option(case_sensitive=False, help="Panel: how it is seated."),
    ] = None,
    personas: Annotated[str | None, Option(metavar="A,B,C", help="Panel: names or files.")] = None,
    questioner: Annotated[str | None, Option(help="Panel: who asks, if socratic.")] = None,
    defender: Annotated[str | None, Option(help="Panel: who answers, if socratic.")] = None,
    advocate: Annotated[str | None, Option(help="Panel: the devil's advocate.")] = None,
    colleagues: Annotated[str | None, Option(metavar="A,B", help="Panel: whom to ask.")] = None,
    taxonomy: Annotated[str | None, Option(metavar="A,B", help="Panel: arguments' tags.")] = None,
    as_json: Json = False,
) -> None:
    """Argue a question over your documents, and print the brief."""
    from moot.requests import frame_file, protocol_options
    from moot.requests.validation import check_request
    from moot.settings import Settings

    rules = given_rules(
        scope,
        source,
        max_age,
        depth=depth,
        rounds=rounds,
        max_prompt_tokens=max_prompt_tokens,
        max_completion_tokens=max_completion_tokens,
        max_seconds=max_seconds,
        max_cost=max_cost,
        priors=priors,
        priors_from=priors_from or None,
    )
    settings = Settings.load()
    draft = frame_file.read(frame) if frame else None
    asked = question or (draft and draft.question) or ""
    check_request(settings, asked, docs, protocol, rules)
    rules |= {"issues": issue or None, "options": option or None, "frame": draft}
    seats = {"questioner": questioner, "defender": defender, "advocate": advocate}
    lists = {"personas": personas, "colleagues": colleagues}
    rules |= {"plans": plan or None, "propose": propose, "red_lines": red_lines, "mode": mode}
    rules |= {name: _persona(text) for name, text in seats.items() if text}
    rules |= {name: list(map(_persona, _listed(text))) for name, text in lists.items() if text}
    rules |= {"taxonomy": _listed(taxonomy)} if taxonomy else {}
    protocol_options.split(settings, asked, protocol, rules)  # refused before any server starts
    day = one_day(as_of)
    argue(
        lambda session, live: session.debate(
            asked,
            docs=docs,
            collection=collection,
            stance=stance,
            as_of=day,
            protocol=protocol,
            watch=live,
            **rules,
        ),
        as_json,
    )


def frame(
    question: Annotated[str, Argument(metavar="QUESTION", help="What to decide.")],
    docs: Docs = None,
    collection: Collection = None,
    depth: Depth = None,
    issue: Issues = None,
    option: Choices = None,
    as_of: AsOf = None,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    as_json: Json = False,
) -> None:
    """Print the issues and options that a debate would hear, to edit and give it as --frame."""
    from moot.cli.live_view import Live
    from moot.requests import frame_file, protocol_options
    from moot.requests.validation import check_request
    from moot.settings import Settings

    settings, rules = Settings.load(), given_rules(scope, source, max_age, depth=depth)
    check_request(settings, question, docs, "triad", rules)
    rules |= {"issues": issue or None, "options": option or None}
    protocol_options.split(settings, question, "triad", rules)  # refused before any server starts
    rules |= {"docs": docs, "collection": collection, "as_of": one_day(as_of)}
    with Live(framing=True) as live:
        draft = run(lambda session: session.frame(question, watch=live, **rules))
    if as_json:
        print_json(draft.model_dump(mode="json"))
    else:
        print(frame_file.text(draft), end="")


def rule(
    debate: Id,
    by: Annotated[str, Option(help="Who rules.")],
    reason: Annotated[str, Option(help="Why.")],
    approve: Annotated[bool | None, Option("--approve/--reject", help="The ruling.")] = None,
    plan: Annotated[int | None, Option(help="Which plan is approved, of several.")] = None,
    as_json: Json = False,
) -> None:
    """Decide a council that was escalated to a person."""
    if approve is None and plan is None:
        raise BadInput("The ruling is missing. Add --approve or --reject.")
    approved = approve is not False
    argue(lambda s, _: s.rule(debate, approve=approved, plan=plan, by=by, reason=reason), as_json)


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _persona(text: str) -> str | Path:
    return Path(text).expanduser() if "." in text or "/" in text else text
