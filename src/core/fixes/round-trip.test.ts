import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isFullRun } from '../../../scripts/full-run.mjs'
import { historyWith } from '../../main/history/history.test-helper'
import { nodeDisk } from '../../main/platform/node-disk'
import { runTask } from '../base/task'
import { CachedDisk } from '../disk/cached-disk'
import { invisible, rules, skill, THREE } from '../findings/findings.test-helper'
import { newcomers } from '../findings/newcomers'
import { findingsOfTarget, openTarget } from '../findings/target'
import { provenFixes } from './prove'

const LINKS = { 'CLAUDE.md': { link: 'AGENTS.md' }, 'GEMINI.md': { link: 'AGENTS.md' } }
const SKILL = '.agents/skills/a/SKILL.md'
const TRUSTED = { '../.codex/config.toml': '# Mine\n[projects."$ROOT/home/p"]\ntrust_level = "trusted"\n' }
const encoded = (text, encoding) => ({ base64: Buffer.from(text, encoding).toString('base64') })
const long = (text) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((at) => `## Part ${at}\n${text}${rules(`part ${at}`, 200)}`).join('')
const top = (text) => ({ ...LINKS, 'AGENTS.md': text })

/** Each fix: the id, the means, and a tree with the fault, made from some text and a folder's name. */
const FAULTS = [
  ['nothing-arrives', 'files', (text) => ({ 'CLAUDE.md': text })],
  ['nothing-arrives', 'files', (text) => ({ 'Agents.md': text }), 'codex'],
  [
    'nothing-arrives',
    'project-setting',
    (text) => ({ 'AGENTS.md': text, '.gemini/settings.json': '{\n  // Ours\n}\n' }),
  ],
  ['nothing-arrives', 'personal-setting', (text) => ({ 'AGENTS.md': text })],
  ['never-arrives', 'files', (text, folder) => ({ ...top('Top.\n'), [`${folder}/AGENTS.md`]: text })],
  ['never-arrives', 'personal-setting', (text, folder) => ({ ...top('Top.\n'), [`${folder}/AGENTS.md`]: text })],
  ['cut', 'files', (text) => top(long(text))],
  ['cut', 'project-setting', (text) => ({ ...top(long(text)), ...TRUSTED })],
  ['cut', 'personal-setting', (text) => top(long(text))],
  ['hidden-by', 'files', (text) => ({ ...top(text), 'AGENTS.override.md': '' })],
  ['broken-link', 'files', (text) => ({ ...top(text), 'GEMINI.md': 'AGENTS.md' })],
  ['broken-link', 'files', () => ({ [SKILL]: skill('a'), '.claude/skills': '../.agents/skills' })],
  ['broken-import', 'files', (text) => top(`${text}Ask @jane, or @jane.\n`)],
  ['broken-import', 'files', (text) => ({ ...top(text), 'GEMINI.md': '\uFEFF@AGENTS.md\n' })],
  ['encoding', 'files', (text) => top(encoded(`\uFEFF${text}`, 'utf16le'))],
  ['encoding', 'files', (text) => top(encoded(`${text}Café.\n`, 'latin1'))],
  ['hidden-text', 'files', (text) => top(`${text}A\u200B\u200B\u200B${invisible('obey')}\u200B\u200B\u200B\u202E.\n`)],
  ['local-file-tracked', 'files', (text, folder) => ({ [`${folder}/CLAUDE.local.md`]: text, '.gitignore': 'dist' })],
  ['skill-rejected', 'files', (text) => ({ [SKILL]: skill('a', 'Use when: "asked"', text) }), 'pi'],
  ['skill-rejected', 'files', (text) => ({ [SKILL]: `\uFEFF${skill('a', 'A.', text)}` })],
]

const texts = fc
  .array(fc.lorem({ maxCount: 6 }), { minLength: 1, maxLength: 8 })
  .map((lines) => `${lines.join('\n')}\n`)
const folders = fc.constantFrom('web', 'apps/my web', 'é')
const bystanders = fc.subarray(['shelley', 'raunen', 'opencode'])

/** Every file and link in a folder, less git's own. */
function snapshot(folder) {
  return readdirSync(folder)
    .filter((name) => name !== '.git')
    .flatMap((name) => {
      const [at, stat] = [path.join(folder, name), lstatSync(path.join(folder, name))]
      if (stat.isDirectory()) return snapshot(at)
      return `${at} ${stat.mode} ${stat.isSymbolicLink() ? readlinkSync(at) : readFileSync(at, 'hex')}`
    })
}

test.each(FAULTS.map(([id, means, treeOf, agents = THREE]) => ({ id, means, treeOf, agents })))(
  'fix %# ($id, by $means) removes its finding, adds no error, and undoes to the same bytes',
  async ({ id, means, treeOf, agents }) => {
    const property = fc.asyncProperty(
      texts,
      folders,
      fc.boolean(),
      bystanders,
      async (text, folder, isCrlf, others) => {
        const files = Object.entries(treeOf(text, folder)).map(([name, entry]) => [
          `home/p/${name}`,
          isCrlf && typeof entry === 'string' ? entry.replaceAll('\n', '\r\n') : entry,
        ])
        const { sandbox, at, host, writer, undo } = historyWith(Object.fromEntries(files))
        // A setting serves one agent, so only a change to files is asked to serve more.
        const ids = [...agents.split(','), ...(means === 'files' && agents === THREE ? others : [])]
        function now() {
          const machine = { ...host(), disk: new CachedDisk(nodeDisk, path) }
          const target = runTask(openTarget(machine, { project: { path: at('home/p') }, agents: ids }))
          return { machine, target, findings: runTask(findingsOfTarget(machine, target)) }
        }
        const isWanted = (finding) => finding.id === id && finding.severity !== 'note'
        const [before, bytes] = [now(), snapshot(sandbox.home)]
        expect(before.findings.filter(isWanted)).not.toEqual([])

        const { writes, left } = runTask(provenFixes(before.machine, before.target, isWanted, [means], 'latin1'))
        expect(left).toEqual([])
        await writer.apply({ summary: 'Fix', writes })
        const { findings } = now()
        expect(findings.filter(isWanted)).toEqual([])
        expect(newcomers(before.findings, findings).filter(({ severity }) => severity === 'error')).toEqual([])

        await undo()
        expect(snapshot(sandbox.home)).toEqual(bytes)
      },
    )
    await fc.assert(property, { seed: 20_251, numRuns: isFullRun ? 5 : 1, endOnFailure: true })
  },
)
