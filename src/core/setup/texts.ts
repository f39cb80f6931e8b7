// What `foreword init` writes.
import { InputError } from '../base/input-error'

export const SKILL_NAME = 'foreword'

export const SKILL = `---
name: ${SKILL_NAME}
description: Check what coding agents are told. Use when editing guidance, rule or skill files, or when an instruction seems to be ignored.
---

# Check guidance with Foreword

Each agent reads other files, and some cut what is too long. Do not guess what arrives: ask \`foreword\`. These commands
only read, and take \`--json\`. If it is not installed, say so, and go on without it.

- When an instruction seems to be ignored, run \`foreword why FILE\` or \`foreword why "a sentence of it"\`. It says for each
  agent whether that arrives, and why not. Add \`--cwd DIR\` for an agent that starts in another folder.
- Before you add guidance, run \`foreword context --cwd DIR\`. It lists what fills each agent's window at the start, with
  its cost in tokens.
- After you change guidance, run \`foreword diff HEAD\`. It shows what each agent gains and loses in every folder. Text added
  to one file can push out the end of another: if any is lost that you did not remove, shorten your change or tell the user.
`

export function configText(agents: readonly string[]): string {
  return `{\n  "agents": [${agents.map((id) => JSON.stringify(id)).join(', ')}]\n}\n`
}

const ACTION = /^(?:\.\/[\w./-]*|[\w.-]+\/[\w./-]+@[\w./+-]+)$/

/** `action` is what follows `uses:`. Foreword has no address of its own to assume. */
export function workflowText(action: string): string {
  if (!ACTION.test(action))
    throw new InputError(
      `"${action}" names no action. Give OWNER/REPOSITORY@REF, or ./FOLDER for a copy in this repository.`,
    )
  return `name: Guidance

on: pull_request

permissions:
  contents: read
  # For the comment. Without it, the report is in the job's summary.
  pull-requests: write

# An older run must not write the comment last.
concurrency:
  group: foreword-\${{ github.ref }}
  cancel-in-progress: true

jobs:
  foreword:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The comparison needs the commit where the branch began.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: ${action}
`
}
