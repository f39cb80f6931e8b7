// The skill actions, from their handlers to real files.
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { runTask } from '../../core/base/task'
import { planChange } from '../../core/use-cases/plan-change'
import { PERSONAL } from '../../shared/projects'
import { skillActionHandlers } from '../features/skills/action-handlers'
import { everythingIn, historyWith } from '../history/history.test-helper'
import { freshMachine } from '../platform/entries'

const text = (name) => `---\nname: ${name}\ndescription: Do it.\n---\nRun it.\n`
const [OWN, MINE] = ['home/p/.agents/skills', 'home/.agents/skills']

/** `skills` lists the paths of each skill, the real one first. `act` plans and applies, and gives the notes. */
function actionsOn(files, ...skills) {
  const world = historyWith(files)
  const { at, host, writer } = world
  const rows = skills.map((names) => {
    const paths = names.map((name) => at(`${name}/SKILL.md`))
    return { kind: 'skill', name: 'skill', path: paths[0], paths, folder: at('home/p') }
  })
  const handlers = skillActionHandlers(
    { agents: ['claude-code', 'codex'] },
    { projects: [{ path: at('home/p') }, { path: at('home/skills/plain') }] },
    { find: () => rows, namesakesOf: () => [] },
    {
      async plan(request) {
        const { notes, skipped, ...change } = runTask(planChange(freshMachine(host()), request))
        if (change.writes.length === 0) throw new Error(skipped.join(' '))
        return writer.apply(change, await writer.permission.check(change.writes)).then(() => [...notes, ...skipped])
      },
    },
  )
  const act = async (action, input) => handlers[`skills.plan${action}`]({ keys: [], to: PERSONAL, ...input })
  return { ...world, act, has: (name) => existsSync(at(name)) }
}

describe('links between the source and the target', () => {
  test('a move takes the place of a link to its file', async () => {
    const { act, read, has } = actionsOn(
      { [`${OWN}/mv/SKILL.md`]: text('mv'), [`${MINE}/mv/SKILL.md`]: { link: `$ROOT/${OWN}/mv/SKILL.md` } },
      [`${OWN}/mv`, `${MINE}/mv`],
    )
    await act('Copy', { moves: true })
    expect([read(`${MINE}/mv/SKILL.md`), has(`${OWN}/mv`)]).toEqual([text('mv'), false])
  })

  test.each([
    ['ref.md', 'ref.md', '../../../../.agents/skills/lp/ref.md'],
    ['ref.md', 'ref.md', `$ROOT/${MINE}/lp/ref.md`],
    ['refs', 'refs/a.md', `$ROOT/${MINE}/lp/refs`],
  ])('a copy keeps the real %s that its link leads to, case %#', async (name, file, link) => {
    const { act, read } = actionsOn(
      { [`${OWN}/lp/SKILL.md`]: text('lp'), [`${OWN}/lp/${name}`]: { link }, [`${MINE}/lp/${file}`]: 'Real.' },
      [`${OWN}/lp`],
    )
    await act('Copy')
    expect([`${MINE}/lp/${file}`, `${OWN}/lp/${file}`, `${MINE}/lp/SKILL.md`].map(read)).toEqual([
      'Real.',
      'Real.',
      text('lp'),
    ])
  })

  test('a copy that would break its source is refused', async () => {
    const link = `$ROOT/${MINE}/lp/other.md`
    const { act } = actionsOn(
      { [`${OWN}/lp/SKILL.md`]: text('lp'), [`${OWN}/lp/ref.md`]: { link }, [`${MINE}/lp/other.md`]: 'Real.' },
      [`${OWN}/lp`],
    )
    await expect(act('Copy')).rejects.toThrow('ref.md` would not read the same afterwards')
  })

  test('of two skills with one name, the second may not replace the first', async () => {
    const [one, two] = [`${OWN}/a`, 'home/p/.claude/skills/a']
    const { act, read } = actionsOn({ [`${one}/SKILL.md`]: text('a'), [`${two}/SKILL.md`]: text('b') }, [one], [two])
    expect(await act('Copy', { moves: true })).toContainEqual(expect.stringContaining('would replace'))
    expect([`${MINE}/a/SKILL.md`, `${two}/SKILL.md`].map(read)).toEqual([text('a'), text('b')])
  })

  test('an import that would lose a file is refused', async () => {
    const { act, at } = actionsOn({
      'home/in/SKILL.md': text('in'),
      'home/in/node_modules/x/run': 'x',
      'home/in/run': { link: 'node_modules/x/run' },
    })
    await expect(act('Import', { folder: at('home/in') })).rejects.toThrow('run` would not read the same')
  })
})

