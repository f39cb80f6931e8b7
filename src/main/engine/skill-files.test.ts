// What an action does to skills that are links, clones or copies.
import { chmodSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { PERSONAL } from '../../shared/projects'
import { homeWith, skillAt, text } from './skills.test-helper'

const [OWN, MINE, REAL] = ['p/.agents/skills', '.claude/skills', 'kit/skills/a']
const checkout = { kit: { git: true }, ...skillAt(REAL), [`${REAL}/run.sh`]: 'run' }
const link = { link: `$ROOT/home/${REAL}` }

describe.each([
  ['a personal link', MINE, ['p']],
  ['a personal link to one of your projects', MINE, ['p', 'kit']],
  ['a project’s link to outside itself', OWN, ['p']],
])('%s', (_, home, projects) => {
  const linkedIn = () => homeWith({ ...checkout, [`${home}/a`]: link }, undefined, projects)

  test('is deleted without the files', async () => {
    const { act, at, call, key } = await linkedIn()
    expect(await call('skills.linked', { keys: [key(REAL)] })).toEqual([{ name: 'a', folder: at(REAL) }])
    expect(await act('Delete', REAL)).toMatchObject({
      summary: 'Remove the link to `a`',
      files: [{ path: at(`${home}/a`) }],
      confirm: [],
    })
  })

  test('is deleted with them on request, and a project needs that confirmed', async () => {
    const { act, at, has } = await linkedIn()
    const { confirm } = await act('Delete', REAL, { realFiles: true })
    expect(confirm).toEqual(home === OWN ? [at(`${REAL}/SKILL.md`), at(`${REAL}/run.sh`)] : [])
    expect([REAL, `${home}/a`].map(has)).toEqual([false, false])
  })

  test('is moved as a link', async () => {
    const { act, at, has } = await linkedIn()
    const { files, confirm } = await act('Copy', REAL, { moves: true, to: home === OWN ? PERSONAL : at('p') })
    expect(confirm).toEqual(home === OWN ? [at(`${REAL}/SKILL.md`), at(`${REAL}/run.sh`)] : [])
    expect(new Set(files.map(({ after }) => after.state))).toEqual(new Set(['link', 'absent']))
    expect([realpathSync(files[0].path), has(`${home}/a`)]).toEqual([at(REAL), false])
  })

  test('is renamed as a copy', async () => {
    const { act, read, has } = await linkedIn()
    await act('Rename', REAL, { name: 'b' })
    expect([`${home}/b/SKILL.md`, `${home}/b/run.sh`, `${REAL}/SKILL.md`].map(read)).toEqual([
      text('b'),
      'run',
      text('a'),
    ])
    expect(has(`${home}/a`)).toBe(false)
  })
})

test('a skill in a linked folder of skills is deleted only on request, and the folder stays linked', async () => {
  const { plan, act, has } = await homeWith({
    ...checkout,
    ...skillAt('kit/skills/b'),
    [MINE]: { link: '../kit/skills' },
  })
  await expect(plan('Delete', REAL)).rejects.toThrow('all of `~/.claude/skills` is a link')
  await act('Delete', REAL, { realFiles: true })
  expect([REAL, `${MINE}/b/SKILL.md`].map(has)).toEqual([false, true])
})

test.each([
  ['Delete', {}],
  ['Rename', { name: 'b' }],
])('%s leaves only the `.git` of a clone, says so, and is undone', async (action, input) => {
  const clone = `${MINE}/a`
  const { act, at, read, undo, has } = await homeWith({
    [clone]: { git: true },
    ...skillAt(clone),
    [`${clone}/bin/x`]: 'x',
  })
  const git = () => [readdirSync(at(`${clone}/.git`)), read(`${clone}/.git/HEAD`)]
  const before = git()
  const { warnings } = await act(action, clone, input)
  expect(warnings).toContain(`Foreword leaves \`.git\` behind in \`${at(clone)}\`.`)
  expect([readdirSync(at(clone)), has(`${MINE}/b/bin/x`)]).toEqual([['.git'], action === 'Rename'])
  await undo()
  expect([git(), read(`${clone}/SKILL.md`), read(`${clone}/bin/x`), has(`${MINE}/b`)]).toEqual([
    before,
    text('a'),
    'x',
    false,
  ])
})

test('of many skills, one that cannot be deleted is skipped and not counted', async () => {
  const own = ['x', 'y', 'z'].map((name) => `${OWN}/${name}`)
  const { act, has } = await homeWith(
    Object.assign({ [MINE]: { link: '../kit/skills' } }, checkout, ...own.map(skillAt)),
  )
  expect(await act('Delete', [REAL, ...own])).toMatchObject({
    summary: 'Delete 3 skills',
    skipped: [expect.stringMatching(/^`a` is not deleted\. It has no link/)],
  })
  expect([REAL, ...own].map(has)).toEqual([true, false, false, false])
})

describe('copies of a skill', () => {
  const [ONE, SAME, OTHER] = [`${OWN}/a`, 'p/.claude/skills/a', 'p/.gemini/skills/a']
  const copy = (folder, script) => ({ ...skillAt(folder), [`${folder}/run.sh`]: script })
  const copies = { ...copy(ONE, 'one'), ...copy(SAME, 'one'), ...copy(OTHER, 'two') }

  test('are the same only if their scripts and run bits are', async () => {
    const { call, key, at } = await homeWith(copies)
    async function isLikeFirst(folder) {
      const { rows } = await call('skills.catalog', { agents: [] })
      const [first, other] = [ONE, folder].map((each) => rows.find((row) => row.key === key(each)).stamp)
      return first === other
    }
    const compare = (folder) => call('skills.compare', { key: key(ONE), other: key(folder) })
    expect([await isLikeFirst(SAME), await isLikeFirst(OTHER)]).toEqual([true, false])
    expect(await compare(OTHER)).toMatchObject([{ name: 'run.sh', before: { text: 'one' }, after: { text: 'two' } }])
    if (process.platform === 'win32') return
    chmodSync(at(`${SAME}/run.sh`), 0o755)
    expect(await compare(SAME)).toMatchObject([{ name: 'run.sh', runs: 'after' }])
    await vi.waitFor(async () => expect(await isLikeFirst(SAME)).toBe(false), 5000)
  })

  test('are renamed with it if they are the same, and named if not', async () => {
    const { act, has } = await homeWith({ ...copies, ...copy(`${MINE}/a`, 'one') })
    expect(await act('Rename', ONE, { name: 'b' })).toMatchObject({
      summary: 'Rename `a` and its copy to `b`',
      skipped: [expect.stringContaining('`.gemini/skills/a` has the same name but differs')],
    })
    expect([ONE, SAME, 'p/.claude/skills/b/run.sh', OTHER, `${MINE}/a`].map(has)).toEqual([
      false,
      false,
      true,
      true,
      true,
    ])
  })

  test.each([
    ['one', 0],
    ['two', 1],
  ])('are reported as shadowed only if a script differs: %s', async (script, times) => {
    const { findings } = await homeWith({ ...copy(ONE, 'one'), ...copy(SAME, script) }, ['copilot-cli'])
    expect((await findings()).filter(({ id }) => id === 'skill-shadowed')).toHaveLength(times)
  })
})

test.each([
  ['Rename', { name: 'b' }],
  ['Copy', { to: PERSONAL, moves: true }],
  ['Delete', {}],
])('%s is refused if the skill gains a file during the review', async (action, input) => {
  const { plan, apply, at, has } = await homeWith(skillAt(`${OWN}/a`))
  const review = await plan(action, `${OWN}/a`, input)
  writeFileSync(at(`${OWN}/a/run.sh`), 'run')
  await expect(apply(review)).rejects.toThrow('run.sh has been added since')
  expect(has(`${OWN}/a/SKILL.md`)).toBe(true)
})
