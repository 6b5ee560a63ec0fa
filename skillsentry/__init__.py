"""SkillSentry audits an AI-agent skill by running it in a sealed box with decoys.

report = skillsentry.audit("./my-skill")
print(report.verdict, report.summary)
"""

# Nothing is imported here, not even `typing`: under `python -m` the current folder is still on the
# path, and it may be the skill under audit.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from skillsentry.api import Auditor, audit, audit_all, plan
    from skillsentry.config.settings import Settings
    from skillsentry.domain.errors import InfrastructureError, InputError, SkillSentryError
    from skillsentry.report.document import PlanReport, Report, ReportSet
    from skillsentry.report.formats import render
    from skillsentry.report.json_file import read_report
    from skillsentry.version import __version__

__all__ = [
    "Auditor",
    "InfrastructureError",
    "InputError",
    "PlanReport",
    "Report",
    "ReportSet",
    "Settings",
    "SkillSentryError",
    "__version__",
    "audit",
    "audit_all",
    "plan",
    "read_report",
    "render",
]

_LIGHTEST_FIRST = (
    "version",
    "domain.errors",
    "report.formats",
    "config.settings",
    "report.document",
    "report.json_file",
    "api",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home in _LIGHTEST_FIRST if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