describe('a skill in no folder of skills', () => {
  describe.each(['home/p/packages/cli', 'home/p', 'home/skills/plain/packages/cli'])('%s', (folder) => {
    const files = {
      [`${folder}/SKILL.md`]: text('cli'),
      [`${folder}/src/main.js`]: 'code',
      [`${OWN}/cli/SKILL.md`]: { link: `$ROOT/${folder}/SKILL.md` },
    }
    test('is deleted with its links, and nothing else', async () => {
      const { act, has } = actionsOn(files, [folder, `${OWN}/cli`])
      await act('Delete', { realFiles: true })
      expect([`${folder}/SKILL.md`, `${OWN}/cli`, `${folder}/src/main.js`].map(has)).toEqual([false, false, true])
    })
    test('is neither moved nor renamed', async () => {
      const { act } = actionsOn(files, [folder, `${OWN}/cli`])
      await expect(act('Copy', { moves: true, realFiles: true })).rejects.toThrow(
        /not in a skills folder|no folder of its own/,
      )
      await expect(act('Rename', { name: 'new', realFiles: true })).rejects.toThrow(
        /not in a skills folder|no folder of its own/,
      )
    })
  })

  test('a project is not deleted for lying in a folder named `skills`', async () => {
    const { act } = actionsOn({ 'home/skills/plain/SKILL.md': text('plain') }, ['home/skills/plain'])
    await expect(act('Delete')).rejects.toThrow('project of its own')
  })

  test('a folder that a folder of skills links to is one too', async () => {
    const { act, has } = actionsOn(
      { 'home/p/ai/a/SKILL.md': text('a'), 'home/p/ai/a/ref.md': '', [OWN]: { link: '../ai' } },
      ['home/p/ai/a', `${OWN}/a`],
    )
    await act('Rename', { name: 'b' })
    expect(['home/p/ai/a', 'home/p/ai/b/ref.md'].map(has)).toEqual([false, true])
  })
})

describe('a rename', () => {
  test('says what it leaves behind, and keeps links within the skill', async () => {
    const { act, read } = actionsOn(
      {
        [`${OWN}/a/SKILL.md`]: text('a'),
        [`${OWN}/a/README.md`]: { link: `$ROOT/${OWN}/a/SKILL.md` },
        [`${OWN}/a/bin/node_modules/x.js`]: '',
      },
      [`${OWN}/a`],
    )
    expect(await act('Rename', { name: 'b' })).toEqual([expect.stringContaining('`bin/node_modules` behind')])
    expect(read(`${OWN}/b/README.md`)).toBe(text('b'))
  })

  test.each([
    ['name: >-\n  fold\nx: é', 'name: new\nx: é'],
    ['x: é\r\nname: |\r\n  fold\r\ny: 1', 'x: é\r\nname: new\r\ny: 1'],
    ['"name": "fold" # Why.', '"name": new # Why.'],
    ['name: one\n  two', 'name: new'],
    ['name:\nx: 1', 'name: new\nx: 1'],
    ['name: fold\ndescription: a: b', 'name: new\ndescription: a: b'],
    ['description: a: b\nname: fold', 'description: a: b\nname: new'],
    ['name: fold', 'name: "123"', '123'],
  ])('changes only the name in %j', async (before, after, name = 'new') => {
    const file = (yaml) => `\uFEFF---\n${yaml}\n---\nname: body\n`
    const { act, at } = actionsOn({ [`${OWN}/fold/SKILL.md`]: file(before) }, [`${OWN}/fold`])
    await act('Rename', { name })
    expect(readFileSync(at(`${OWN}/${name}/SKILL.md`), 'utf8')).toBe(file(after))
  })

  test('does not hide a secret from forgetting', async () => {
    const { act, at, save, history } = actionsOn({ [`${OWN}/a/SKILL.md`]: `${text('a')}hunter2` }, [`${OWN}/a`])
    await save(`${OWN}/a/SKILL.md`, text('a'))
    await act('Rename', { name: 'b' })
    await history.forget(at(`${OWN}/b/SKILL.md`))
    expect(everythingIn(at('data'))).not.toContain('hunter2')
  })
})

describe('moving a skill that links shared', () => {
  const CLAUDE = 'home/p/.claude/skills/a'

  test('shares it again at the new place', async () => {
    const { act, at, has } = actionsOn(
      { [`${OWN}/a/SKILL.md`]: text('a'), [CLAUDE]: { link: '../../.agents/skills/a' } },
      [`${OWN}/a`, CLAUDE],
    )
    await act('Copy', { moves: true })
    expect(realpathSync(at('home/.claude/skills/a'))).toBe(realpathSync(at(`${MINE}/a`)))
    expect([has(`${OWN}/a`), has(CLAUDE)]).toEqual([false, false])
  })

  test('puts a link where the emptied folder was, and can be undone', async () => {
    const { act, at, undo, read } = actionsOn(
      { [`${CLAUDE}/SKILL.md`]: text('a'), [`${OWN}/a`]: { link: '../../.claude/skills/a' } },
      [CLAUDE, `${OWN}/a`],
    )
    await act('Copy', { moves: true, to: at('home/p') })
    expect([readlinkSync(at(CLAUDE)), read(`${CLAUDE}/SKILL.md`)]).toEqual(['../../.agents/skills/a', text('a')])
    await undo()
    expect([lstatSync(at(CLAUDE)).isDirectory(), read(`${OWN}/a/SKILL.md`)]).toEqual([true, text('a')])
  })
})
