// Saved workflows, which Claude Code lists among its skills.
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { readSkill } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { capped, type Candidate } from './candidates'
import { foldersOf } from './folders'
import { followed, isInside } from './plugins/components'
import type { FoundPlugin } from './plugins/types'
import { settingsOf } from './settings'
import { metaOf } from './workflow-meta'

const NO_META = 'A workflow must start with `export const meta = { name, description }`, both in plain text.'

export function plainWorkflows(run: Run): Candidate[] {
  return foldersOf(run, 'workflows').flatMap(({ path }) => workflowsIn(run, path))
}

export function pluginWorkflows(run: Run, plugin: FoundPlugin): Candidate[] {
  return followed(run, plugin, 'workflows', ['workflows']).flatMap((folder) => workflowsIn(run, folder, plugin))
}

function workflowsIn(run: Run, folder: string, plugin?: FoundPlugin): Candidate[] {
  const prefix = plugin ? `${plugin.name}:` : ''
  return run.files
    .sortedEntries(folder)
    .map(({ name }) => run.path.join(folder, name))
    .filter((path) => path.endsWith('.js') && run.files.isFile(path) && (!plugin || isInside(run, plugin, path)))
    .map((path) => {
      const read = workflowAt(run, path)
      const name = prefix + (read.state === 'offered' ? read.name : run.path.basename(path, '.js'))
      const standing = (plugin && whyNotLoaded(plugin)) ?? switchedOff(run)
      const skill = { ...read, name, isCommand: true, plugin: plugin?.name, ...standing }
      return { path, name, folder, plugin, isCommand: true, skill }
    })
}

function workflowAt(run: Run, path: string): Skill {
  return readSkill(run, path, (file) => {
    const [name, description, when] = ['name', 'description', 'whenToUse'].map((key) => metaOf(file)?.get(key))
    if (!name || !description) return { name: '', description: '', state: 'skipped', reason: NO_META }
    return { name, ...capped(run, when ? `${description} - ${when}` : description) }
  })
}

function switchedOff(run: Run): Pick<Skill, 'state' | 'reason'> | undefined {
  const setting = settingsOf(run).get('disableWorkflows')
  if (setting?.value !== true) return undefined
  return { state: 'disabled', reason: `${run.show(setting.path)} sets \`disableWorkflows\`.` }
}
