import type { Role } from '../preview/types'
import { agents } from './registry'

const lowerCased = (names: readonly string[]): string[] => [...new Set(names.map((name) => name.toLowerCase()))]

const guidanceFiles = lowerCased(agents.flatMap(({ names }) => names.files))
const systemFiles = lowerCased(agents.flatMap(({ names }) => names.system ?? []))
const ruleFolders = agents.flatMap(({ names }) => names.rules ?? [])

/** The hidden folders, such as `.claude`, that any agent keeps guidance in. */
export const guidanceFolders: ReadonlySet<string> = new Set(
  [...guidanceFiles, ...systemFiles, ...ruleFolders.map(({ folder }) => folder)]
    .filter((name) => name.includes('/'))
    .map((name) => name.slice(0, name.indexOf('/'))),
)

const fileNames = new Set([...guidanceFiles, ...systemFiles].map((name) => name.slice(name.lastIndexOf('/') + 1)))

/** A quick test of the last part of a path alone. Letter case is ignored, so that a misspelled file is noticed. */
export function mayBeGuidance(name: string): boolean {
  return fileNames.has(name.toLowerCase()) || /\.mdc?$/i.test(name)
}

/** What some agent would take a file for, given its path below a project with `/` between the parts. */
export function roleOf(relativePath: string): Role | undefined {
  const at = `/${relativePath.toLowerCase()}`
  if (ruleFolders.some(({ folder }) => at.includes(`/${folder}/`)) && /\.mdc?$/.test(at)) return 'rule'
  if (systemFiles.some((name) => at.endsWith(`/${name}`))) return 'system'
  return guidanceFiles.some((name) => at.endsWith(`/${name}`)) ? 'guidance' : undefined
}
