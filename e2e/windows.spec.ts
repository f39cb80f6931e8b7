// The commands on a Node for Windows. docs/releases.md says how to run them.
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join, win32 } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from './doors.mjs'

const NODE = process.env.FOREWORD_WINDOWS_NODE
const RULES = 'Run the tests before you commit, and keep the changelog up to date.\r\n'
const HIDDEN = `${RULES}Then\u202E push.\r\n`
const FILE = 'home/Long Shop/AGENTS.md'

/** What the system and Wine need, and none of the agents' variables. */
const SYSTEM = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(PATH|HOME|SystemRoot|XDG_CACHE_HOME|WINE.*)$/i.test(name)),
)

function node(args, cwd, env = {}) {
  return new Promise((resolve) =>
    execFile(NODE, args, { cwd, env: { ...SYSTEM, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  )
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its first parameter
  async windows({}, use) {
    const sandbox = new Sandbox({ files: { 'home/Long Shop': { git: true }, [FILE]: HIDDEN } })
    const root = (await node(['-p', 'fs.realpathSync.native(".")'], sandbox.root)).stdout.trim()
    const run = (args, scene = {}) =>
      node(['-r', join(import.meta.dirname, 'on-windows.cjs'), CLI, ...args], sandbox.path('home/Long Shop'), {
        FOREWORD_SCENE: JSON.stringify({ root, ...scene }),
      })
    async function json(...args) {
      const { stdout, stderr } = await run([...args, '--json'])
      expect(stdout, stderr).not.toBe('')
      return JSON.parse(stdout)
    }
    const read = (name) => readFileSync(sandbox.path(name), 'utf8')
    /** Makes these calls to `foreword serve`, and applies each review. */
    async function serve(...calls) {
      const ended = run(['serve'], { addressFile: 'address' })
      try {
        await expect(() => expect(read('address')).toContain('http')).toPass({ timeout: 60_000 })
        const { origin, search } = new URL(/http\S+/.exec(read('address'))[0])
        async function call(name, input) {
          const response = await fetch(`${origin}/api/${name}${search}`, {
            method: 'POST',
            body: JSON.stringify(input),
          })
          const { error, value } = await response.json()
          expect(error).toBeUndefined()
          if (name.includes('.plan')) await call('changes.apply', { id: value.id, confirmed: [] })
        }
        for (const [name, input] of calls) await call(name, input)
      } finally {
        rmSync(sandbox.path('address'), { force: true })
        await ended
      }
    }
    await use({ sandbox, run, serve, json, read, at: (name) => win32.join(root, name) })
    sandbox.remove()
  },
})

test.skip(!NODE, 'FOREWORD_WINDOWS_NODE names no program that runs a Node for Windows.')
test.slow()

test('a preview finds Codex’s trust from any spelling of the folder @full', async ({ windows }) => {
  const { sandbox, run, at } = windows
  const top = at('home/Long Shop')
  sandbox.write({
    'home/.codex/config.toml': `[projects.'${top}']\ntrust_level = "trusted"\n`,
    'home/Long Shop/.codex/config.toml': 'project_doc_max_bytes = 7',
  })
  const { stdout } = await run(['preview', '--agent', 'codex', '--cwd', top.toLowerCase()])
  expect(stdout).toBe(`# AGENTS.md instructions for ${top}\n\n<INSTRUCTIONS>\nRun the\n</INSTRUCTIONS>`)
})

test('all spellings of a folder are one project, which a read-only mark guards @full', async ({ windows }) => {
  const { sandbox, run, json, read, at } = windows
  const top = at('home/Long Shop')
  const shorten = 'child_process.execSync("dir /x > short.txt", { stdio: "ignore" })'
  await node(['-e', shorten], sandbox.home)
  // A disk can have short names turned off.
  const short = at(`home/${/LONG\S*~\S+/.exec(read('home/short.txt'))?.[0] ?? 'LONG SHOP'}`)
  const rows = await json('add', top, top.toLowerCase(), `"${top}"`, `\\\\?\\${top}`, short)
  expect(rows).toEqual([true, false, false, false, false].map((added) => ({ path: top, added })))

  const projects = [{ path: top }, { path: top.toLowerCase(), readOnly: true }]
  sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects }) })
  expect(await json('projects')).toMatchObject([{ path: top, readOnly: true, files: [{ path: at(FILE) }] }])
  const refused = await run(['save', `${short}\\agents.md`])
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('marked read-only') })
  expect(read(FILE)).toBe(HIDDEN)
})

