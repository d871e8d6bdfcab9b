"""PaperQA2 beside `moot check`, on the first Climate-FEVER claims of the verdicts' sample.

python benchmarks/paper_qa.py DATA --work FOLDER [--claims 10]
"""

import argparse
import asyncio
import os
import re
import shelve
from pathlib import Path
from time import monotonic

os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"  # or importing it fetches a price list

from baselines import STORED
from claims import Claim, balanced
from homes import loaded
from lmi import EmbeddingModel
from paperqa import Doc, Docs, Settings, Text
from paperqa.prompts import CANNOT_ANSWER_PHRASE
from scores import Outcome, table
from single_call import VERDICTS
from tqdm import tqdm
from verdicts import checked

import moot
from moot import servers
from moot_graph.moves import Usage
from moot_knowledge.models.embeddings import Embedder
from moot_orchestrator.llm.client import SMOLLM3_FLAGS
from moot_orchestrator.llm.endpoint import Endpoint

NAME = "climate-fever"
ASK = "Is this claim True, False or Disputed? Begin the answer with that word. Claim: {}"


class SameModel(EmbeddingModel, arbitrary_types_allowed=True):
    embedder: Embedder

    async def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return self.embedder.embed(texts).tolist()


def preset(server: Endpoint) -> Settings:
    """Its own `fast` settings. They make five calls at once, so give the server five slots."""
    settings, name = Settings.from_name("fast"), f"openai/{server.model}"
    given = {"model": name, "api_base": server.url, "api_key": server.key or "none"}
    given |= {"temperature": 0, "timeout": 1200, "max_tokens": 300}
    settings.llm = settings.summary_llm = name
    settings.llm_config = {"model_list": [{"model_name": name, "litellm_params": given}]}
    settings.summary_llm_config = dict(settings.llm_config)
    settings.prompts.system += SMOLLM3_FLAGS * ("smollm3" in name.casefold())
    return settings


async def library(session: moot.Session, settings: Settings, model: SameModel) -> Docs:
    """The sentences and vectors that moot stored. A sentence's name is its record."""
    docs = Docs()
    async with session.engine.store.driver.session() as neo4j:
        async for record, title, text, vector in await neo4j.run(STORED, collection=NAME):
            key = f"d{len(docs.docs)}"
            doc = Doc(docname=key, dockey=key, citation=title)
            chunk = Text(text=text, name=record, doc=doc, embedding=list(vector))
            await docs.aadd_texts([chunk], doc, settings, model)
    return docs


async def ask(docs: Docs, settings: Settings, model: SameModel, claim: Claim) -> Outcome:
    start = monotonic()
    answer = await docs.aquery(ASK.format(claim.text), settings, embedding_model=model)
    seconds = monotonic() - start
    tqdm.write(f"{claim.verdict}: {claim.text}\n  {answer.raw_answer}")
    word = re.search(f"{CANNOT_ANSWER_PHRASE}|{'|'.join(VERDICTS)}", answer.raw_answer, re.I)
    verdict = VERDICTS.get(word[0].capitalize(), "undecided") if word else "invalid"
    cited = [(c.text.name, c.text.text) for c in answer.contexts if c.id in answer.used_contexts]
    read, written = (sum(counts[n] for counts in answer.token_counts.values()) for n in (0, 1))
    usage = Usage(prompt_tokens=read, completion_tokens=written)
    return Outcome(claim, verdict, cited, usage, seconds)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"holds {NAME}/")
    parser.add_argument("--work", type=Path, required=True, help="keeps databases and answers")
    parser.add_argument("--claims", type=int, default=10)
    options = parser.parse_args()
    theirs, own = [], []
    async with loaded(options.work, NAME, options.data / NAME / "corpus.jsonl") as session:
        settings = preset(servers.model(session.settings, "referee"))
        model = SameModel(name=session.embedder.model, embedder=session.embedder)
        docs = await library(session, settings, model)
        with shelve.open(options.work / "paper-qa") as shelf:
            for claim in tqdm(balanced(options.data, NAME, "report", options.claims)):
                if (key := f"{settings.llm} {claim.id}") not in shelf:
                    shelf[key] = await ask(docs, settings, model, claim)
                    shelf.sync()
                theirs.append(shelf[key])
                own.append((await checked(session, NAME, claim))[0])
    print(*table({"PaperQA2": theirs, "moot": own}), sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
