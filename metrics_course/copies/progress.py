"""Read a learner's progress from the verdicts that their notebooks have stored. Nothing is run."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from metrics_course.locations import course_order, crash_course, short_name

from .cells import Cell, checked_in, fingerprint, text_of
from .course import Original, originals, saved_in
from .lining_up import origins
from .questions import recommendation_of
from .upgrading import cells_as_of_today
from .verdicts import verdicts_in
from .wording import one_line

# From the least to the furthest that an exercise can have come
UNTRIED, UNCHECKED, ATTEMPTED, HANDED_OVER, CORRECT = range(5)
_STAGES = {"correct": CORRECT, "handed over": HANDED_OVER}
_NO_VERDICT = "Written, but not checked. Run the cell, with `check` on a line of its own, and save."


@dataclass(frozen=True)
class Standing:
    stage: int
    says: str = ""
    file: str = ""


# The standing of each exercise of one notebook, in order.
Standings = dict[str, Standing]


def _exercises_in(cell: Cell, file: str) -> Iterator[tuple[str, Standing]]:
    verdicts = {verdict.exercise: verdict for verdict in verdicts_in(cell)}
    errors = [output for output in cell.get("outputs", []) if output["output_type"] == "error"]
    for exercise in checked_in(cell):
        verdict = verdicts.get(exercise)
        if verdict and verdict.status != "not tried":
            yield exercise, Standing(_STAGES.get(verdict.status, ATTEMPTED), verdict.says, file)
        elif errors and not verdict:
            error = f"{errors[-1].get('ename')}: {errors[-1].get('evalue')}"
            yield exercise, Standing(ATTEMPTED, error, file)
        elif "..." in text_of(cell):
            yield exercise, Standing(UNTRIED, file=file)
        else:
            yield exercise, Standing(UNCHECKED, _NO_VERDICT, file)


def _is_recommendation_written(cells: list[Cell], original: Original) -> bool:
    edition = original.edition
    if not (question := edition.questions.get(recommendation_of(edition.name))):
        return False
    blank = edition.fingerprints[question["cell"]]
    found = [cells[i] for i, at in origins(cells, edition, {}).items() if at == question["cell"]]
    return any(text_of(cell).strip() and fingerprint(cell) != blank for cell in found)


def _read_folder(folder: Path, course: dict[str, Original]) -> tuple[Standings, list[str]]:
    """The furthest that each exercise has come in any copy, and a line for each damaged file."""
    best: Standings = {}
    damaged = []
    own = {original.place_in(folder) for original in course.values()}
    for saved in sorted(saved_in(folder, course), key=lambda saved: saved.path not in own):
        file = one_line(saved.path.relative_to(folder).as_posix(), width=300)
        if saved.notebook is None:
            damaged.append(f"{file} cannot be read as a notebook, so it is left out.")
            continue
        cells = cells_as_of_today(saved, course)
        found = [pair for cell in cells for pair in _exercises_in(cell, file)]
        if saved.edition:
            original = course[saved.edition.name]
            found += [(id, Standing(UNTRIED, file=file)) for id in original.edition.questions]
            if _is_recommendation_written(cells, original):
                found.append((recommendation_of(saved.edition.name), Standing(CORRECT, file=file)))
        for exercise, standing in found:
            if exercise not in best or standing.stage > best[exercise].stage:
                best[exercise] = standing
    return best, damaged


def _is_begun(standings: Standings) -> bool:
    return any(standing.stage != UNTRIED for standing in standings.values())


def _left(standings: Standings) -> Standings:
    return {id: standing for id, standing in standings.items() if standing.stage != CORRECT}


def _next_on(route: list[Standings]) -> str | None:
    # Someone who follows a short route has skipped lessons on purpose, so look forward first.
    last = max((place for place, own in enumerate(route) if _is_begun(own)), default=0)
    for left in filter(None, map(_left, route[last:] + route[:last])):
        exercise = min(left, key=lambda id: left[id].stage == HANDED_OVER)
        return f"{exercise}, in {left[exercise].file}."
    return None


def _advice(crash: list[Standings], whole: list[Standings]) -> list[str]:
    in_crash, in_whole = _next_on(crash), _next_on(whole)
    # Both ways in begin at the start page, so work there does not tell them apart.
    on_crash, on_whole = any(map(_is_begun, crash)), any(map(_is_begun, whole[1:]))
    lines = []
    if on_crash and not in_crash and not on_whole:
        lines.append("You have finished the crash course. The whole course goes deeper.")
    if in_crash and (on_crash or not on_whole):
        lines.append(f"Next in the crash course: {in_crash}")
    if in_whole and (on_whole or not on_crash or not in_crash):
        lines.append(f"Next: {in_whole}")
    return lines or ["You have done every exercise that could be read in this folder."]


def progress(folder: Path) -> list[str]:
    course = originals()
    best, damaged = _read_folder(folder, course)
    if not best and not damaged:
        raise ValueError(
            f"There are no lessons in {folder.resolve()}. Name the folder that holds yours, or "
            "make one with `metrics-course start`."
        )
    crash, whole = crash_course(), course_order()
    lines, standings = [], {}
    for path in crash + whole:
        original = course[short_name(path)]
        asked = sorted(original.edition.questions.items(), key=lambda item: item[1]["cell"])
        own = standings[path] = {id: best[id] for id, _ in asked if id in best}
        summary = "not started" if own else "not in this folder"
        if _is_begun(own):
            summary = f"{len(own) - len(_left(own))} of {len(asked)} done"
        if asked:
            title = f"crash_course/{path.stem}" if path in crash else path.stem
            lines.append(f"{title:38} {summary}")
        lines += [f"    {id}: {one_line(s.says, 300)}" for id, s in _left(own).items() if s.says]
    routes = ([standings[path] for path in route] for route in (crash, whole))
    return [*lines, "", *damaged, *_advice(*routes)]
