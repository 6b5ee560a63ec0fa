import pytest

from skillsentry.report.build import build_report
from skillsentry.report.formats import save
from tests.support import samples


@pytest.fixture(scope="session")
def saved_report(tmp_path_factory):
    return save(build_report(samples.unsafe_audit()), tmp_path_factory.mktemp("report"))
