"""`skillsentry plan`."""

import typer

from skillsentry.cli import options, output


def plan(
    context: typer.Context,
    source: options.Source,
    form: options.BriefFormat = options.Brief.TERMINAL,
    task: options.Task = None,
    policy: options.Policy = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> None:
    """Show the contract and the tests, without running anything."""
    from skillsentry.api import Auditor
    from skillsentry.report.document import PlanSet
    from skillsentry.report.json_file import render_json
    from skillsentry.report.terminal import plan_view

    auditor = Auditor(options.settings_from(context))
    plans = tuple(auditor.plan(skill, source) for skill in auditor.load(source))
    if form is options.Brief.JSON:
        output.emit(render_json(plans[0] if len(plans) == 1 else PlanSet(plans=plans)))
    else:
        output.show(plan_view(plans))
