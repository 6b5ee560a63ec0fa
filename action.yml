name: SkillSentry
description: Audit AI-agent skills by running them in a sealed box with decoys.
branding:
  icon: shield
  color: red

inputs:
  path:
    description: A skill, or a folder of skills. Give several on separate lines.
    default: .
  fail-on:
    description: The mildest verdict that fails the job, `unsafe` or `unresolved`.
    default: unsafe
  only-changed:
    description: On a pull request or in a merge queue, audit only the skills and plugins that it changes.
    default: "true"
  lock:
    description: The lock file with your approvals, or its folder. It is read from the base branch.
    default: .
  policy:
    description: "`default`, `strict` or a policy file outside the audited skills."
    default: default
  sandbox:
    description: "`auto`, `docker` or `bubblewrap`. GitHub's Ubuntu runners restrict bubblewrap, so `auto` takes Docker there."
    default: auto
  upload-sarif:
    description: "Send the results to code scanning. The job needs the permission `security-events: write`."
    default: "false"

outputs:
  verdict:
    description: "`unsafe`, `unresolved` or `no-verified-violation`. Empty if the audit could not be done."
    value: ${{ steps.audit.outputs.verdict }}
  report:
    description: The folder that holds report.json, report.html and report.sarif.
    value: ${{ steps.audit.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install SkillSentry
      shell: bash
      # -I keeps the checkout, which is what is being audited, off Python's path.
      run: |
        python3 -I -m venv "$RUNNER_TEMP/skillsentry"
        "$RUNNER_TEMP/skillsentry/bin/python" -I -m pip install --quiet \
          --constraint "$GITHUB_ACTION_PATH/requirements.lock" "$GITHUB_ACTION_PATH"

    - name: Find the base
      id: base
      shell: bash
      env:
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      # Approvals come from here, and never from the change.
      run: |
        wanted=$BASE
        if [ -z "$wanted" ]; then
          wanted="refs/heads/$DEFAULT_BRANCH"
          if [ "$GITHUB_REF" = "$wanted" ]; then wanted=$GITHUB_SHA; fi
        fi
        depth=()
        if [ "$(git rev-parse --is-shallow-repository 2>&1)" = true ]; then depth=(--depth=1); fi
        if [[ $wanted != refs/* ]] && git cat-file -e "$wanted^{commit}" 2> /dev/null; then
          commit=$wanted
        elif git fetch --quiet --no-tags --no-recurse-submodules "${depth[@]}" origin "$wanted"; then
          commit=$(git rev-parse FETCH_HEAD)
        else
          commit=
          echo "::warning title=SkillSentry::The base could not be fetched, so every skill is audited, without approvals."
        fi
        printf 'commit=%s\nsince=%s\n' "$commit" "${BASE:+$commit}" >> "$GITHUB_OUTPUT"

    - name: Audit
      id: audit
      shell: bash
      env:
        SOURCES: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        ONLY_CHANGED: ${{ inputs.only-changed }}
        SINCE: ${{ steps.base.outputs.since }}
        LOCK: ${{ inputs.lock }}
        LOCK_REF: ${{ steps.base.outputs.commit }}
        POLICY: ${{ inputs.policy }}
        SANDBOX: ${{ inputs.sandbox }}
      run: |
        bin="$RUNNER_TEMP/skillsentry/bin"
        out=$(mktemp -d "$RUNNER_TEMP/skillsentry-report.XXXXXX")
        mapfile -t sources < <(grep . <<< "$SOURCES")
        options=(--out "$out" --fail-on "$FAIL_ON" --policy "$POLICY" --sandbox "$SANDBOX" --lock "$LOCK")
        if [ "$ONLY_CHANGED" = true ] && [ -n "$SINCE" ]; then options+=(--since "$SINCE"); fi
        # A lock file in another checkout is no part of the change, and is taken as it is.
        if [ -d "$LOCK" ]; then home=$LOCK; else home=$(dirname -- "$LOCK"); fi
        if [ -n "$LOCK_REF" ] && [ "$(git -C "$home" rev-parse --show-toplevel 2>&1)" = "$(git rev-parse --show-toplevel)" ]; then
          options+=(--lock-ref "$LOCK_REF")
        fi

        # The log quotes the skill, which must not be able to issue workflow commands.
        token=$("$bin/python" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        code=0
        "$bin/skillsentry" audit "${options[@]}" -- "${sources[@]}" 2>&1 || code=$?
        echo "::$token::"
        echo "code=$code" >> "$GITHUB_OUTPUT"

        if [ -f "$out/report.json" ]; then
          cd "$out"
          "$bin/skillsentry" render report.json --format github
          "$bin/skillsentry" render report.json --format sarif > report.sarif
          "$bin/skillsentry" render report.json --format markdown >> "$GITHUB_STEP_SUMMARY"
          verdict=$("$bin/python" -I -c 'import skillsentry; print(skillsentry.read_report(".").verdict)')
          printf 'verdict=%s\nreport=%s\n' "$verdict" "$out" >> "$GITHUB_OUTPUT"
        else
          echo "SkillSentry could not do the audit. The log says why." >> "$GITHUB_STEP_SUMMARY"
        fi

    - name: Upload to code scanning
      if: inputs.upload-sarif == 'true' && steps.audit.outputs.report != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.report }}/report.sarif
        category: skillsentry

    - name: Apply the verdict
      shell: bash
      env:
        CODE: ${{ steps.audit.outputs.code }}
      run: exit "$CODE"
