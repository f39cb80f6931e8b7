import { selectAgents } from '../agents/select'
import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { Place, type Machine } from '../disk/place'
import type { Target } from '../findings/target'
import type { CountTokens } from '../preview/cost'
import { folderDetail } from '../projects/summary'
import type { FolderDetail, ProjectDetail } from '../projects/types'
import { Visitor } from '../projects/visitor'
import { filesOf, withStamp } from './inspect'

const MAX_FOLDERS_SHOWN = 300

/** A project's folders, each with what the agents get there and its files with who reads them. */
export function* projectDetail(machine: Machine, target: Target, countTokens: CountTokens): Task<ProjectDetail> {
  const index = yield* filesOf(machine, target)
  const top = new Place(machine, index.path)
  const agents = selectAgents(target.agents).map((agent) => new Visitor(agent, top))
  const starts = new Set(index.folders)
  // Imports, and skills that no agent looks for, are listed under the top.
  const byFolder = groupBy(index.files, ({ folder }) => (starts.has(folder) ? folder : index.path))
  const shown = index.folders.slice(0, MAX_FOLDERS_SHOWN)
  const folders: FolderDetail[] = []
  for (const folder of shown) {
    yield { what: 'Previewing folders', done: folders.length, total: shown.length }
    const files = (byFolder.get(folder) ?? []).map((file) => withStamp(top.files, file))
    folders.push(folderDetail(agents, folder, files, countTokens))
  }
  return { folders, omitted: index.folders.length - folders.length }
}
