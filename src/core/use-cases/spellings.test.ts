// On a disk that ignores case.
import { expect, test } from 'vitest'
import { selectAgents } from '../agents/select'
import { runTask } from '../base/task'
import { ABSENT, textFile } from '../disk/contents'
import { resolveTyped } from '../disk/typed-path'
import { projectWith, rules, skill, TOP } from '../findings/findings.test-helper'
import { auditOf } from '../findings/target'
import { planFix } from '../fixes/planners'
import { previewOf, repository } from '../preview/preview.test-helper'
import { planRename } from '../skills/actions'

const MAC = { platform: 'darwin', ignoresCase: true }
const preambleOf = (id, tree, options) => previewOf(selectAgents([id])[0], tree, { ...MAC, ...options }).preamble

test('Codex’s trust is found from another spelling of the folder', () => {
  const tree = {
    ...repository('/home/Shop'),
    '/home/.codex/config.toml': '[projects."/home/Shop"]\ntrust_level = "trusted"',
    '/home/Shop/.codex/config.toml': 'project_doc_max_bytes = 2',
    '/home/Shop/AGENTS.md': 'abc',
  }
  expect(preambleOf('codex', tree, { cwd: '/home/shop' })).toContain('for /home/Shop\n\n<INSTRUCTIONS>\nab\n')
})

test('an agent that takes its folders from the shell sees them as they are spelled there', () => {
  const tree = { '/Home/AGENTS.md': 'Home.', '/Home/Code/AGENTS.md': 'Code.', '/Home/Code/Shop/x': '' }
  const from = (cwd, HOME) => preambleOf('raunen', tree, { cwd, home: '/Home', env: { HOME } })
  expect(from('/home/code/shop', '/home')).toBe('--- ~/code/AGENTS.md ---\nCode.')
  expect(from('/home/code/shop', '/Home')).toContain('--- /home/AGENTS.md ---\nHome.')
})

test('“Correct the name” removes the old spelling first', () => {
  const files = { 'agents.md': rules('the shop') }
  // Agents find the file on such a disk, so the finding comes from one where case counts.
  const exact = projectWith(files, 'codex')
  const finding = exact.findings().find(({ cause }) => cause === 'letter-case')
  const audit = runTask(auditOf(exact.machine, exact.target))
  expect(runTask(planFix(projectWith(files, 'codex', MAC).machine, audit, finding, 'files')).writes).toMatchObject([
    { path: `${TOP}/agents.md`, after: ABSENT },
    { path: `${TOP}/AGENTS.md`, before: ABSENT, after: textFile(files['agents.md']) },
  ])
})

test('a skill’s folder cannot change its case alone, and the message says what to do', () => {
  const { place } = projectWith({ '.agents/skills/Ship/SKILL.md': skill('Ship') }, 'codex', MAC)
  const path = `${TOP}/.agents/skills/Ship/SKILL.md`
  expect(() => planRename(place.files, { path, paths: [path], kind: 'skill' }, 'ship')).toThrow('another name first')
})

test('a full path loses the quotes round it, and a name keeps its own', () => {
  const windows = { platform: 'win32', home: 'C:\\me' }
  expect(resolveTyped(windows, 'C:\\me', '"D:\\My Code\\shop" ')).toBe('D:\\My Code\\shop')
  expect(resolveTyped({ platform: 'linux', home: '/me' }, '/me', '"shop"')).toBe('/me/"shop"')
})

test('a path of Windows loses the prefix that lifts the limit on its length', () => {
  const resolved = (typed) => resolveTyped({ platform: 'win32', home: 'C:\\me' }, 'C:\\me', typed)
  expect(resolved('\\\\?\\D:\\shop')).toBe('D:\\shop')
  expect(resolved('"\\\\?\\UNC\\server\\share\\shop"')).toBe('\\\\server\\share\\shop')
})
