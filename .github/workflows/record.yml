name: Record the latest agents

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  record:
    strategy:
      fail-fast: false
      matrix:
        agent: [claude-code, cline, codex, copilot-cli, gemini-cli, opencode, pi]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    defaults:
      run:
        # Named, so that a pipe keeps the recorder's status.
        shell: bash
    env:
      AGENT: ${{ matrix.agent }}
    steps:
      - uses: actions/checkout@v5
        with:
          # The agent that is recorded can read the disk.
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Allow the namespaces that keep an agent off the network
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install ripgrep
        if: matrix.agent == 'opencode'
        run: sudo apt-get update && sudo apt-get install --yes ripgrep
      - run: npm ci --ignore-scripts
      - name: Record
        run: npm run --silent conformance:record -- "$AGENT@latest" 2>&1 | tee "$RUNNER_TEMP/record.log"
      - name: Sum up what differs
        if: ${{ !cancelled() }}
        run: |
          printf '## %s\n\n' "$AGENT" >> "$GITHUB_STEP_SUMMARY"
          sed '/^same /d; s/^/    /' "$RUNNER_TEMP/record.log" >> "$GITHUB_STEP_SUMMARY"
