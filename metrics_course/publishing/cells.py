"""One notebook cell as HTML, for a page or for a slide."""

import ast
import re
from collections.abc import Mapping

from markupsafe import Markup
from nbformat import NotebookNode

from metrics_course.checking import find
from metrics_course.checking.answers import written
from metrics_course.checking.kinds import Function, Number, run
from metrics_course.checking.problems import wrong_answers
from metrics_course.quizzes import read_quiz

from .frames import Frames
from .lesson import argument_of, has_tag
from .markup import fill, markdown

_CHECK_CALL = re.compile(r"^check\(.*", re.MULTILINE | re.DOTALL)
_OUR_DRAWING = re.compile(r"^figures\.|\bdraw_")
_LIBRARIES = {"sklearn": "scikit-learn", "matplotlib": "Matplotlib", "scipy": "SciPy"}
_PANDAS_STYLE = re.compile(r"<style scoped>.*?</style>", re.DOTALL)


def cell_html(cell: NotebookNode, explorers: Mapping[str, Frames], on_slide: bool) -> Markup:
    if has_tag(cell, "quiz"):
        return fill("poll.html" if on_slide else "quiz.html", quiz=read_quiz(cell.source))
    if cell.cell_type == "markdown":
        return markdown(cell.source)
    if cell.cell_type != "code" or not cell.source.strip():
        return Markup()
    if has_tag(cell, "explorer"):
        return explorers[argument_of("explore", cell)].html
    if has_tag(cell, "widget"):
        return source_html(cell) + fill("widget.html")
    if cell.execution_count is None:
        raise ValueError("A cell has not been run. Store its outputs with metrics-course refresh.")
    if has_tag(cell, "exercise"):
        return _exercise_html(cell, on_slide)
    outputs = [_output_html(output) for output in cell.outputs]
    figures = [output for output in outputs if output.startswith("<figure")]
    if on_slide and figures:
        return Markup().join(outputs)
    return Markup().join([source_html(cell, only_figures=figures == outputs), *outputs])


def source_html(cell: NotebookNode, only_figures: bool = False) -> Markup:
    """Folded if it teaches nothing. All that has the class "source" obeys the code switch."""
    statements = statements_of(cell.source)
    imports = [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    only_sets_up = imports == statements or "use_course_style(" in cell.source
    if imports and only_sets_up and not cell.outputs:
        fold = "Set-up code"
    elif cell.outputs and only_figures and _only_draws(statements):
        fold = "Drawing code"
    else:
        fold = ""
    names_helpers = any(getattr(statement, "module", "") == "helpers" for statement in imports)
    return fill("source.html", source=cell.source, fold=fold, names_helpers=names_helpers)


def statements_of(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # a cell with one of IPython's % commands
        return []


def _only_draws(statements: list[ast.stmt]) -> bool:
    """With our own drawing functions. A cell that teaches Matplotlib, or computes, stays open."""

    def called(statement: ast.stmt) -> list[str]:
        calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
        return [ast.unparse(call.func) for call in calls]

    def draws(statement: ast.stmt) -> bool:
        return any(map(_OUR_DRAWING.search, called(statement)))

    def is_incidental(statement: ast.stmt) -> bool:
        only_names = isinstance(statement, ast.Assign) and called(statement) in ([], ["new_axes"])
        return only_names or isinstance(statement, ast.Expr)

    return any(map(draws, statements)) and all(draws(s) or is_incidental(s) for s in statements)


def starter_of(cell: NotebookNode) -> str:
    """An exercise's cell without its check."""
    return _CHECK_CALL.sub("", cell.source).strip()


def _exercise_html(cell: NotebookNode, on_slide: bool) -> Markup:
    exercise, starter = find(argument_of("check", cell)), starter_of(cell)
    result = ""
    if isinstance(exercise, Number) and exercise.code:  # its solution shows no value by itself
        result = written(run(exercise.solution, exercise.given))
    # A plain box stands in for the lines with a blank. The others hold what the question gives.
    given = [
        ast.get_source_segment(starter, statement) or ""
        for statement in statements_of(starter)
        if not any(getattr(node, "value", None) in (..., "...") for node in ast.walk(statement))
    ]
    return fill(
        "exercise.html",
        exercise=exercise,
        starter=starter,
        given="\n".join(given),
        is_function=isinstance(exercise, Function),
        needs=[_LIBRARIES.get(name, name) for name in exercise.needs],
        on_slide=on_slide,
        result=result,
        outputs=[_output_html(output) for output in cell.outputs[:-1]],
        mistakes=wrong_answers(exercise),
    )


def _output_html(output: NotebookNode) -> Markup:
    if output.output_type == "error":
        raise ValueError(f"A cell is stored with an error, {output.ename}: {output.evalue}")
    data = output.get("data", {"text/plain": output.get("text")})
    if html := data.get("text/html"):
        box = "<figure>{}</figure>" if html.startswith("<img") else '<div class="output">{}</div>'
        return Markup(box.format(_PANDAS_STYLE.sub("", html)))
    if "image/png" in data:
        figure = Markup('<figure><img alt="{}" src="data:image/png;base64,{}"></figure>')
        return figure.format(data.get("text/plain", "A figure"), data["image/png"])
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    return Markup('<pre class="output">{}</pre>').format(data.get("text/plain", "").rstrip())
