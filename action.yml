name: Modwright
description: Check mods against the game's red lines, run their scenarios, and annotate the faulty lines.
branding:
  icon: check-square
  color: green
inputs:
  path:
    description: The mods to check, one path a line. Each is a mod folder, a zip, or a folder of those.
    default: .
  mods:
    description: Dependencies that only load, one path a line.
    default: ""
  base:
    description: The game's own mod, in place of the bundled base.
    default: ""
  previous:
    description: The mod or folder of mods in `path` as it was before. Updates that break saves then fail.
    default: ""
  trust-config:
    description: Take base and mods from the checkout's modwright.toml. For your own mods only.
    default: "false"
  strict:
    description: Fail on warnings too.
    default: "false"
  trust-allow:
    description: Honour the warnings that mods accept under [allow]. For your own mods only.
    default: "false"
  ignore-allow:
    description: Report every warning under [allow], base's too.
    default: "false"
  lock:
    description: A lock file that the mods must match.
    default: ""
  test:
    description: Run the mods' scenarios.
    default: "true"
  balance:
    description: Have bots play what the mods can affect, and fail if they upset the game's balance.
    default: "false"
  sarif:
    description: Also write the findings of the check to this file, as SARIF.
    default: ""
  plugins:
    description: Plugins to install, one pip requirement a line. They run as trusted code.
    default: ""
  lang:
    description: The language of the annotations, en or zh-CN.
    default: en
  python-version:
    description: The Python to run on.
    default: "3.11"
outputs:
  python:
    description: The Python of the environment that holds Modwright.
    value: ${{ steps.install.outputs.python }}
runs:
  using: composite
  steps:
    - id: setup
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false
    # Inputs travel in variables, so the shell never reads them as code. With -I, Python imports nothing
    # from the working folder, which holds a stranger's files.
    - id: install
      name: Install Modwright
      shell: bash
      env:
        PYTHON: ${{ steps.setup.outputs.python-path }}
        PLUGINS: ${{ inputs.plugins }}
      run: |
        venv="$RUNNER_TEMP/modwright"
        "$PYTHON" -I -m venv "$venv"
        python="$venv/bin/python"
        [ "$RUNNER_OS" != Windows ] || python="$venv/Scripts/python.exe"
        packages=("$GITHUB_ACTION_PATH")
        while IFS=$' \t\r' read -r line; do [ -z "$line" ] || packages+=("$line"); done <<< "$PLUGINS"
        "$python" -I -m pip install --quiet --disable-pip-version-check "${packages[@]}"
        echo "python=$python" >> "$GITHUB_OUTPUT"
    - name: Check the mods
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        PATHS: ${{ inputs.path }}
        MODS: ${{ inputs.mods }}
        BASE: ${{ inputs.base }}
        PREVIOUS: ${{ inputs.previous }}
        TRUST_CONFIG: ${{ inputs.trust-config }}
        STRICT: ${{ inputs.strict }}
        TRUST_ALLOW: ${{ inputs.trust-allow }}
        IGNORE_ALLOW: ${{ inputs.ignore-allow }}
        LOCK: ${{ inputs.lock }}
        TEST: ${{ inputs.test }}
        BALANCE: ${{ inputs.balance }}
        SARIF: ${{ inputs.sarif }}
        MODWRIGHT_LANG: ${{ inputs.lang }}
      run: |
        modwright() { "$PYTHON" -I -X utf8 -m modwright "$@"; }
        load=()
        case "$TRUST_CONFIG" in true | True | TRUE) ;; *) load+=(--no-config) ;; esac
        [ -z "$BASE" ] || load+=("--base=$BASE")
        while IFS=$' \t\r' read -r line; do [ -z "$line" ] || load+=("--mods=$line"); done <<< "$MODS"
        load+=(--)
        paths=()
        while IFS=$' \t\r' read -r line; do [ -z "$line" ] || paths+=("$line"); done <<< "${PATHS:-.}"
        check=(check)
        diff=(diff)
        case "$STRICT" in true | True | TRUE) check+=(--strict); diff+=(--strict) ;; esac
        case "$TRUST_ALLOW" in true | True | TRUE) check+=(--trust-allow) ;; *) check+=(--no-trust-allow) ;; esac
        case "$IGNORE_ALLOW" in true | True | TRUE) check+=(--ignore-allow) ;; esac
        [ -z "$LOCK" ] || check+=("--lock=$LOCK")
        if [ -n "$SARIF" ]; then
          mkdir -p -- "$(dirname -- "$SARIF")"
          rm -f -- "$SARIF" # The checkout may hold a link of that name.
          modwright "${check[@]}" --format sarif "${load[@]}" "${paths[@]}" > "$SARIF" || true
        fi
        modwright "${check[@]}" --format github "${load[@]}" "${paths[@]}"
        [ -z "$PREVIOUS" ] || modwright "${diff[@]}" --format github "${load[@]}" "$PREVIOUS" "${paths[@]}"
        case "$TEST" in false | False | FALSE) ;; *) modwright test --format github "${load[@]}" "${paths[@]}" ;; esac
        case "$BALANCE" in true | True | TRUE) modwright balance check "${load[@]}" "${paths[@]}" ;; esac
