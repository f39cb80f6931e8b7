// What `foreword check` audits, for which agents, and which of the findings count.
import path from 'node:path'
import { installedAgents } from '../../core/agents/installed'
import { selectAgents } from '../../core/agents/select'
import { CachedDisk } from '../../core/disk/cached-disk'
import { Files } from '../../core/disk/files'
import { isWithin } from '../../core/disk/paths'
import { dismissalKey, readConfig } from '../../core/findings/config'
import { groupBy } from '../../core/findings/group-by'
import { impersonal } from '../../core/findings/impersonal'
import type { Subject } from '../../core/findings/subject'
import type { Finding } from '../../core/findings/types'
import { InputError } from '../../core/input-error'
import { finish } from '../../core/pausable'
import type { Machine } from '../../core/preview/place'
import { crawl } from '../../core/projects/crawl'
import { findRepositories } from '../../core/projects/find'
import { folderGovernedBy } from '../../core/projects/project-index'
import type { Project } from '../../core/projects/types'
import { PERSONAL } from '../../shared/projects'
import { nodeDisk, quickListing } from '../engine/node-disk'
import { dismissalStore } from '../findings/dismissals'
import { settingsStore } from '../settings/settings-store'
import { dataFolder } from '../storage/data-folder'
import { machine, placeAt } from './context'
import { printNote } from './output'
import { registry } from './projects'

export interface JobOptions {
  agent?: string[]
  all?: boolean
  personal?: boolean
}

/** One audit to make, and which of its findings count. */
export interface Job {
  key: string
  subject: Subject
  machine: () => Machine
  counts: (finding: Finding) => boolean
}

/** A project, and the folder in it that was asked for. */
interface Target {
  top: string
  within: string
}

export async function jobsFor(typed: string[], { agent, all, personal = true }: JobOptions): Promise<Job[]> {
  const registered = personal || all ? await registry.list() : []
  const dismissed = personal ? (await dismissalStore(dataFolder(), printNote).read()).projects : {}
  const usual = await usualAgents(personal && !agent)
  // One cache for all projects, so that the personal files are read once, but kept within bounds.
  const disk = new CachedDisk(nodeDisk, path)
  function fresh(): Machine {
    disk.trim()
    return { ...machine, disk }
  }

  const targets = [...(all ? registeredTargets(registered) : []), ...typed.flatMap(targetsAt)]
  if (!all && typed.length === 0) targets.push(...targetsAt('.').map(({ top }) => ({ top, within: top })))
  const jobs = [...groupBy(targets, ({ top }) => top)].map(([top, asked]): Job => {
    const config = readConfig(placeAt(top).files, top)
    const own = personal ? registered.find((each) => each.path === top) : undefined
    const exclude = [...config.exclude, ...(own?.exclude ?? [])]
    const project = { path: top, crawl: finish(crawl(quickListing, path, { path: top, exclude })) }
    return {
      key: top,
      subject: { project, agents: selectAgents(agent ?? config.agents ?? usual) },
      machine: personal ? fresh : () => impersonal(fresh(), top),
      counts: (finding) =>
        asked.some((target) => bearsOn(target, finding)) &&
        (personal || !importsFromHome(finding)) &&
        !config.ignores(finding) &&
        !dismissed[top]?.includes(dismissalKey(finding)),
    }
  })
  const agents = selectAgents().filter((each) => jobs.some(({ subject }) => subject.agents.includes(each)))
  const counts = (finding: Finding): boolean => !dismissed[PERSONAL]?.includes(dismissalKey(finding))
  return personal ? [{ key: PERSONAL, subject: { agents }, machine: fresh, counts }, ...jobs] : jobs
}

/** Those that the user chose or has installed, and failing that, all. */
async function usualAgents(isByUser: boolean): Promise<string[]> {
  const all = selectAgents().map(({ id }) => id)
  if (!isByUser) return all
  const chosen = (await settingsStore(dataFolder(), printNote).read()).agents ?? Object.keys(installedAgents(machine))
  const known = all.filter((id) => chosen.includes(id))
  return known.length > 0 ? known : all
}

/** Its file lies in the folder, or speaks for a folder above. */
function bearsOn({ top, within }: Target, { path: at }: Finding): boolean {
  if (isWithin(path, within, at) || !isWithin(path, top, at)) return true
  return isWithin(path, folderGovernedBy(placeAt(top).files, top, at), within)
}

const importsFromHome = ({ id, text }: Finding): boolean => id === 'broken-import' && !!text?.startsWith('@~/')

function registeredTargets(registered: readonly Project[]): Target[] {
  if (registered.length === 0) throw new InputError('There are no projects yet. Add one with `foreword add DIR`.')
  const files = new Files(machine.disk, path)
  return registered.flatMap(({ path: top }) => {
    if (files.isFolder(top)) return { top, within: top }
    printNote(`${top} is not there, and is left out.`)
    return []
  })
}

/** A folder inside a repository is audited with the rest of it, and a folder of repositories stands for them. */
function targetsAt(folder: string): Target[] {
  const { realCwd, repository, files } = placeAt(folder)
  // A repository of dotfiles holds the whole home folder, and says nothing of the projects in it.
  if (repository && !isWithin(path, repository.top, machine.home)) return [{ top: repository.top, within: realCwd }]
  const names = selectAgents().flatMap((agent) => agent.names.files)
  const hasGuidance = names.some((name) => files.isPresent(path.join(realCwd, name)))
  const inside = hasGuidance
    ? []
    : finish(findRepositories(quickListing, path, realCwd)).filter((top) => top !== realCwd)
  return (inside.length > 0 ? inside : [realCwd]).map((top) => ({ top, within: top }))
}
