"""The questions that are asked before an entry is posted, and their answers."""

from collections.abc import Collection

from msgspec import Struct

from companion.errors import CompanionError
from companion.messages import Message


class Choice(Struct, frozen=True):
    label: Message
    answer: str | None  # None cancels the entry


class Question(Struct, frozen=True):
    text: Message
    line: int | None  # the entry that it is about
    choices: tuple[Choice, ...]  # the first is the default, which posts the entry


class QuestionError(CompanionError):
    """Raised when a request needs an answer first.

    Nothing was posted. The same request can be sent again with the answer.
    """

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class Answers:
    """The answers given so far. Each names its question, so a yes never skips another check."""

    def __init__(self, given: Collection[str]) -> None:
        self._given = given

    def __contains__(self, answer: str) -> bool:
        return answer in self._given

    def need_yes(
        self, answer: str, line: int | None, text: Message, yes: Message, no: Message
    ) -> None:
        if answer not in self._given:
            raise QuestionError(Question(text, line, (Choice(yes, answer), Choice(no, None))))

    def choose(self, question: Question) -> str:
        """Returns the answer that was given to a question, or else raises it."""
        for choice in question.choices:
            if choice.answer is not None and choice.answer in self._given:
                return choice.answer
        raise QuestionError(question)


class DefaultAnswers(Answers):
    """Answers every question without asking: for previews, typed files and internal lines.

    It takes the first choice, except that it never takes back a sagasa as robbed.
    """

    def __init__(self) -> None:
        super().__init__(())

    def __contains__(self, answer: str) -> bool:
        return answer.startswith("not_robbed")

    def need_yes(
        self, answer: str, line: int | None, text: Message, yes: Message, no: Message
    ) -> None:
        pass

    def choose(self, question: Question) -> str:
        return question.choices[0].answer or ""
