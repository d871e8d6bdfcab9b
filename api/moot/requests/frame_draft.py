"""A frame as a person gives it: without ids, which code gives."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator
from pydantic_core import PydanticCustomError

from moot_graph.moves import Shelf, Sitting
from moot_graph.moves.frame import MAX_ISSUES, MAX_OPTIONS, Frame, Genre, Issue, Option
from moot_graph.moves.rules import Depth
from moot_graph.quote import Value
from moot_orchestrator.report.plain_text import plain

MAX_CHARACTERS, MAX_SEARCHES = 1000, 20
LEAST_CHOICES, MOST_CHOICES = 2, 5


def _refusal(message: str) -> PydanticCustomError:
    return PydanticCustomError("frame", "{message}", {"message": message})


def _line(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise _refusal("It is empty. Fill it in, or take it out")
    return plain(text)


def _distinct(texts: list[str]) -> list[str]:
    seen = [text.casefold() for text in texts]
    for n, text in enumerate(seen):
        if text in seen[:n]:
            raise _refusal(f'"{texts[n]}" is given twice. Take one out')
    return texts


Line = Annotated[str, Field(max_length=MAX_CHARACTERS), AfterValidator(_line)]
Issues = Annotated[list[Line], Field(max_length=MAX_ISSUES), AfterValidator(_distinct)]
Choices = Annotated[
    list[Line], Field(min_length=LEAST_CHOICES, max_length=MOST_CHOICES), AfterValidator(_distinct)
]


class IssueDraft(Value, frozen=True):
    text: Line
    weight: Literal["main", "decisive", "minor"] = Field(
        "decisive",
        description="Nothing is decided without the main one. A minor one never decides.",
    )
    causal: bool = Field(True, description="It asks what something does, not how things stand.")
    searches: list[Line] = Field([], max_length=MAX_SEARCHES)


class Estimate(Value, frozen=True):
    """What a debate is expected to take."""

    depth: Depth
    models: dict[str, str] = Field(description="By role.")
    documents: int
    calls: int
    prompt_tokens: int
    completion_tokens: int
    cost: float | None = Field(None, description="Null where a model's price is not known.")
    currency: str

    @classmethod
    def of(cls, sitting: Sitting, shelf: Shelf) -> Self:
        return cls(
            **sitting.model_dump(include={"depth", "models"}),
            **shelf.expected.model_dump(include={"calls", "prompt_tokens", "completion_tokens"}),
            **shelf.model_dump(include={"cost", "currency"}),
            documents=len(shelf.documents),
        )


class FrameDraft(Value, frozen=True):
    """What is asked, and the issues on which the answer turns."""

    question: Line | None = Field(None, description="With one, the frame serves no other.")
    genre: Genre
    motion: Line = Field(description='What evidence "for" bears out.')
    language: Line | None = Field(None, description="The memo's, by its English name.")
    options: Annotated[list[Line], AfterValidator(_distinct)] = Field([], max_length=MAX_OPTIONS)
    issues: list[IssueDraft] = Field(min_length=1, max_length=MAX_ISSUES)
    estimate: Estimate | None = Field(None, description="A debate ignores it.")

    @field_validator("issues")
    @classmethod
    def _decide(cls, issues: list[IssueDraft]) -> list[IssueDraft]:
        _distinct([issue.text for issue in issues])
        weights = [issue.weight for issue in issues]
        if weights.count("main") > 1:
            raise _refusal("More than one has the weight main. Make the others decisive")
        if set(weights) == {"minor"}:
            raise _refusal("All have the weight minor. Make one main or decisive")
        return issues

    @model_validator(mode="after")
    def _options_suit_the_genre(self) -> Self:
        if self.genre == "choice" and not LEAST_CHOICES <= len(self.options) <= MOST_CHOICES:
            raise _refusal(
                f"A choice has {LEAST_CHOICES} to {MOST_CHOICES} options, not {len(self.options)}"
            )
        if self.genre in ("proposal", "fact") and self.options:
            raise _refusal(f"A {self.genre} has no options. Take them out, or use the genre choice")
        return self

    @classmethod
    def of(cls, question: str, frame: Frame) -> "FrameDraft":
        """Unchecked: what a model has framed is shown as it is, for a person to mend."""
        issues = [
            IssueDraft.model_construct(
                text=plain(one.text),
                weight="main" if one.id == frame.main else "decisive" if one.decisive else "minor",
                causal=one.causal,
                searches=[*map(plain, one.searches)],
            )
            for one in frame.issues
        ]
        return cls.model_construct(
            question=question,
            genre=frame.genre,
            motion=plain(frame.motion),
            language=plain(frame.language) or None,
            options=[plain(option.text) for option in frame.options],
            issues=issues,
        )

    def numbered(self) -> Frame:
        issues = {f"I{n}": one for n, one in enumerate(self.issues, 1)}
        return Frame(
            genre=self.genre,
            motion=self.motion,
            issues=tuple(
                Issue(
                    id=name,
                    text=one.text,
                    decisive=one.weight != "minor",
                    causal=one.causal,
                    searches=tuple(one.searches),
                )
                for name, one in issues.items()
            ),
            options=tuple(Option(id=f"X{n}", text=text) for n, text in enumerate(self.options, 1)),
            main=next((name for name, one in issues.items() if one.weight == "main"), None),
            language=self.language or "",
        )
