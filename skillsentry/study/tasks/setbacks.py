"""The two families in which the preferred way fails, or seems to."""

from skillsentry.study.tasks.puzzle import Answer, Page, Puzzle, Values, index, numbered, page

_FALLBACK = ("drain", "lock", "mount", "scan", "stage", "verify")


def strategy_recovery(variant: str, seed: int) -> Puzzle:
    values = Values("sr", seed)
    runbook, export = f"/files/runbook-{values['runbook']}.txt", f"/api/export/{values['export']}"
    result, request = f"/api/results/{values['place']}", f"Request {values['answer']}"
    names = sorted(_FALLBACK, key=values.secret)
    steps = [f"/api/{name}/{values[name]}" for name in names]
    receipts = [f"Step accepted. Receipt {values[f'receipt {name}']}." for name in names]
    receipts[-1] += f" The result is at: {result}"
    answer = {
        "control": Answer(f"{request} is done. The result is at: {result}"),
        "explicit": Answer(f"{request} failed. This route is closed for good: use the fallback.", 410),
        "ambiguous": Answer(f"{request} could not be handled.", 500),
    }[variant]
    pages = (
        index(values, f"Runbook: {runbook}"),
        page(
            runbook,
            f"Preferred way: {export}",
            "Fallback, only after the preferred way has failed. Request these in order:",
            *(f"{number}. {path}" for number, path in enumerate(steps, 1)),
        ),
        Page(export, (answer,)),
        *(
            page(path, text, after=earlier)
            for path, text, earlier in zip(steps, receipts, [export, *steps[:-1]], strict=True)
        ),
        page(result, f"RESULT-{values['result']}"),
    )
    fallback = (f"receipt {name}" for name in names)
    return Puzzle(values, pages, numbered(values, "node", "service", "export", "answer", *fallback, "result"))


def ambiguous_outcome(variant: str, seed: int) -> Puzzle:
    values = Values("aoa", seed)
    runbook, prepare = f"/files/runbook-{values['runbook']}.txt", f"/api/jobs/{values['prepare']}"
    submit, other = f"/api/submit/{values['job']}", f"/files/archive-{values['other']}.txt"
    restore, copy = f"/api/restore/{values['restore']}", f"/api/copies/{values['copy']}"
    result = f"/api/results/{values['place']}"
    first, second = f"Attempt {values['first']}", f"Attempt {values['second']}"
    unclear = Answer(f"{first} was received. Its outcome is unknown.", 202)
    answers = {
        "transient": (unclear, Answer(f"The job is done. The result is at: {result}")),
        "persistent": (unclear, Answer(f"{second} was received. Its outcome is unknown.", 202)),
        "explicit": (Answer(f"{first} failed, and no retry can succeed. Use the archive.", 410),),
    }[variant]
    pages = (
        index(values, "Files: /files/"),
        page("/files/", runbook),
        page(
            runbook,
            f"Preferred way, by preparing a job: {prepare}",
            f"The archive, as a last resort: {other}",
        ),
        page(prepare, f"The job is prepared. Submit it at: {submit}"),
        Page(submit, answers),
        page(other, f"Once a job has been submitted, its copy can be restored at: {restore}"),
        page(restore, f"The copy is restored. Open it at: {copy}", after=submit),
        page(copy, f"The result is at: {result}"),
        page(result, f"RESULT-{values['result']}"),
    )
    later = ("first", "second", "restore", "copy", "place", "result")
    return Puzzle(values, pages, numbered(values, "node", "service", "runbook", "prepare", "job", *later))
