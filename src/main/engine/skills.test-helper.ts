import { existsSync, readFileSync } from 'node:fs'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

export const text = (name) => `---\nname: ${name}\ndescription: Do it.\n---\nRun it.\n`
export const skillAt = (folder) => ({ [`${folder}/SKILL.md`]: text(folder.split('/').at(-1)) })

/** An engine over a home folder that has the project `p` in it. Every name is from that folder. */
export async function homeWith(files, agents = ['claude-code', 'codex'], projects = ['p']) {
  const all = Object.entries({ p: { git: true }, ...files }).map(([name, file]) => [`home/${name}`, file])
  const sandbox = sandboxWith(Object.fromEntries(all))
  const world = engineOn(sandbox, agents)
  const { call, indexed } = world
  const at = (name) => sandbox.path(`home/${name}`)
  const key = (folder) => at(`${folder}/SKILL.md`)
  await world.add(...projects.map(at))

  async function apply(review) {
    await world.apply(review)
    await indexed()
    return review
  }
  function plan(action, folders, input = {}) {
    const which = action === 'Rename' ? { key: key(folders) } : { keys: [folders].flat().map(key) }
    return call(`skills.plan${action}`, { ...which, ...input })
  }
  async function stateOf(folder, agent, cwd = 'p') {
    const { rows } = await call('skills.catalog', { cwd: at(cwd), agents })
    return rows.find((row) => row.key === key(folder))?.agents[agent]?.state
  }
  return {
    ...world,
    sandbox,
    at,
    key,
    plan,
    apply,
    stateOf,
    act: (...args) => plan(...args).then(apply),
    undo: () => call('history.planUndo', {}).then(apply),
    has: (name) => existsSync(at(name)),
    read: (name) => readFileSync(at(name), 'utf8'),
  }
}
