import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import { failed } from '../agent-kit/verdicts'
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { slashRelative } from '../disk/paths'
import { globMatcher } from '../formats/glob'
import { isRecord, stringsIn } from '../formats/json'
import { parseJsonc } from '../formats/jsonc'
import { capsIn, type Budget } from './budget'
import { FINDING_IDS, type Finding, type FindingId } from './types'

export const CONFIG_NAME = '.foreword.json'

/** What a repository says about being checked. */
export interface CheckConfig {
  agents?: string[]
  exclude: string[]
  budget?: Budget
  /** As written. */
  ignore: string[]
  ignores(finding: Pick<Finding, 'id' | 'path'>): boolean
}

export const NO_CONFIG: CheckConfig = { exclude: [], ignore: [], ignores: () => false }

export function findingId(typed: string): FindingId {
  if (Object.hasOwn(FINDING_IDS, typed.toLowerCase())) return typed.toLowerCase() as FindingId
  throw new InputError(`There is no finding "${typed}". The ids are: ${Object.keys(FINDING_IDS).join(', ')}.`)
}

export function readConfig(files: Files, top: string): CheckConfig {
  const at = files.path.join(top, CONFIG_NAME)
  if (!files.isPresent(at)) return NO_CONFIG
  try {
    const file = files.open(at)
    if (file instanceof Failure) throw new InputError(failed(file).reason)
    if (!file.isUtf8 || file.text.includes('\0')) throw new InputError('It is not saved as UTF-8.')
    const text = new TextDecoder().decode(file.bytes)
    const { value, error } = parseJsonc(text, { allowTrailingComma: true })
    if (!isRecord(value)) throw new InputError(`It does not parse: ${error ?? 'it is not an object'}.`)
    const { budget, $schema, ...lists } = value
    if ($schema !== undefined && typeof $schema !== 'string') throw new InputError('"$schema" is not a string.')
    return {
      ...configOf(lists, (path) => slashRelative(files.path, top, path)),
      budget: budget === undefined ? undefined : { tokens: capsIn(budget), path: at, line: lineOfKey(text, 'budget') },
    }
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${at} cannot be used. ${error.message}`) : error
  }
}

/** Whether checking the project takes a counter of tokens. */
export function hasBudget(files: Files, top: string): boolean {
  return readConfig(files, top).budget !== undefined
}

function lineOfKey(text: string, key: string): number {
  const tree = parseTree(text)
  const property = tree && findNodeAtLocation(tree, [key])?.parent
  return text.slice(0, property?.offset ?? 0).split('\n').length
}

const tidy = (path: string): string => path.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '')

function fileOrFolder(glob: string): (path: string) => boolean {
  const tests = [tidy(glob), `${tidy(glob)}/**`].map((pattern) => globMatcher(pattern))
  return (path) => tests.some((matches) => matches(path))
}

function configOf(settings: Record<string, unknown>, relative: (path: string) => string): CheckConfig {
  for (const [key, value] of Object.entries(settings)) {
    if (!['agents', 'ignore', 'exclude'].includes(key))
      throw new InputError(`"${key}" is not "agents", "ignore", "exclude" or "budget".`)
    if (!Array.isArray(value) || stringsIn(value).length < value.length)
      throw new InputError(`"${key}" is not a list of strings.`)
  }
  // `ID`, or `ID GLOB`.
  const ignored = stringsIn(settings.ignore).map((entry) => {
    const [, id = '', glob] = /^(\S*)\s*(.+)?$/.exec(entry.trim()) ?? []
    return { id: findingId(id), matches: glob ? fileOrFolder(glob) : () => true }
  })
  const agents = stringsIn(settings.agents)
  return {
    agents: agents.length > 0 ? selectAgents(agents).map(({ id }) => id) : undefined,
    exclude: stringsIn(settings.exclude).map(tidy),
    ignore: stringsIn(settings.ignore),
    ignores: ({ id, path }) => ignored.some((rule) => rule.id === id && rule.matches(relative(path))),
  }
}

/** How a dismissed finding is remembered. It stays dismissed when its line or its agents change. */
export function dismissalKey(finding: Pick<Finding, 'id' | 'path' | 'text' | 'fingerprint'>): string {
  const { id, path, text, fingerprint } = finding
  return [fingerprint ? `${id}:${fingerprint}` : id, path, text].filter(Boolean).join(' ')
}
