"""Before the first round: is the question covered, what is the motion, and who found what."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from moot_graph.moves import Framing, Leads, Retrieval
from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.payload import Hit
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_knowledge.language.tone import tone
from moot_knowledge.language.words import stems
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import views
from moot_orchestrator.hearing.motion import ENACTS, UNDOES, Motion, is_open_ended, seeks_action
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Beyond, Consult, Look, Refused, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library
    from moot_knowledge.search.side_order import Case

# How many sentences a side may screen for each place on its shortlist, in each of its rounds.
SCREENINGS = 5
# Once one sentence passes the floor, others may be this much further from the question.
FLOOR_SLACK = 0.12
# A sentence can show a benefit without saying so, but must speak to a fact to settle it.
LEAST_LEAN = {"policy": -0.3, "fact": 0.3}
Three = Annotated[list[str], Field(min_length=3, max_length=3)]


def hits(debate: Debate, key: str) -> tuple[Hit, ...]:
    found = debate.move(key, Retrieval) or debate.move(key, ToolResult)
    return found.hits if found else ()


def candidates(debate: Debate, role: str) -> list[Hit]:
    """A side's priors, then its own research."""
    priors = (prior.hit for prior in debate.priors if prior.side == debate.side_of(role))
    return [*priors, *hits(debate, f"research/{role}")]


def leads_of(debate: Debate) -> Leads:
    return debate.move("leads", Leads) or Leads(leads={})


def uncovered(debate: Debate) -> bool:
    floor = debate.open.rules.relevance_floor
    return "coverage" in debate.turns and all(h.score < floor for h in hits(debate, "coverage"))


def unframed(debate: Debate) -> bool:
    return "frame" in debate.turns and debate.proposition is None


def coverage(debate: Debate) -> Agenda:
    """What the user's MCP servers find joins the documents first."""
    question = debate.open.question

    async def fetch(server: str, beyond: Beyond) -> ToolResult:
        found = await beyond.tools.search(server, question, debate.id)
        return found.model_copy(update={"shared": True})

    servers = debate.open.setup.searches
    yield Together([Consult(f"fetch/{name}", "referee", partial(fetch, name))] for name in servers)
    yield Look("coverage", "referee", partial(_coverage, question))


def steps(debate: Debate, searcher: str | None = None) -> Agenda:
    """Each side does its own research, unless a `searcher` does it for both."""
    question = debate.open.question
    yield from coverage(debate)
    if is_open_ended(question):
        near = [hit.quote.text for hit in hits(debate, "coverage")]
        slots = {"quotes": near, "question": question, "seeks_action": seeks_action(question)}
        view = views.view(debate, "hearing/frame", **slots)
        yield Write("frame", "referee", view, schema(statement=str), 60, partial(_frame, debate))
    if Motion.of(debate).genre == "policy":
        view = views.view(debate, "hearing/leads")
        yield Write(
            "leads",
            "referee",
            view,
            schema(term=str, yes=Three, no=Three),
            120,
            partial(_leads, debate),
        )
    for role in (PROPONENT, SKEPTIC):
        yield Look(f"research/{role}", searcher or role, partial(research, debate, role))


async def _coverage(question: str, library: "Library") -> Retrieval:
    return Retrieval(purpose="coverage", query=question, hits=await library.nearest(question, 3))


def _frame(debate: Debate, reply: Any) -> Framing:
    statement = " ".join(reply.statement.split())
    if len(stems(statement)) < 2 or statement.endswith(("?", "？")):
        raise Refused("it is not a statement")
    for flaw in wording.inventions(statement, debate.open.question, views.vocabulary(debate)):
        raise Refused(str(flaw))
    return Framing(proposition=statement)


def _leads(debate: Debate, reply: Any) -> Leads:
    # A motion to repeal a tax is about the tax.
    term = reply.term if Motion.of(debate).say.language == "de" else reply.term.lower()
    subject = " ".join(ENACTS.sub("", UNDOES.sub("", term)).split())
    # A small model lists what the tax does well as the reasons to repeal it.
    lean = sum(map(tone, reply.yes)) - sum(map(tone, reply.no))
    yes, no = (
        (reply.no, reply.yes) if lean * Motion.of(debate).favours < 0 else (reply.yes, reply.no)
    )
    return Leads(leads={"for": yes, "against": no}, subject=subject)


async def research(debate: Debate, role: str, library: "Library") -> Retrieval:
    """A side's candidates. They depend on the side alone, so the stance cannot change them."""
    rules = debate.open.rules
    k = SCREENINGS * rules.shortlist * ((rules.rounds + 1) // 2)
    return await library.arguments(case(debate), debate.side_of(role), floor(debate), k)


def floor(debate: Debate) -> float:
    return debate.open.rules.relevance_floor - FLOOR_SLACK


def case(debate: Debate) -> "Case":
    from moot_knowledge.search.side_order import Case  # LlamaIndex takes seconds to import

    motion, leads = Motion.of(debate), leads_of(debate)
    return Case(
        question=motion.text,
        statement=motion.statement(leads.subject),
        sign=motion.sign(leads.subject),
        favours=motion.leaning,
        least_lean=LEAST_LEAN[motion.genre],
        subject=leads.subject,
        topic=motion.topic(leads.subject),
        leads=leads.leads,
    )