test('check, fix, history, undo and restore @full', async ({ windows }) => {
  const { run, json, read, at } = windows
  const check = ['check', '--agent', 'codex']
  expect((await run(check)).stdout).toContain('[hidden-text]')
  await run([...check, '--fix', 'hidden-text'])
  const fixed = HIDDEN.replace('\u202E', '')
  expect(read(FILE)).toBe(fixed)
  expect(await run(check)).toMatchObject({ status: 0 })

  const versions = await json('history', at(FILE).toLowerCase())
  expect(versions).toMatchObject(['saved', 'first-seen'].map((kind) => ({ kind, path: at(FILE) })))
  expect(await json('undo')).toMatchObject({ changed: true, paths: [at(FILE)] })
  expect(read(FILE)).toBe(HIDDEN)
  await json('restore', 'Agents.MD', versions[0].version)
  expect(read(FILE)).toBe(fixed)
})

test('a file that is held is written once it is let go, and else left alone @full', async ({ windows }) => {
  const { sandbox, run, read, at } = windows
  const fix = ['check', '--agent', 'codex', '--fix', 'hidden-text']
  const refused = await run(fix, { hold: { path: at(FILE), isForGood: true } })
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('another program is using it') })
  expect(readdirSync(sandbox.path('home/Long Shop')).sort()).toEqual(['.git', 'AGENTS.md'])
  expect(read(FILE)).toBe(HIDDEN)
  await run(fix, { hold: { path: at(FILE) } })
  expect(read(FILE)).not.toContain('\u202E')
})

test('a rename of the case alone, and its undo @full', async ({ windows }) => {
  const { sandbox, serve, json, at } = windows
  const folder = 'home/Long Shop/.agents/skills/ship'
  sandbox.write({ [`${folder}/skill.md`]: '---\nname: ship\ndescription: Ships.\n---\n' })
  await serve(
    ['projects.add', { folders: [at('home/long shop')] }],
    ['files.planRename', { path: at(`${folder}/skill.md`), to: 'SKILL.md' }],
  )
  expect(readdirSync(sandbox.path(folder))).toEqual(['SKILL.md'])
  await json('undo')
  expect(readdirSync(sandbox.path(folder))).toEqual(['skill.md'])
})

test('commands at once share the lock, and a packed history is read and forgotten @full', async ({ windows }) => {
  const { sandbox, serve, json, read, at } = windows
  const rule = (n) => `home/Long Shop/.claude/rules/${n}.md`
  sandbox.write(Object.fromEntries(Array.from({ length: 150 }, (_, n) => [rule(n), `Rule ${n}.`])))
  await json('add', '.')
  const snapshots = await Promise.all([json('snapshot'), json('snapshot'), json('snapshot')])
  expect(snapshots.flat()).toHaveLength(151)
  expect(readdirSync(sandbox.path('data/history.git/objects/pack'))).not.toEqual([])

  // The app would record the file again, if it were still there.
  rmSync(sandbox.path(rule(1)))
  await json('snapshot')
  await serve(['history.timeline', { path: at(rule(1)), limit: 10 }], ['history.forget', { path: at(rule(1)) }])
  expect(await json('history', at(rule(1)))).toEqual([])
  rmSync(sandbox.path(rule(2)))
  await json('restore', at(rule(2)), (await json('history', at(rule(2))))[0].version)
  expect(read(rule(2))).toBe('Rule 2.')
  sandbox.git(sandbox.root, '--git-dir', sandbox.path('data/history.git'), 'fsck', '--strict')
})
