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
