"""Debates at the quick depth, with the real encoders and a scripted small model."""

import pytest

import moot
from dossier import AS_OF, write_documents


async def test_smoke(argue, session, model):
    brief = await argue(depth="quick")
    print(await session.markdown(brief.id))
    print([r.name for r in model.requests])
    check = await session.check("The bag levy cut plastic litter.", collection=(await session.transcript(brief.id))[0].move.corpus.collection, depth="quick")
    print(await session.markdown(check.id))
