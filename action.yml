name: Foreword
description: Show what a pull request does to each coding agent's guidance, and fail only on findings that are new or worse.

inputs:
  base:
    description: The revision to compare with. The default is the pull request's base. With neither, the whole project is checked.
  agents:
    description: Agent ids, separated by commas. The default is those in .foreword.json.
  fail-on:
    description: The severity from which the step fails. One of error, warning, note and never.
    default: error
  comment:
    description: Whether to keep one comment on the pull request up to date. Either true or false.
    default: 'true'
  working-directory:
    description: Where the repository is checked out.
    default: .
  token:
    description: For the comment. It needs write access to pull requests.
    default: ${{ github.token }}

# Inputs reach the steps as variables, never as text in a script.
runs:
  using: composite
  steps:
    - name: Build Foreword
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f out/main/cli.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run --silent build
        fi
    - name: Check guidance
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/action/run.mjs"
