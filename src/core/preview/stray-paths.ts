// Quick tests of a path alone, which pick the few files of a project that may be misplaced.
import type { RuleFolder } from '../agent-kit/agent'
import { isToolFolder } from '../agents/names'
import { COMMON_NAME, gistOf, isLocalVariant, isNearName, TEXT_ENDINGS } from '../agents/near-names'
import { agents } from '../agents/registry'

const usualFolders = agents
  .flatMap(({ names }) => names.skills)
  .filter((folder) => folder.startsWith('.'))
  .map((folder) => folder.replaceAll('.', '\\.'))
const IN_USUAL_SKILL = new RegExp(`(^|/)(${usualFolders.join('|')})/[^/]+/SKILL\\.md$`)

/** A quick test of a path below a project, written with `/`. */
export function mayBeStray(relative: string): boolean {
  const parts = relative.split('/')
  const name = parts.pop() ?? ''
  if (!parts.some(isToolFolder)) return isNearName(name) || isLocalVariant(name)
  return (TEXT_ENDINGS.test(name) || isNearName(name) || name === 'rules') && !IN_USUAL_SKILL.test(relative)
}

const usualShelves: RuleFolder[] = agents.flatMap(({ names: { rules = [], subAgents = [], commands = [] } }) => [
  ...rules,
  ...subAgents,
  ...commands.map((folder) => ({ folder, ending: '.md' })),
])

/** Most files of a sound project need no closer look: they lie on their agent's shelf, or come with a skill. */
export function isPlainlyInPlace(relative: string, isSkill: (folder: string) => boolean): boolean {
  const parts = relative.split('/')
  const name = parts.pop() ?? ''
  const depth = parts.findIndex(isToolFolder)
  if (depth < 0) return name === COMMON_NAME
  const inside = `${parts.slice(depth).join('/')}/`
  if (parts[depth + 1] === 'skills' && parts.length > depth + 2)
    return (
      gistOf(name) !== 'skill' &&
      name.replace(TEXT_ENDINGS, '') !== parts.at(-1) &&
      (parts.length > depth + 3 || isSkill(parts.join('/')))
    )
  return usualShelves.some(
    ({ folder, ending, isFlat }) =>
      (isFlat ? inside === `${folder}/` : inside.startsWith(`${folder}/`)) && name.endsWith(ending),
  )
}
