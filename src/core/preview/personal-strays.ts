import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { walkFolder } from '../agent-kit/walk-folder'
import { gistOf, TEXT_ENDINGS } from '../agents/near-names'
import { Place } from '../disk/place'
import { personalHolders } from './right-place'

const SHELVES = new Set(['rule', 'instruction', 'skill', 'command', 'prompt', 'agent', 'subagent', 'outputstyle'])
const MAX_DEPTH = 4

/** The text files in an agent's personal folders, where a misplaced one could be. Its sessions and caches are not entered. */
export function personalStrays(agent: Agent, place: Place): string[] {
  const { path, files } = place
  const run = new Run(place, agent.name)
  const holders = new Set(personalHolders(agent, run).map((holder) => holder.path))
  const isSkill = (folder: string): boolean => files.isFile(path.join(folder, 'SKILL.md'))
  return [...holders]
    .filter((holder) => files.isFolder(holder))
    .flatMap((holder) =>
      walkFolder(run, holder, {
        enters: ({ path: at, names }) =>
          SHELVES.has(gistOf(names[0] ?? '')) &&
          !holders.has(at) &&
          names.length <= MAX_DEPTH &&
          !/^(\.|node_modules$)/.test(names.at(-1) ?? '') &&
          !(names.length > 2 && isSkill(path.dirname(at))),
      }),
    )
    .flatMap(({ path: at }) => (TEXT_ENDINGS.test(at) ? at : []))
}

/** The same place with no variable set, which shows where personal files usually lie. */
export const withoutVariables = ({ machine, cwd, files }: Place): Place =>
  new Place({ ...machine, env: {} }, cwd, files)
