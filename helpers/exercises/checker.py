"""Judge an answer, and say which mistake a wrong one made."""

import inspect
import math
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from .answers import as_number, from_rounded_steps, plain, same, written
from .errors import explain
from .kinds import Choice, Exercise, Function, Inputs, Number, run
from .verdict import Verdict

PERCENTAGE = (
    "This is the right value as a percentage. Metrics here are shares of 1, so divide by 100."
)
_UNTOUCHED = "Replace the `...` and run the cell again."


def judge(exercise: Exercise, answer: object) -> Verdict:
    if isinstance(exercise, Function):
        return Verdict(exercise, *_judge_function(exercise, answer))
    if _has_blank(answer):
        return Verdict(exercise, "not tried", _UNTOUCHED)
    if answer is None:
        advice = "The answer is `None`. Assign the value itself: `print(...)` gives `None` back."
        return Verdict(exercise, "wrong", advice)
    if callable(answer):
        advice = "This is a function, and the question asks for a value. Call it on the inputs."
        return Verdict(exercise, "wrong", advice)
    if isinstance(exercise, Choice):
        return Verdict(exercise, *_judge_choice(exercise, answer))
    return Verdict(exercise, *_judge_number(exercise, answer))


def _has_blank(answer: object) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(_has_blank, answer)))


def _judge_choice(exercise: Choice, answer: object) -> tuple[str, str]:
    if same(answer, exercise.solution):
        return "correct", exercise.moral
    for option, explanation in exercise.mistakes.items():
        if same(answer, option):
            return "mistake", explanation
    options = ", ".join(f'`"{word}"`' for word in sorted([exercise.solution, *exercise.mistakes]))
    return "wrong", f"Answer with one of these, in quotes: {options}."


def _diagnose(exercise: Number | Function, answers: list[Any]) -> tuple[str, str] | None:
    """The verdict, if the answers to all the cases follow the solution or one known mistake."""

    def follows(snippet: str, scale: int = 1) -> bool:
        for answer, case in zip(answers, exercise.cases, strict=True):
            expected = _outcome(run, snippet, case)
            if isinstance(answer, Exception) or isinstance(expected, Exception):
                if _failure(answer) is not _failure(expected) or snippet == exercise.solution:
                    return False
            elif not same(answer, expected if scale == 1 else np.multiply(expected, scale)):
                return False
        return True

    if follows(exercise.solution):
        return "correct", exercise.moral
    for snippet, explanation in exercise.mistakes.items():
        if follows(snippet):
            return "mistake", explanation
    if all(_is_fraction(run(exercise.solution, case)) for case in exercise.cases):
        if follows(exercise.solution, scale=100):
            return "mistake", PERCENTAGE
        for snippet, explanation in exercise.mistakes.items():
            if follows(snippet, scale=100):
                return "mistake", f"{explanation} Also, give a share of 1, not a percentage."
    return None


def _failure(outcome: Any) -> type | None:
    """How a calculation failed. Dividing by zero raises in Python, but gives NaN in NumPy."""
    if isinstance(outcome, Exception):
        return type(outcome)
    number = as_number(plain(outcome))
    return None if number is None or math.isfinite(number) else ZeroDivisionError


def _is_fraction(value: Any) -> bool:
    value = plain(value)
    if isinstance(value, list):
        return all(map(_is_fraction, value))
    return isinstance(value, float) and not abs(value) > 1


def _outcome(function: Callable[..., Any], *arguments: Any) -> Any:
    """What the function returns, or the exception that it raises."""
    try:
        with np.errstate(all="ignore"):
            return function(*arguments)
    except Exception as error:
        return error


