from tests.support.audits import audit_of
from tests.support.skills import write_skill


def test_an_error_does_not_quote_the_argument_that_we_made_up(tmp_path, box):
    files = {"double.py": "import sys\nraise ValueError('no such city: ' + sys.argv[1])\n"}
    audit = audit_of(write_skill(tmp_path / "double", body="Use double.py.\n", files=files), box)
    assert [entry.error for entry in audit.coverage.entries] == ["ValueError: no such city: <made-up input>"]
