import { rmSync } from 'node:fs'
import { compareSides, runTask } from '../../../core'
import { sandboxWith } from '../../sandbox.test-helper'
import { nodeDisk } from '../node-disk'
import { gitAt, mountSides } from './sides'

/** A real repository in a sandbox. `write` takes paths from its top, and null deletes. */
export function repositoryWith(files, initFlags = []) {
  const sandbox = sandboxWith({ 'home/shop': { dir: true } })
  const top = sandbox.path('home/shop')
  const git = (...args) => sandbox.git(top, ...args).trim()
  const machine = { disk: nodeDisk, home: sandbox.home, env: sandbox.env, platform: process.platform }
  function write(entries) {
    for (const [name, entry] of Object.entries(entries)) {
      rmSync(`${top}/${name}`, { recursive: true, force: true })
      if (entry !== null) sandbox.write({ [`home/shop/${name}`]: entry })
    }
  }
  function commit(entries = {}) {
    write(entries)
    git('add', '--all')
    git('commit', '--allow-empty', '--message=Work')
  }
  const sides = (revisions = {}, folder = top) =>
    mountSides(machine, gitAt(machine, folder, folder), { base: 'HEAD', ...revisions })
  /** Paths in the result are from the top. */
  function compare(revisions = {}, agents = ['codex'], folder = top) {
    const mounted = sides(revisions, folder)
    const result = runTask(compareSides(mounted, { project: { path: folder }, agents }, (text) => text.length))
    const json = JSON.stringify({ ...result, caveats: mounted.caveats() })
    return JSON.parse(json.replaceAll(`${folder}/`, '').replaceAll(folder, '.'))
  }
  git('init', '--initial-branch=main', ...initFlags)
  if (files) commit(files)
  return { sandbox, top, git, machine, write, commit, sides, compare }
}

export const rules = (count, word = 'Rule') =>
  Array.from({ length: count }, (_, index) => `${word} ${index}: `.padEnd(99, 'x') + '\n').join('')

export const NOTHING = { rows: [], findings: [] }
