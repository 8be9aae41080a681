"""A student's feedback page: each task by name, with its points, its diagnosis and their work."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from nbconvert.exporters import Exporter, HTMLExporter
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode, v4
from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.preprocessors import GetGrades
from nbgrader.utils import is_grade, is_locked, is_solution

from metrics_course.checking.markup import inline_html
from metrics_course.publishing.markup import TEMPLATES, code_block
from metrics_course.publishing.worksheet import without_links

from .as_text import is_verdict, picture, text
from .assignment import Assignment
from .homework import KEY
from .marks import grades_of
from .restoring import OWN
from .running import facts_of
from .source import WRITE_HERE, WRITTEN

_TEMPLATES = TEMPLATES.overlay(loader=jinja2.PackageLoader(__package__))


@dataclass(frozen=True)
class Task:
    name: str
    points: float
    out_of: float
    passed: bool
    is_by_hand: bool
    diagnosis: str
    model_answer: str
    work: list[NotebookNode]
    comments: list[str]
    rubric: str


def page(run: NotebookNode, submission: SubmittedAssignment) -> str:
    return _fill("page.html", run, submission)


def as_notebook(run: NotebookNode, submission: SubmittedAssignment) -> str:
    """Canvas gives a feedback file the name of the file that the student handed in."""
    output = v4.new_output("display_data", data={"text/html": _fill("body.html", run, submission)})
    return v4.writes(v4.new_notebook(cells=[v4.new_code_cell(id="feedback", outputs=[output])]))


def _fill(template: str, run: NotebookNode, submission: SubmittedAssignment) -> str:
    tasks, rest = _tasks(run, submission)
    penalty = sum(each.late_submission_penalty or 0 for each in submission.notebooks)
    headings = (c.source for c in run.cells if is_locked(c) and c.cell_type == "markdown")
    titles = [source.splitlines()[0][2:] for source in headings if source.startswith("# ")]
    return _TEMPLATES.get_template(template).render(
        title=titles[0] if titles else submission.name,
        student=submission.student_id.replace("_", " "),
        points=max(0, sum(task.points for task in tasks) - penalty),
        penalty=penalty,
        notes=run.metadata[KEY].notes,
        tasks=tasks,
        rest=rest,
        untouched=WRITE_HERE,
        code=code_block,
        shown=_shown,
        message=lambda said: Markup(inline_html(without_links(said))),
    )


def _tasks(
    run: NotebookNode, submission: SubmittedAssignment
) -> tuple[list[Task], list[NotebookNode]]:
    """A task's work is all that the student wrote since the task before. Any more comes last."""
    grades = grades_of(submission)
    comments = {c.name: c.manual_comment for each in submission.notebooks for c in each.comments}
    noun = "Task" if submission.name.startswith("lab") else "Exercise"
    tasks: list[Task] = []
    work, asked = [], ""
    for cell in run.cells:
        if is_solution(cell) or (cell.id.startswith(OWN) and cell.source.strip()):
            work.append(cell)
        elif cell.cell_type == "markdown":
            asked = cell.source
        if not is_grade(cell):
            continue
        id, outputs = cell.metadata.nbgrader.grade_id, cell.get("outputs", [])
        numbered = f"{noun} {len(tasks) + 1}: {id.partition('-')[2].replace('-', ' ') or id}"
        said = [o.get("evalue") or facts_of(o).get("passed") for o in outputs]
        task = Task(
            name="Written answer" if id == WRITTEN else numbered,
            points=grades[id].score,
            out_of=grades[id].max_score,
            passed=not any(output.output_type == "error" for output in outputs),
            is_by_hand=grades[id].manual_score is not None,
            diagnosis=" ".join(map(str, filter(None, said))),
            model_answer="".join(output.get("text", "") for output in outputs),
            work=work,
            comments=[comments[each.id] for each in work if comments.get(each.id)],
            rubric=asked if id == WRITTEN else "",
        )
        tasks.append(task)
        work = []
    return tasks, work


def _shown(cell: NotebookNode) -> list[tuple[str, str]]:
    """Each output as a picture or as text. A verdict's box speaks to someone in JupyterLab."""
    shown = []
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            shown.append(("", f"{output.ename}: {output.evalue}"))
        elif not is_verdict(output):
            shown.append((picture(output), strip_ansi(output.get("text") or text(output))))
    return shown


class Page(Exporter):
    """For `nbgrader generate_feedback`. The teacher's own assignments get nbgrader's page."""

    parent: Any  # nbgrader's converter

    file_extension = ".html"

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Before there was a sandbox, a student's code could leave notebooks beside the marked one.
        for folder, files in self.parent.assignments.items():
            assignment = Assignment(self.parent.coursedir, Path(folder).name)
            if assignment.is_ours:
                files[:] = [
                    file for file in files if Path(file).name == assignment.released[0].name
                ]

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        names, course = resources["nbgrader"], self.parent.coursedir
        if not Assignment(course, names["assignment"]).is_ours:
            theirs = HTMLExporter(parent=self.parent)
            theirs.register_preprocessor(GetGrades)
            theirs.register_preprocessor("nbconvert.preprocessors.CSSHTMLHeaderPreprocessor", True)
            return theirs.from_filename(filename, resources, **options)
        with Gradebook(course.db_url, course.course_id) as gradebook:
            submission = gradebook.find_submission(names["assignment"], names["student"])
            html = page(v4.reads(Path(filename).read_bytes()), submission)
        return html, resources | {"output_extension": self.file_extension}
