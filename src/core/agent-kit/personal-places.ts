import type { PersonalPlace } from './agent'

/** Full paths, by what the agent takes from them. */
export interface PersonalPaths {
  files?: readonly string[]
  /** The one of `files` to make when the user has none. It is the first, if not given. */
  preferred?: string
  rules?: readonly string[]
  memory?: readonly string[]
  system?: readonly string[]
  settings?: readonly string[]
  skills?: readonly string[]
  commands?: readonly string[]
  subAgents?: readonly string[]
  styles?: readonly string[]
  plugins?: readonly string[]
}

export function personalPlaces({ files = [], preferred = files[0], ...others }: PersonalPaths): PersonalPlace[] {
  const each = (paths: readonly string[] = [], place: Omit<PersonalPlace, 'path'>): PersonalPlace[] =>
    paths.map((path) => ({ path, ...place }))
  return [
    ...files.map((path): PersonalPlace => ({ path, kind: 'file', preferred: path === preferred })),
    ...each(others.rules, { kind: 'rules' }),
    ...each(others.memory, { kind: 'file', role: 'memory' }),
    ...each(others.system, { kind: 'file', role: 'system' }),
    ...each(others.settings, { kind: 'file', role: 'settings' }),
    ...each(others.skills, { kind: 'skills' }),
    ...each(others.commands, { kind: 'commands' }),
    ...each(others.subAgents, { kind: 'sub-agents' }),
    ...each(others.styles, { kind: 'styles' }),
    ...each(others.plugins, { kind: 'plugins' }),
  ]
}
