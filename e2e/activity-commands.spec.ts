import { existsSync, readFileSync } from 'node:fs'
import { message, PRIVATE, skillFile, transcript } from './transcripts.mjs'
import { expect, test } from './fixtures'

test('activity reads without turning reading on, and keeps nothing after a forget', ({ foreword, sandbox }) => {
  const [cwd, skill] = [sandbox.path('home/own'), 'home/.codex/skills/slides/SKILL.md']
  sandbox.write({
    'home/own/AGENTS.md': 'Use pnpm.',
    [skill]: skillFile('slides'),
    'home/.codex/sessions/rollout-1.jsonl':
      transcript({ id: 'run', cwd, time: Date.now(), sent: 'Use pnpm.', skills: [sandbox.path(skill)] }) +
      message('developer', 'hooks.additional_context', 'one two three') +
      `{"role":"user",${PRIVATE}\n`,
  })
  const json = (...args) => JSON.parse(foreword([...args, '--agent', 'codex', '--cwd', cwd, '--json']).stdout)
  const store = sandbox.path('data/activity.json')

  const { stdout, stderr, status } = foreword(['activity'])
  expect(status).toBe(0)
  expect(stdout).toContain('1 run over 1 day: 1 confirmed')
  expect(stdout).toMatch(/1 skill costs about \d+ tokens in each run and was not used in 1 run over 1 day/)
  expect(stdout).toContain('Skipped: 1 damaged line.')
  expect(stdout).toContain('SQLite')
  expect(stdout + stderr + readFileSync(store, 'utf8')).not.toContain(PRIVATE)
  expect(json('context')[0].measured).toBeUndefined()

  sandbox.write({ 'data/activity-consent.json': '{ "format": 1, "consent": "given" }' })
  expect(json('context')[0].measured.sizes).toMatchObject([{ kind: 'hook', tokens: 3 }])

  expect(foreword(['activity', '--forget']).status).toBe(0)
  expect(json('activity', '--days', '1')).toMatchObject({
    runs: [{ agent: 'codex', version: '0.150.0', cwd, match: 'confirmed' }],
    skills: [{ agent: 'codex', name: 'slides', path: sandbox.path(skill), uses: 0 }],
  })
  expect(existsSync(store)).toBe(false)
  expect(json('context')[0].measured).toBeUndefined()
})
