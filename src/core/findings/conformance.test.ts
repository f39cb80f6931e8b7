import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readSuite, Sandbox } from '../../../conformance/suite.mjs'
import { nodeDisk } from '../../main/platform/node-disk'
import { selectAgents } from '../agents/select'
import { runTask } from '../base/task'
import { CachedDisk } from '../disk/cached-disk'
import { Place } from '../disk/place'
import { check } from '../use-cases/check'

const { trees, recordings } = readSuite(path.join(import.meta.dirname, '../../../conformance'))

/** By tree, a finding and how an agent's recorded preamble shows that it is due. */
const EVIDENCE = {
  'agents-only': ['nothing-arrives', (preamble) => preamble.trim() === ''],
  'claude-only': ['nothing-arrives', (preamble) => preamble.trim() === ''],
  'big-70k': ['cut', isCut],
  latin1: ['encoding', (preamble) => preamble.includes('\uFFFD')],
}

/** The trees that were built round such a mistake. In every other, the finding is a false alarm. */
const MISTAKEN = {
  misplaced: [
    'claude-code-agents-fallback',
    'claude-code-order',
    'claude-code-skills',
    'codex-fallback-names',
    'codex-skills-walk',
    'copilot-cli-modular-files',
    'copilot-cli-order',
    'copilot-cli-skill-checks',
    'every-name',
    'gemini-cli-skills-parsing',
    'letter-case',
    'luxe-skills-front-matter',
    'opencode-skills-parsing',
    'pi-personal-names',
    'pi-skills-walk',
    'shelley-name-order',
    'shelley-personal-four',
    'shelley-skills-folders',
    'skills-odd',
  ],
  'no-effect': [
    'claude-code-excludes',
    'claude-code-rules-unscoped',
    'claude-code-skills',
    'codex-fallback-names',
    'codex-project-config-trusted',
    'codex-project-config-undecided',
    'codex-project-untrusted',
    'codex-skills-disabled',
    'copilot-cli-loose-front-matter',
    'copilot-cli-modular-files',
    'opencode-instructions-absolute',
    'opencode-instructions-globs',
    'opencode-skills-folders',
    'pi-skills-front-matter',
    'pi-skills-settings',
    'pi-trust-never',
  ],
}

/** The start of the long file was sent, and not its end. */
function isCut(preamble, { files }) {
  const { parts } = Object.values(files).find((entry) => entry.parts)
  return preamble.includes(parts[0][0].trim()) && !preamble.includes(parts.at(-1)[0].trim())
}

function expectRecordedFindings(tree, findings) {
  const [id, isDue] = EVIDENCE[tree.name]
  const recorded = Object.keys(recordings).filter((agent) => recordings[agent].cases[tree.name])
  const due = recorded.filter((agent) => isDue(recordings[agent].cases[tree.name].preamble, tree))
  const found = findings.flatMap((finding) => (finding.id === id ? finding.agents : []))
  expect(due).not.toEqual([])
  expect(found).toEqual(expect.arrayContaining(due))
}

test('every tree that should show a finding is in the suite', () => {
  expect(trees.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(EVIDENCE)))
})

test.runIf(process.platform === 'linux').each(trees)(
  'findings in $set/$name are well formed, and agree with the recordings',
  (tree) => {
    const sandbox = new Sandbox(tree)
    onTestFinished(() => sandbox.remove())
    const machine = { disk: new CachedDisk(nodeDisk, path), home: sandbox.home, env: sandbox.env, platform: 'linux' }
    const { project: top, files } = new Place(machine, sandbox.cwd)
    const agents = selectAgents().map(({ id }) => id)
    const findings = [
      { agents, usedIn: [top] },
      { agents, project: { path: top } },
    ].flatMap((target) => runTask(check(machine, target)).findings)
    const malformed = findings.filter(
      ({ path: at, line, message, agents: ids }) =>
        !files.isPresent(at) || line < 1 || ids.length === 0 || !message.endsWith('.') || /undefined|NaN/.test(message),
    )
    expect(malformed).toEqual([])
    const isRecorded = (agent) => recordings[agent]?.cases[tree.name] !== undefined
    for (const [id, mistaken] of Object.entries(MISTAKEN)) {
      const alarms = findings.filter((finding) => finding.id === id && finding.agents.some(isRecorded))
      if (mistaken.includes(tree.name)) expect(alarms, id).not.toEqual([])
      else expect(alarms.map(({ message }) => message)).toEqual([])
    }
    if (EVIDENCE[tree.name]) expectRecordedFindings(tree, findings)
  },
)
