import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { textFile } from '../../core/disk/contents'
import { draftHandlers } from '../features/editor/drafts'
import { Batch } from '../history/git/batch'
import { refOf } from '../history/git/refs'
import { everythingIn, historyWith } from '../history/history.test-helper'
import { addEntry, journalHead } from '../history/journal'
import { addVersion, lastVersion, versionOf } from '../history/versions'
import { actAs, ignoreCaseIn } from '../other-systems.test-helper'
import { ConfirmedStore } from '../platform/confirmed-store'
import { dismissalStore } from '../platform/dismissal-store'
import { freshFiles } from '../platform/entries'
import { ProjectStore } from '../platform/project-store'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const NFD = 'Café'.normalize('NFD')
const SKILL = '---\nname: ship\ndescription: Ships.\n---\nShip it.\n'

/** Stores a save under the path as it is given, as the first release did. */
async function storeAsTyped({ historyStore }, path, text) {
  const { store, seen } = historyStore
  await historyStore.locked(async () => {
    const [batch, contents] = [new Batch(), textFile(text)]
    const about = { path, kind: 'saved', summary: 'Save' }
    const stored = addVersion(batch, await lastVersion(store, path), { before: textFile(''), after: contents }, about)
    const record = { time: stored.data.time, kind: 'saved', summary: 'Save', versions: [versionOf(stored)] }
    batch.heads.set(refOf(path), stored.id).set('refs/heads/journal', addEntry(batch, record, await journalHead(store)))
    await store.write(batch)
    await seen.note(new Map([[path, {}]]))
  })
}

