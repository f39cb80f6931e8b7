// The names and places worth trying for a new file, from what the agents declare.
import type { Agent, PersonalPlace } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { InputError } from '../base/input-error'
import { isWithin } from '../disk/paths'
import type { Place } from '../disk/place'
import { code } from '../text/words'
import type { Wish } from './propose'

const MAX_NAME_LENGTH = 64
const LOCAL_NAME = /\.(local|override)\./

/** In the order to suggest them, when all else is equal. `place` is the wish's folder, if it has one. */
export function candidatesFor(place: Place, agents: readonly Agent[], wish: Wish): string[] {
  const { files } = place
  const all = [...new Set(pathsFor(place, agents, wish))]
  // Another spelling of a name is worth offering only if it is a file of its own already.
  return all.filter((at) => {
    const first = all.find((other) => other.toLowerCase() === at.toLowerCase()) ?? at
    return first === at || (files.isPresent(at) && !files.isSameEntry(first, at))
  })
}

function pathsFor(place: Place, agents: readonly Agent[], { purpose, folder, name }: Wish): string[] {
  const { path, cwd } = place
  const personal = (agent: Agent, kind: PersonalPlace['kind']): string[] =>
    agent.personal(new Run(place, agent.name)).flatMap((own) => (own.kind === kind ? own.path : []))

  if (purpose === 'personal') {
    const own = agents.flatMap((agent) => personalFilesOf(place, agent))
    const usable = own.filter(({ path: at }) => !LOCAL_NAME.test(path.basename(at)) || place.files.isPresent(at))
    return [...usable.filter(({ preferred }) => preferred), ...usable].map(({ path: at }) => at)
  }
  if (purpose === 'skill') {
    const skill = plainName('skill', name)
    return agents
      .flatMap((agent) => (folder ? agent.names.skills.map((each) => path.join(cwd, each)) : personal(agent, 'skills')))
      .map((at) => path.join(at, skill, 'SKILL.md'))
  }
  if (purpose === 'sub-agent' || purpose === 'output-style') {
    const stem = purpose === 'sub-agent' ? plainName('sub-agent', name) : fileName('style', name)
    return agents.flatMap((agent) => {
      const { subAgents = [], styles = [] } = agent.names
      const kinds = purpose === 'sub-agent' ? subAgents : styles.map((each) => ({ folder: each, ending: '.md' }))
      const own = personal(agent, purpose === 'sub-agent' ? 'sub-agents' : 'styles')
      return kinds.flatMap((kind) =>
        (folder ? [path.join(cwd, kind.folder)] : own).map((at) => path.join(at, stem + kind.ending)),
      )
    })
  }
  if (purpose === 'rule') {
    const rule = fileName('rule', name)
    return agents.flatMap((agent) => {
      const { rules = [] } = agent.names
      if (folder) return rules.map((each) => path.join(cwd, each.folder, rule + each.ending))
      // An agent's first kind of rule is its own, and so the kind that its personal folders hold.
      return rules
        .slice(0, 1)
        .flatMap(({ ending }) => personal(agent, 'rules').map((at) => path.join(at, rule + ending)))
    })
  }
  return agents
    .flatMap(({ names }) => names.files)
    .filter((file) => LOCAL_NAME.test(file) === (purpose === 'local'))
    .map((file) => path.join(cwd, file))
}

/** An agent's personal guidance files, in its own order. */
export function personalFilesOf(place: Place, agent: Agent): PersonalPlace[] {
  const { path } = place
  const all = agent
    .personal(new Run(place, agent.name))
    .filter(({ kind, role = 'guidance' }) => kind === 'file' && role === 'guidance')
  const preferred = all.find((own) => own.preferred)
  const top = preferred && path.dirname(preferred.path)
  // What lies deeper in the agent's folder came with an extension, and is not the user's to edit.
  return all.filter((own) => !top || path.dirname(own.path) === top || !isWithin(path, top, own.path))
}

function plainName(kind: string, typed = ''): string {
  const name = checked(kind, typed.trim())
  if (/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) return name
  throw new InputError(
    `${code(name)} cannot name a ${kind}. Some agents take only lower-case letters from a to z and digits, with single hyphens between them.`,
  )
}

/** The ending depends on the folder, so one that was typed is dropped. */
function fileName(kind: string, typed = ''): string {
  const name = checked(kind, typed.trim().replace(/(\.instructions)?\.mdc?$/i, ''))
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u.test(name)) return name
  throw new InputError(
    `${code(name)} cannot name a ${kind}. Start with a letter or a digit, and use only those, dots, hyphens and underscores.`,
  )
}

function checked(kind: string, name: string): string {
  if (!name) throw new InputError(`A ${kind} needs a name.`)
  if (name.length > MAX_NAME_LENGTH)
    throw new InputError(`A ${kind}’s name can have at most ${MAX_NAME_LENGTH} characters.`)
  if (/\p{Cc}/u.test(name)) throw new InputError(`A ${kind}’s name cannot hold a line break or a control character.`)
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) {
    throw new InputError(`${code(name)} cannot name a ${kind}, because Windows keeps that name for a device.`)
  }
  return name
}
