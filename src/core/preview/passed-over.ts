import type { Agent, Guidance } from '../agent-kit/agent'
import type { Run } from '../agent-kit/run'
import type { Verdict } from '../agent-kit/types'
import { notRead } from '../agent-kit/verdicts'
import { toolFolders } from '../agents/names'
import { isWithin } from '../disk/paths'
import { code, list } from '../text/words'

/** Why an agent never looked at a file, worked out from the names that it declares and where the file lies. */
export function whyPassedOver(agent: Agent, run: Run, guidance: Guidance, at: string, isPersonal: boolean): Verdict {
  const verdict =
    guidance.passesOver?.(at) ??
    (isPersonal || isInHomeFolder(run, at) ? otherPersonalFile(agent, run) : undefined) ??
    wrongName(agent, run, at) ??
    wrongFolder(agent, run, guidance, at)
  const isLooseInHome = run.path.dirname(at) === run.home && run.place.project !== run.home
  const isOfPlace = ['name not read', 'above the project', 'not on its way'].includes(verdict.label)
  return isLooseInHome && isOfPlace ? { ...verdict, reason: verdict.reason + ownPersonalFile(agent, run) } : verdict
}

/** In a hidden folder of the home folder, and in no project. */
function isInHomeFolder({ path, home, place }: Run, at: string): boolean {
  const isInProject = isWithin(path, place.project, at) && !isWithin(path, place.project, home)
  return !isInProject && isWithin(path, home, at) && /^\.[^.].*[\\/]/.test(path.relative(home, at))
}

function ownPersonalFile(agent: Agent, run: Run): string {
  const own = agent.personal(run).find(({ preferred }) => preferred)
  return own ? ` Its own personal file is ${run.show(own.path)}.` : ''
}

function otherPersonalFile(agent: Agent, run: Run): Verdict {
  const instead = ownPersonalFile(agent, run)
  return notRead('not its personal file', `${agent.name} does not look for a personal file there.${instead}`)
}

function wrongName({ name, names }: Agent, run: Run, at: string): Verdict | undefined {
  const slashed = at.replaceAll(run.path.sep, '/')
  const isRule = names.rules?.some(({ folder, ending }) => slashed.includes(`/${folder}/`) && slashed.endsWith(ending))
  const known = [...names.files, ...(names.system ?? [])]
  if (isRule || known.some((file) => slashed.endsWith(`/${file}`) && !isInToolFolder(slashed, file))) return undefined

  const spelling = known.find(
    (file) =>
      slashed.toLowerCase().endsWith(`/${file.toLowerCase()}`) && !known.some((each) => slashed.endsWith(`/${each}`)),
  )
  if (spelling) {
    return notRead('wrong letter case', `${name} needs the name spelled exactly ${code(spelling)}.`, 'letter-case')
  }
  const system = names.system?.find((file) => file.endsWith(`/${run.path.basename(at)}`))
  if (system) return notRead('wrong folder', `${name} takes a file of this name only as ${code(system)}.`)
  const shelf = /\/(\.[^/]+\/(?:rules|instructions))\//.exec(slashed)?.[1]
  if (shelf) {
    const own = names.rules?.map(({ folder, ending }) => code(`${folder}/*${ending}`))
    const instead = own ? `Its rules are ${list(own)}.` : `It has no rules, and reads ${code(names.files[0] ?? '')}.`
    return notRead('name not read', `${name} does not take this file from ${code(shelf)}. ${instead}`)
  }
  return notRead('name not read', `${name} looks for ${list(names.files.map(code))}, and not for ${run.show(at)}.`)
}

/** `.claude/CLAUDE.md` is a name of its own, not a `CLAUDE.md` in some subfolder. */
function isInToolFolder(slashed: string, name: string): boolean {
  return toolFolders.has(slashed.slice(0, -name.length).split('/').at(-2) ?? '')
}

function wrongFolder({ name, facts }: Agent, run: Run, { root }: Guidance, at: string): Verdict {
  const { path, realCwd } = run
  const folder = path.dirname(run.place.canonical(at))
  if (folder !== realCwd && isWithin(path, realCwd, folder)) {
    return notRead('in a subfolder', `It is in a subfolder of the working folder. ${facts.walk}`)
  }
  if (folder !== root.path && isWithin(path, folder, root.path)) {
    return notRead('above the project', `It is above ${run.show(root.path)}. ${facts.walk}`)
  }
  return notRead('not on its way', `${name} does not look there when started in this folder. ${facts.walk}`)
}
