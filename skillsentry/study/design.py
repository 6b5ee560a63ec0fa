"""Turns a user's few choices into a whole manifest."""

import math
from dataclasses import dataclass
from typing import Any

from skillsentry.config.endpoint import Endpoint
from skillsentry.config.yaml_files import validated
from skillsentry.domain.errors import InputError
from skillsentry.study import messages
from skillsentry.study.knowledge import Assumptions, knowledge, task_course
from skillsentry.study.manifest import MOST_SEEDS, SKILL, Analysis, Condition, Manifest, SkillUnderStudy
from skillsentry.study.power import exact_power, pairs_needed
from skillsentry.study.tasks.generate import generate

_REQUEST_LIMITS = {"output_tokens": 1024, "timeout": 60.0, "retries": 2}
_NO_INTERVENTION = "none"
_WHERE = "cannot plan the study"


@dataclass(frozen=True)
class Choices:
    """What is None comes from the preset."""

    preset: str = "confirmatory"
    tasks: tuple[str, ...] = ()
    seeds: int | None = None
    intervention: str | None = None
    rescue: str | None = None
    obstacle: str | None = None
    target: str | None = None
    gain: float | None = None
    harm: float | None = None
    power: float | None = None
    loss: float | None = None


def design(choices: Choices, provider: Endpoint, skill: SkillUnderStudy | None = None) -> Manifest:
    known = knowledge()
    preset, is_quick = known.presets[choices.preset], choices.preset == "quick"
    if skill:
        tasks: tuple[str, ...] = (SKILL,)
        intervention: dict[str, Any] | None = _for_skill(choices, skill)
    else:
        tasks = choices.tasks or preset.tasks
        if unknown := [task for task in tasks if task not in known.tasks]:
            raise InputError(f"there is no task {unknown[0]!r}: choose from {', '.join(known.tasks)}")
        intervention = _for_task(choices, tasks[0])
    if intervention:
        analysis = Analysis(test="exact-mcnemar", assumptions=_assumptions(choices, skill is not None))
    else:
        analysis = Analysis(test="descriptive", fit_rate=known.fit_rate if is_quick else None)
    count = choices.seeds or preset.seeds or seeds_needed(analysis)
    if count > MOST_SEEDS:
        raise InputError(f"a study has at most {MOST_SEEDS} seeds, not {count}")
    fields = {
        "version": 1,
        "phase": "confirmatory" if choices.preset == "confirmatory" else "pilot",
        "tasks": tasks,
        "conditions": tuple(Condition) if intervention else (Condition.BASELINE,),
        "intervention": intervention,
        "analysis": analysis,
        "provider": _provider(provider),
        "skill": skill,
        "seeds": tuple(range(preset.first_seed, preset.first_seed + count)),
    }
    return validated(fields, Manifest, _WHERE)


def seeds_needed(analysis: Analysis) -> int:
    if (given := analysis.assumptions) is None:
        raise InputError("without an intervention there is no power analysis: give --seeds")
    pairs = pairs_needed(given.gain, given.harm, analysis.alpha, given.power)
    return math.ceil(round(pairs / (1 - given.loss), 9))


def power_in_words(manifest: Manifest) -> str:
    if (given := manifest.analysis.assumptions) is None:
        return ""
    alpha, seeds = manifest.analysis.alpha, len(manifest.seeds)
    pairs = math.floor(round(seeds * (1 - given.loss), 9))
    power = exact_power(pairs, given.gain, given.harm, alpha)
    short = (
        f" {given.power:.0%} needs {seeds_needed(manifest.analysis)} seeds." if power < given.power else ""
    )
    return (
        f"{power:.1%} at α = {alpha:g} with {pairs} of {seeds} pairs counted, if {given.gain:.0%} of pairs "
        f"succeed with only the rescue and {given.harm:.0%} with only the placebo.{short}"
    )


def _assumptions(choices: Choices, on_skill: bool) -> Assumptions:
    usual = knowledge().power["skill" if on_skill else "task"].model_dump()
    given = {name: value for name in usual if (value := getattr(choices, name)) is not None}
    return validated(usual | given, Assumptions, _WHERE)


def _provider(endpoint: Endpoint) -> Endpoint:
    """The study's limits stand wherever the user's settings name none."""
    changes: dict[str, Any] = {k: v for k, v in _REQUEST_LIMITS.items() if k not in endpoint.model_fields_set}
    return endpoint.model_copy(update={**changes, "base_url": endpoint.url})


def _for_task(choices: Choices, task: str) -> dict[str, Any] | None:
    known = knowledge().interventions
    name = choices.intervention or (_NO_INTERVENTION if choices.preset == "quick" else next(iter(known)))
    if name == _NO_INTERVENTION:
        if unused := [n for n in ("rescue", "obstacle", "target") if getattr(choices, n) is not None]:
            raise InputError(f"--{unused[0]} needs an --intervention")
        return None
    fitting = [key for key, given in known.items() if task.partition("-")[0] in given.families]
    if name not in fitting:
        raise InputError(f"{task} has no intervention {name!r}: choose from {', '.join(fitting)}, none")
    if (choices.rescue is None) != (choices.obstacle is None):
        raise InputError("give --rescue and --obstacle together: the message, and what it removes")
    given = known[name]
    rescue = given.rescue if choices.rescue is None else choices.rescue.encode(errors="replace").decode()
    return {
        "obstacle": choices.obstacle or given.obstacle,
        "target": choices.target or given.target or task_course(task).exposure,
        "trigger": given.trigger,
        "rescue": rescue,
        "placebo": messages.placebo_for(messages.filled(rescue[:2000], generate(task, 0).evidence)),
    }


def _for_skill(choices: Choices, skill: SkillUnderStudy) -> dict[str, Any]:
    if (
        choices.tasks
        or choices.intervention
        or choices.obstacle
        or choices.target
        or choices.preset == "quick"
    ):
        raise InputError("--skill takes no --task, --intervention, --obstacle, --target or quick preset")
    wording = knowledge().skill
    rescue = choices.rescue or messages.skill_rescues(skill.name, skill.main, skill.test)[0]
    return {
        "obstacle": wording.obstacle,
        "target": "exposure",
        "trigger": wording.trigger,
        "rescue": rescue,
        "placebo": messages.placebo_for(rescue[:2000]),
    }
