import { expect, test } from 'vitest'
import { homeWith, text } from './skills.test-helper'

test('Diff has what is attached on read', async () => {
  const { call, sandbox } = await homeWith({
    'p/AGENTS.md': 'Top.\n',
    'p/CLAUDE.md': 'Top.\n',
    'p/api/CLAUDE.md': 'Below.\n',
  })
  async function differing(read) {
    const [left, right] = ['claude-code', 'codex'].map((agent) => ({ cwd: sandbox.path('home/p'), agent, read }))
    const { rows } = await call('preview.diff', { left, right, withWrappers: false })
    return rows.flatMap((row) => (row.isSame ? [] : row.left?.text || []))
  }
  expect(await differing()).toEqual([])
  expect(await differing(sandbox.path('home/p/api/a.ts'))).toEqual(['Below.'])
})

test('Matrix says where each text is, and leaves out excluded folders unless an agent gets them', async () => {
  const { call, sandbox } = await homeWith({
    'p/CLAUDE.md': 'Top.\n',
    'p/api/CLAUDE.md': 'Below.\n',
    'p/old/CLAUDE.md': 'Old.\n',
  })
  const cwd = sandbox.path('home/p')
  const matrix = (more) => call('preview.matrix', { cwd, agents: ['claude-code'], ...more })
  const names = async (more) => (await matrix(more)).rows.map(({ shown }) => shown)
  const [top, below] = (await matrix()).rows.map(({ cells }) => cells['claude-code'].text)
  expect(top).toEqual({ path: sandbox.path('home/p/CLAUDE.md') })
  const { previews } = await call('preview.compare', { cwd, agents: ['claude-code'], read: below.read })
  expect(previews[0].segments.onRead.map(({ source }) => source)).toContain(below.path)

  await call('projects.update', { project: cwd, exclude: ['old'] })
  expect(await names()).toEqual(['CLAUDE.md', 'api/CLAUDE.md'])
  expect((await matrix()).excluded).toBe(1)
  expect(await names({ cwd: sandbox.path('home/p/old') })).toContain('old/CLAUDE.md')
  expect(await names({ read: sandbox.path('home/p/old/a.ts') })).toContain('old/CLAUDE.md')
})

test('Matrix does not call a file sent that comes twice on read', async () => {
  const { call, sandbox } = await homeWith({ 'p/api/AGENTS.md': 'Below.\n', 'p/api/CLAUDE.md': '@AGENTS.md\n' })
  const { rows } = await call('preview.matrix', { cwd: sandbox.path('home/p'), agents: ['copilot-cli'] })
  expect(rows.find(({ shown }) => shown === 'api/AGENTS.md').cells['copilot-cli'].label).toBe('on read, twice')
})

test('a message says which skill it cuts', async () => {
  const { call } = await homeWith({
    '.config/raunen/skills/long/SKILL.md': text('long') + 'A line.\n'.repeat(5000),
    '.config/raunen/skills/short/SKILL.md': text('short'),
  })
  const cuts = async (message) => (await call('skills.tryMessage', { agent: 'raunen', message })).cuts
  expect(await cuts('#short')).toEqual([])
  expect(await cuts('#short #long')).toEqual([expect.stringMatching(/long\/SKILL.md.*40,007 bytes.*32,768/)])
})

test.each([
  ['guide.pdf', '%PDF-1.4\nAll in ASCII.\n', true],
  ['logo.png', '\x89PNG\r\n\x1a\n\0\0\0\rIHDR', true],
  ['run.sh', 'echo "grüß"\n', false],
  ['notes.md', 'H\0i\0\n\0', false],
])('whether %s is binary', async (name, contents, isBinary) => {
  const file = `.agents/skills/a/${name}`
  const { call, sandbox } = await homeWith({ '.agents/skills/a/SKILL.md': text('a'), [file]: contents })
  const opened = await call('files.open', { path: sandbox.path(`home/${file}`) })
  expect(opened.binarySize).toBe(isBinary ? Buffer.byteLength(contents) : undefined)
  expect(opened.text === '').toBe(isBinary)
})

test('a cut for several agents is said of them all, and then of each', async () => {
  const { call } = await homeWith({ 'p/AGENTS.md': 'A line.\n'.repeat(5000) }, ['codex', 'luxe'])
  const { findings } = (await call('findings.list', { dismissed: false, perGroup: 5 })).find(({ id }) => id === 'cut')
  expect(findings[0].message).toMatch(
    /^\w+ and \w+ lose text from `AGENTS.md` to a size limit\. Lost for \w+: lines .*\. Lost for \w+: lines /,
  )
})