// The fake needs a disk beneath it on which case counts.
describe.runIf(process.platform === 'linux').each(['linux', 'darwin'])(
  'on a disk of %s that ignores case',
  (platform) => {
    function loose(made) {
      ignoreCaseIn((made.sandbox ?? made).path('home'))
      actAs(platform)
      return made
    }
    function shop(files, agents = ['codex']) {
      const sandbox = loose(sandboxWith({ 'home/Shop': { git: true }, ...files }))
      return { sandbox, at: (name) => sandbox.path(`home/${name}`), ...engineOn(sandbox, agents) }
    }

    test('two spellings of a folder are one project, also in quotes and with other accents', async () => {
      const { at, add, call } = shop({ [`home/${NFD}/AGENTS.md`]: 'A' })
      await add(at('Shop'), at('shop'), `"${at('SHOP')}"`, at('CAFÉ'.normalize('NFC')))
      const listed = async () => (await call('projects.dashboard')).projects.map((project) => project.path)
      expect(await listed()).toEqual([at('Shop'), at(NFD)])
      await call('projects.remove', { project: at('sHOP') })
      expect(await listed()).toEqual([at(NFD)])
    })

    test('a save by another spelling, or by a link that has one, does not get into a read-only project', async () => {
      const { at, add, call } = shop({ 'home/Shop/AGENTS.md': 'A', 'home/o/AGENTS.md': { link: '../shop/agents.md' } })
      await add(at('Shop'))
      await call('projects.update', { project: at('Shop'), readOnly: true })
      for (const path of [at('shop/AGENTS.md'), at('SHOP/new/AGENTS.md'), at('o/AGENTS.md')]) {
        const { stamp } = await call('files.open', { path })
        await expect(call('files.save', { path, text: 'B', stamp })).rejects.toThrow('marked read-only')
      }
    })

    test('skill.md is renamed to SKILL.md, keeps its history, and comes back with undo', async () => {
      const { at, call, apply } = shop({ 'home/Shop/.agents/skills/ship/skill.md': SKILL })
      const folder = at('Shop/.agents/skills/ship')
      const summaries = async (name) =>
        (await call('history.timeline', { path: `${folder}/${name}` })).items.map((each) => each.summary)
      await apply(await call('files.planRename', { path: `${folder}/skill.md`, to: 'SKILL.md' }))
      expect(readdirSync(folder)).toEqual(['SKILL.md'])
      expect(await summaries('skill.md')).toEqual(['Rename `skill.md` to `SKILL.md`', 'First seen'])
      await expect(call('files.planRename', { path: `${folder}/skill.md`, to: 'SKILL.md' })).rejects.toThrow('already')

      await apply(await call('history.planUndo', {}))
      expect(readdirSync(folder)).toEqual(['skill.md'])
      expect(readFileSync(`${folder}/skill.md`, 'utf8')).toBe(SKILL)
      expect(await summaries('SKILL.md')).toEqual([
        expect.stringMatching(/^Undo/),
        expect.stringMatching(/^Rename/),
        'First seen',
      ])
    })

    test('a file that an agent reaches by another spelling is listed once', async () => {
      const files = { 'home/Shop/claude.md': 'See @Docs/A.md and @docs/a.md', 'home/Shop/docs/a.md': 'A' }
      const { at, add, call } = shop(files, ['claude-code'])
      await add(at('Shop'))
      const detail = await call('projects.detail', { project: at('Shop'), agents: ['claude-code'] })
      const paths = detail.folders.flatMap((folder) => folder.files).map((file) => file.path)
      expect(paths).toEqual([at('Shop/claude.md'), at('Shop/docs/a.md')])
    })

    test('a save by another spelling keeps the name, and has the same history', async () => {
      const { at, save, texts } = loose(historyWith({ 'home/p/AGENTS.md': 'one' }))
      await save('home/P/agents.MD', 'two')
      await save('home/p/AGENTS.md', 'three')
      expect(readdirSync(at('home/p'))).toEqual(['.git', 'AGENTS.md'])
      expect(await texts('home/p/Agents.md')).toEqual(['three', 'two', 'one'])
    })

    test('a new file does not replace one that has come under another spelling since it was planned', async () => {
      const { at, saving, writer, read } = loose(historyWith())
      const change = saving('home/p/AGENTS.md', 'mine')
      writeFileSync(at('home/p/agents.md'), 'theirs')
      await expect(writer.apply(change)).rejects.toThrow('has changed since')
      expect(read('home/p/agents.md')).toBe('theirs')
    })

    test('histories under two spellings show as one, can be restored, and are forgotten together', async () => {
      const { at, history, save, texts, versions, restore, read } = loose(
        historyWith({ 'home/p/AGENTS.md': 'typed so' }),
      )
      await storeAsTyped(history, at('home/P/agents.md'), 'oldest secret')
      await storeAsTyped(history, at('home/P/agents.md'), 'typed so')
      await history.snapshot([], [])
      await save('home/p/AGENTS.md', 'newest')
      expect(await texts('home/p/AGENTS.md')).toEqual(['newest', 'typed so', 'oldest secret'])
      await restore('home/p/AGENTS.md', (await versions('home/p/AGENTS.md')).at(-1))
      expect(read('home/p/AGENTS.md')).toBe('oldest secret')

      rmSync(at('home/p/AGENTS.md'))
      expect(await texts('home/p/AGENTS.md')).toHaveLength(4)
      await history.forget(at('home/p/AGENTS.md'))
      expect(everythingIn(at('data'))).not.toMatch(/oldest secret|typed so|newest/)
    })

    test('history goes on from another spelling, so an edit and a deletion since are noticed as such', async () => {
      const { at, history, observe, texts, git } = loose(
        historyWith({ 'home/p/AGENTS.md': 'edited', 'home/p/CLAUDE.md': 'old' }),
      )
      for (const name of ['AGENTS.md', 'CLAUDE.md', 'docs/gone.md'])
        await storeAsTyped(history, at(`home/P/${name}`), 'old')
      const { differing } = await history.snapshot([], [], { isDryRun: true })
      expect(differing).toEqual([at('home/p/AGENTS.md'), at('home/p/docs/gone.md')])
      expect(await observe('home/p/AGENTS.md', 'home/p/CLAUDE.md')).toMatchObject([
        { path: differing[0], summary: 'Changed outside Foreword', removed: 1, previous: expect.any(String) },
        { path: differing[1], summary: 'Deleted outside Foreword', previous: expect.any(String) },
      ])
      expect((await history.snapshot([], [])).versions).toEqual([])
      expect(await texts('home/p/AGENTS.md')).toEqual(['edited', 'old'])

      await history.forget(at('home/p/AGENTS.md'))
      expect([await texts('home/P/AGENTS.md'), await texts('home/p/CLAUDE.md')]).toEqual([[], ['old']])
      git('fsck', '--strict')
    })

    test('the files of a project that is out of reach are not taken for deleted, in any spelling', async () => {
      const { at, history } = loose(historyWith())
      await storeAsTyped(history, at('home/drive/shop/AGENTS.md'), 'old')
      expect((await history.snapshot([], [at('home/Drive/Shop')])).versions).toEqual([])
    })

    test('a deleted skill that was stored under another spelling comes back with its scripts', async () => {
      const { at, history, restore, versions, read } = loose(historyWith())
      await storeAsTyped(history, at('home/P/.agents/skills/ship/SKILL.md'), SKILL)
      await storeAsTyped(history, at('home/P/.agents/skills/ship/run.sh'), 'make')
      const file = 'home/p/.agents/skills/ship/SKILL.md'
      await restore(file, (await versions(file))[0])
      expect(read('home/p/.agents/skills/ship/run.sh')).toBe('make')
    })

    test('a finding that was dismissed under another spelling of its file stays dismissed', async () => {
      const files = { 'home/Shop/claude.md': 'See @lost.md', 'home/Shop/.claude/rules/my rule.md': 'Then\u202E push.' }
      const sandbox = loose(sandboxWith({ 'home/Shop': { git: true }, ...files }))
      const top = sandbox.path('home/shop')
      const keys = [`broken-import ${top}/CLAUDE.md @lost.md`, `hidden-text ${top}/.claude/rules/My Rule.md`]
      sandbox.write({ 'data/dismissed.json': JSON.stringify({ format: 1, projects: { [top]: keys } }) })
      const { add, call, findings } = engineOn(sandbox, ['claude-code'])
      await add(top)
      const dismissed = await findings({ dismissed: true })
      expect(dismissed.map(({ id }) => id).sort()).toEqual(['broken-import', 'hidden-text'])

      for (const { key } of dismissed) await call('findings.dismiss', { key, dismissed: false })
      await call('app.refresh')
      expect(await findings({ dismissed: true })).toEqual([])
    })

    test('a project whose case is changed while Foreword runs takes its new name on focus', async () => {
      const { at, add, call, indexed, findings } = shop({ 'home/Shop/AGENTS.md': 'Then\u202E push.' })
      await add(at('Shop'))
      const [{ group }] = await findings()
      await call('findings.dismiss', { group, dismissed: true })
      renameSync(at('Shop'), at('SHOP'))
      await call('app.refresh')
      expect((await indexed()).projects.map((project) => project.path)).toEqual([at('SHOP')])
      expect(await findings({ dismissed: true })).toMatchObject([{ group, path: at('SHOP/AGENTS.md') }])
    })

    test('a folder to exclude may be given in quotes and in any spelling', async () => {
      const { at, add, call } = shop({ 'home/Shop/Old/AGENTS.md': 'A' })
      await add(at('Shop'))
      await call('projects.update', { project: at('Shop'), exclude: [`"${at('shop/old')}"`] })
      expect((await call('projects.dashboard')).projects[0].exclude).toEqual(['Old'])
    })

    test('a change that was stored under another spelling can be undone', async () => {
      const { at, history, undo, read } = loose(historyWith({ 'home/p/AGENTS.md': 'two' }))
      for (const text of ['one', 'two']) await storeAsTyped(history, at('home/P/AGENTS.md'), text)
      await undo()
      expect(read('home/p/AGENTS.md')).toBe('one')
    })

    test('a rename of the case outside Foreword is no deletion', async () => {
      const { at, observe, texts } = loose(historyWith({ 'home/p/agents.md': 'one' }))
      await observe('home/p/agents.md')
      for (const [from, to] of [
        ['agents.md', 'x'],
        ['x', 'AGENTS.md'],
      ])
        renameSync(at(`home/p/${from}`), at(`home/p/${to}`))
      await observe('home/p/AGENTS.md')
      expect(await texts('home/p/AGENTS.md')).toEqual(['one'])
    })

    test('projects, confirmations, dismissals and drafts under two spellings are merged', async () => {
      const sandbox = loose(sandboxWith({ 'home/Shop/AGENTS.md': 'A' }))
      const [data, top, other] = ['data', 'home/Shop', 'home/shop'].map((name) => sandbox.path(name))
      const store = (name, value) => sandbox.write({ [`data/${name}`]: JSON.stringify({ format: 1, ...value }) })
      const projects = [
        { path: top, pinned: true, exclude: ['a'] },
        { path: other, readOnly: true, exclude: ['b'], later: 1 },
      ]
      store('projects.json', { projects })
      store('confirmed.json', { targets: [`${other}/agents.md`] })
      store('dismissed.json', { projects: { [top]: [`cut ${top}/a.md`], [other]: [`cut ${other}/b.md x`] } })
      for (const path of [`${top}/AGENTS.md`, `${other}/AGENTS.md`]) {
        const draft = { path, text: `for ${path}`, base: { text: 'A', stamp: 's' } }
        store(`drafts/${createHash('sha1').update(path).digest('hex')}.json`, { draft })
      }

      const merged = [{ path: top, pinned: true, readOnly: true, exclude: ['a', 'b'], later: 1 }]
      expect(await new ProjectStore(data, expect.fail).list()).toEqual(merged)
      expect(await new ProjectStore(data, expect.fail).add([top])).toEqual([])
      expect(JSON.parse(readFileSync(`${data}/projects.json`, 'utf8')).projects).toEqual(merged)
      expect([...(await new ConfirmedStore(data, expect.fail).read())]).toEqual([`${top}/AGENTS.md`])
      expect((await dismissalStore(data, expect.fail).read()).projects).toEqual({
        [top]: [`cut ${top}/a.md`, `cut ${top}/b.md x`],
      })
      const drafts = draftHandlers(data, expect.fail, () => undefined)
      expect(await drafts['drafts.list']()).toHaveLength(2)
      const texts = (await drafts['drafts.of']({ path: `${top}/AGENTS.md` })).map((draft) => draft.text)
      expect(texts.sort()).toEqual([`for ${top}/AGENTS.md`, `for ${other}/AGENTS.md`])
    })
  },
)

describe.runIf(process.platform === 'linux')('otherwise', () => {
  test('a short name of Windows is lengthened', () => {
    const sandbox = sandboxWith({ 'home/Long Name/AGENTS.md': 'A' })
    ignoreCaseIn(sandbox.home, { 'LONGNA~1': 'Long Name' })
    actAs('win32')
    expect(freshFiles().realPath(sandbox.path('home/LONGNA~1/agents.md'))).toBe(
      sandbox.path('home/Long Name/AGENTS.md'),
    )
  })

  test('where case counts, two spellings are two files', async () => {
    const names = ['AGENTS.md', 'aGENTS.md', `${NFD}.md`, `${NFD.normalize()}.md`].map((name) => `home/p/${name}`)
    const { at, history, save, texts } = historyWith()
    for (const name of names) await save(name, name)
    await history.forget(at(names[0]))
    expect(await Promise.all(names.map(texts))).toEqual([[], ...names.slice(1).map((name) => [name])])
  })
})
