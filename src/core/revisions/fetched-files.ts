// Skills, sub-agents and rules that an agent fetches when it needs them, and so are in none of its lines.
import { skillsIn, type Shift } from '../changes/shifts'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import type { AgentView } from '../preview/agent-view'
import { arrives, reaches } from '../preview/arrival'
import { code } from '../text/words'

const isMarkdown = (name: string): boolean => /\.md$/i.test(name)

export function fetchedShifts(before: AgentView, after: AgentView): Shift[] {
  const [old, now] = [fetchedBy(before), fetchedBy(after)]
  const isRule = (thing: string): boolean => thing.startsWith('the rule')
  return [
    ...[...now].flatMap(([thing, at]): Shift[] => {
      if (!old.has(thing)) return isRule(thing) ? [['is now offered', thing]] : []
      return old.get(thing) === at && isRewritten(at, before, after) ? [['gets other text in', thing]] : []
    }),
    ...[...old.keys()].flatMap((thing): Shift[] =>
      isRule(thing) && !now.has(thing) ? [['is no longer offered', thing]] : [],
    ),
  ]
}

function fetchedBy(view: AgentView): Map<string, string> {
  const skills = [...skillsIn(view, 'offered'), ...skillsIn(view, 'explicit')]
  const rules = view.sources().filter((source) => reaches(source) && !arrives(source))
  // One that a settings file defines shares that file with much else.
  const subAgents = view.extras().extras.filter(({ kind, state }) => kind === 'sub-agent' && state === 'offered')
  return new Map([
    ...skills.flatMap(([name, { path }]) => (path ? [[`the skill ${code(name)}`, path] as const] : [])),
    ...subAgents.flatMap(({ name, path = '' }) =>
      isMarkdown(path) ? [[`the sub-agent ${code(name)}`, path] as const] : [],
    ),
    ...rules.map(({ shown, path }) => [`the rule ${code(shown)}`, path] as const),
  ])
}

// By the later side's files. Every agent asks about the same skills in every folder.
const answers = new WeakMap<Files, Map<string, boolean>>()

function isRewritten(at: string, before: AgentView, after: AgentView): boolean {
  const [old, now] = [before.place.files, after.place.files]
  const known = answers.get(now) ?? new Map<string, boolean>()
  answers.set(now, known)
  const answer =
    known.get(at) ??
    [at, ...pagesBeside(at, before), ...pagesBeside(at, after)].some((page) => old.text(page) !== now.text(page))
  known.set(at, answer)
  return answer
}

/** The further pages of a skill that is kept in the project. */
function pagesBeside(at: string, { place: { files, path, machine, project } }: AgentView): string[] {
  const folder = path.basename(at).toLowerCase() === 'skill.md' ? files.realPath(path.dirname(at)) : undefined
  if (!folder || folder === project || !isWithin(path, project, folder)) return []
  const { found } = machine.disk.search(folder, {
    enters: (name) => name !== 'node_modules' && name !== '.git',
    wants: ({ name }) => isMarkdown(name),
  })
  return found.map((names) => path.join(path.dirname(at), ...names))
}