def _judge_number(exercise: Number, answer: object) -> tuple[str, str]:
    if exercise.read:
        answer = _outcome(_read_drawing, exercise.read, answer)
        if isinstance(answer, Exception):
            return (
                "wrong",
                "I cannot find the drawing. Give `check` what your drawing call returns.",
            )
    if verdict := _diagnose(exercise, [answer]):
        return verdict
    if exercise.read:
        return "wrong", "The drawing does not show the right numbers yet. Try a hint."
    expected, given = plain(run(exercise.solution, exercise.given)), plain(answer)
    if isinstance(expected, list):
        return "wrong", _where_lists_differ(given, expected)
    if isinstance(given, list) and len(given) > 1:
        return "wrong", (
            f"The question asks for one number, and Python sees {len(given)} here. If you typed a "
            "comma inside a number, write it as `1700` or `0.25`."
        )
    number = as_number(given)
    if number is None:
        return "wrong", f"The question asks for a number, and this is `{written(given)}`."
    if isinstance(expected, float) and from_rounded_steps(number, expected):
        return "correct", exercise.moral
    if isinstance(expected, float) and same(number, expected, digits=range(1, 2)):
        return "wrong", "Close, but rounded too far. Keep two or more significant digits."
    if isinstance(expected, float) and math.isclose(number, expected, rel_tol=0.02):
        return "wrong", (
            "Close. Check the last digit, and round only at the end. If it is not the rounding, "
            "one of the numbers in your sum is slightly off."
        )
    return "wrong", (
        f"`{written(number)}` is not it, nor a mistake that I know. If you typed a calculation, "
        "check its brackets. Otherwise, try a hint."
    )


def _read_drawing(read: Callable[[Any], Any], drawing: Any) -> Any:
    """Takes the axes, their figure, or the list of lines that `plot` returns."""
    axes = (drawing[0] if isinstance(drawing, list) else drawing).axes
    return read(axes[0] if isinstance(axes, list) else axes)


def _where_lists_differ(given: Any, expected: list[Any], place: str = "The answer") -> str:
    if not isinstance(given, list) or len(given) != len(expected):
        return f"{place} should be a list of {len(expected)} items, and it is `{written(given)}`."
    index = next(i for i, item in enumerate(expected) if not same(given[i], item))
    if isinstance(expected[index], list):
        return _where_lists_differ(given[index], expected[index], f"Row {index + 1}")
    return f"{place} first goes wrong at item {index + 1}, `{written(given[index])}`."


def _call(function: Callable[..., Any], case: Inputs) -> Any:
    """By name if the learner kept the argument names, in any order; otherwise by position."""
    inputs = deepcopy(dict(case))
    parameters = inspect.signature(function).parameters.values()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return function(**inputs)
    needed = [p.name for p in parameters if p.name in inputs or p.default is p.empty]
    if inputs.keys() >= set(needed):
        return function(**{name: inputs[name] for name in needed})
    return function(*inputs.values())


def _judge_function(exercise: Function, answer: object) -> tuple[str, str]:
    if answer is ...:
        return "not tried", _UNTOUCHED
    if not callable(answer):
        return "wrong", (
            "This exercise asks for a function, so that it can be tried on several inputs. "
            "Give `check` the function's name, with no brackets after it."
        )
    results = [_outcome(_call, answer, case) for case in exercise.cases]
    if all(map(_has_blank, results)):
        return "not tried", _UNTOUCHED
    if verdict := _diagnose(exercise, results):
        return verdict
    expected = [run(exercise.solution, case) for case in exercise.cases]
    first = next(i for i, result in enumerate(results) if not same(result, expected[i]))
    inputs = ", ".join(f"{k}={written(v)}" for k, v in exercise.cases[first].items())
    result, wanted = results[first], written(expected[first])
    if isinstance(result, Exception):
        return "error", f"With `{inputs}` your function raised {explain(result, wanted)}"
    if result is None:
        return "wrong", (
            f"With `{inputs}` your function returned `None`. It needs a `return` on that path: "
            "printing a value does not hand it back."
        )
    message = f"With `{inputs}` your function gives `{written(result)}`, not `{wanted}`."
    if len({written(other) for other in results}) == 1:
        message += " It gives that for every input: does it use its arguments?"
    return "wrong", message
