// Where a sentence is looked for, beyond the guidance that could arrive: wherever its author may have put it.
import { Run } from '../agent-kit/run'
import { isGuidanceName, kindOf, PASSED_OVER, PLAIN_NAME, isToolFolder } from '../agents/names'
import { isNearName, startsAsGuidance, TEXT_ENDINGS } from '../agents/near-names'
import { agents } from '../agents/registry'
import { walkFolder } from '../agent-kit/walk-folder'
import type { TreeSearch } from '../disk/disk'
import { ancestors } from '../disk/paths'
import type { Place } from '../disk/place'
import { personalStrays, withoutVariables } from './personal-strays'
import { mayBeStray } from './stray-paths'
import { mainCheckoutOf } from './worktree'

const TEXT_SEARCH: TreeSearch = {
  enters: (name) => (name.startsWith('.') ? isToolFolder(name) : !PASSED_OVER.has(name) && name !== 'worktrees'),
  wants: ({ name }) => TEXT_ENDINGS.test(name) || isNearName(name) || startsAsGuidance(name) || name === 'rules',
}

export function searchedFiles(place: Place): string[] {
  const main = mainCheckoutOf(place)
  const all = [inProject(place), personal(place), above(place), main ? inProject(main) : [], memories(place)]
  return all.flat().map((at) => place.canonical(at))
}

function inProject({ files, path, project }: Place): string[] {
  return files.disk
    .search(project, TEXT_SEARCH)
    .found.filter(mayHoldGuidance)
    .map((names) => path.join(project, ...names))
}

function mayHoldGuidance(names: readonly string[]): boolean {
  const [relative, name = ''] = [names.join('/'), names.at(-1)]
  // The folder may have lost its dot, as in `cursor/rules`.
  const dotted = `.${relative}`
  const isKnown = kindOf(relative) !== undefined || kindOf(dotted) !== undefined
  return (
    isKnown ||
    mayBeStray(relative) ||
    startsAsGuidance(name) ||
    isGuidanceName(name) ||
    /\.(mdc|instructions\.md)$/.test(name)
  )
}

function personal(place: Place): string[] {
  const places = [place, withoutVariables(place)]
  const own = places.flatMap((each) => agents.flatMap((agent) => agent.personal(new Run(each, agent.name))))
  const byPath = new Map(
    own.filter(({ role, kind }) => role !== 'settings' && kind !== 'plugins').map((each) => [each.path, each]),
  )
  return [
    ...[...byPath.values()].flatMap(({ kind, path, role }) =>
      role === 'memory' ? textsIn(place, place.path.dirname(path)) : kind === 'file' ? path : textsIn(place, path),
    ),
    ...agents.flatMap((agent) => personalStrays(agent, place)),
  ]
}

function above(place: Place): string[] {
  const { files, path, project, machine } = place
  return [...new Set([...ancestors(path, project).slice(1), machine.home])].flatMap((folder) =>
    files
      .sortedEntries(folder)
      .filter(({ name }) => isNearName(name) || (PLAIN_NAME.test(name) && kindOf(name) !== 'settings'))
      .map(({ name }) => path.join(folder, name)),
  )
}

function memories(place: Place): string[] {
  return agents
    .flatMap((agent) => agent.otherMemories?.(new Run(place, agent.name)) ?? [])
    .flatMap(({ path }) => textsIn(place, place.path.dirname(path)))
}

function textsIn(place: Place, folder: string): string[] {
  return walkFolder(new Run(place, 'Foreword'), folder, {
    enters: ({ names }) => !/^(\.|node_modules$)/.test(names.at(-1) ?? ''),
  }).flatMap(({ path }) => (TEXT_ENDINGS.test(path) ? path : []))
}
