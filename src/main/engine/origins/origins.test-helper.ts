import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { onTestFinished } from 'vitest'
import { serveGit } from '../../../../e2e/git-server.mjs'
import { PERSONAL } from '../../../shared/projects'
import { homeWith, text } from '../skills.test-helper'

export const GUIDE = 'One.\nTwo.\nThree.\nFour.\n'
export const KIT = {
  'README.md': 'A kit.\n',
  'skills/pdf/SKILL.md': text('pdf'),
  'skills/pdf/guide.md': GUIDE,
  'skills/pdf/_notes.md': 'Sorted by locale.\n',
  'skills/pdf/scripts/run.sh': '#!/bin/sh\necho pdf\n',
  'skills/deep/down/SKILL.md': text('Other Name'),
}
export const PDF = 'p/.agents/skills/pdf'

/** A home with the project `p`, and a server on loopback with the repository `team/kit`, which also stands for GitHub. */
export async function withSource(files = {}, kit = KIT) {
  const home = await homeWith(files)
  const { sandbox, call } = home
  const server = await serveGit(sandbox.path('server'))
  onTestFinished(server.close)
  const url = `${server.url}/team/kit.git`
  sandbox.write({
    'server/team/kit': { dir: true },
    'home/.gitconfig': `[url "${server.url}/"]\n\tinsteadOf = https://github.com/\n[safe]\n\tbareRepository = explicit\n`,
  })
  const git = (...args) => sandbox.git(sandbox.path('server/team/kit'), ...args).trim()

  /** Null deletes. */
  function put(top, entries) {
    for (const [name, entry] of Object.entries(entries)) {
      const at = sandbox.path(`${top}/${name}`)
      rmSync(at, { recursive: true, force: true })
      if (entry !== null) sandbox.write({ [`${top}/${name}`]: entry })
      if (entry && name.endsWith('.sh')) chmodSync(at, 0o755)
    }
  }
  function publish(entries) {
    put('server/team/kit', entries)
    git('add', '--all', '--force')
    git('commit', '--message=Work')
  }
  git('init', '--initial-branch=main')
  publish(kit)

  const fetch = (source = url, to = 'p', caller = undefined) =>
    call('skills.fetch', { source, to: to === PERSONAL ? to : home.at(to) }, caller)
  const planAll = ({ id, skills }, input = {}) =>
    call('skills.planInstall', { offer: id, chosen: skills.map(({ index }) => index), ...input })
  const accept = (offer, input) => planAll(offer, input).then(home.apply)
  const catalog = () => call('app.refresh').then(() => call('skills.catalog', { agents: ['codex'] }))
  return {
    ...home,
    server,
    url,
    git,
    publish,
    fetch,
    planAll,
    accept,
    catalog,
    edit: (entries, top = PDF) => put(`home/${top}`, entries),
    install: (...args) => fetch(...args).then(accept),
    updates: () => call('skills.fetchUpdates', {}),
    lock: (name = 'p/skills-lock.json') => JSON.parse(home.read(name)),
    origins: async () => Object.fromEntries((await catalog()).rows.map(({ name, origin }) => [name, origin])),
    downloads: () => (existsSync(sandbox.path('data/cache')) ? readdirSync(sandbox.path('data/cache/downloads')) : []),
  }
}

/** The same after the real `skills` command has installed the kit, in the project and among the personal skills. */
export async function withRecorded() {
  const world = await withSource()
  const recorded = readFileSync(new URL('recorded/skills-1.7.4.json', import.meta.url), 'utf8')
  world.edit(JSON.parse(recorded.replaceAll('$SERVER', world.server.url)), '.')
  await world.call('app.refresh')
  await world.indexed()
  return world
}
