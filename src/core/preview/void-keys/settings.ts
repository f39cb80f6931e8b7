// Keys and entries in an agent's settings that do nothing. No value is quoted but a path, since others may be secret.
import type { EntryPlace, SettingsKeys } from '../../agent-kit/keys'
import { isRecord, keysAt, stringsIn, valueAt } from '../../formats/json'
import { parseJsonc } from '../../formats/jsonc'
import { parseToml } from '../../formats/toml'
import { isNearMiss } from '../../text/near-miss'
import { perContents, type SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import type { AgentView } from '../agent-view'
import type { VoidKey } from './types'

const MAX_DEPTH = 5
const MAX_KEYS = 5000
const MAX_ENTRIES = 100
const MAX_REPORTED = 50

interface Written {
  parts: string[]
  value: unknown
}

const tomlOf = perContents(({ text }) => parseToml(text.replace(/^\uFEFF/, '')).value)
const jsonOf = perContents(({ text }) => parseJsonc(text.replace(/^\uFEFF/, ''), { allowTrailingComma: true }).value)
const isToml = ({ path }: SourceFile): boolean => path.endsWith('.toml')

/** The agent's settings files that it has declared keys for: the user's own, and those of the working folder. */
export function settingsFilesOf({ agent, run, place }: AgentView): { path: string; isPersonal: boolean }[] {
  const names = agent.keys?.settings?.files
  if (!names) return []
  const personal = agent.personal(run).flatMap(({ path, role }) => (role === 'settings' ? path : []))
  const inProject = (agent.names.settings ?? []).map((name) => place.path.join(place.cwd, name))
  return [...new Set([...personal, ...inProject])]
    .filter((path) => names.includes(place.path.basename(path)) && place.files.isFile(path))
    .map((path) => ({ path, isPersonal: personal.includes(path) }))
}

export function inSettings({ agent, run }: AgentView, file: SourceFile, isPersonal: boolean): VoidKey[] {
  const keys = agent.keys?.settings
  const values = isToml(file) ? tomlOf(file) : jsonOf(file)
  if (!keys || !isRecord(values)) return []
  const place = { run, folder: run.path.dirname(file.path), isPersonal }
  if (keys.isFlat) return [...wrongFlatKeys(keys, file, values), ...voidEntries(keys, file, values, place, [])]
  const unshared = isPersonal ? [] : (keys.personalOnly ?? []).filter((key) => has(values, key))
  const faults = [
    ...keysIn(values).flatMap((written) => {
      const words = wrongKey(keys, file, values, written)
      if (!words) return []
      const isUnshared = !isPersonal && keys.personalOnly?.includes(words.right)
      const where = isUnshared ? ' It counts only in your personal settings.' : ''
      return { ...written, cause: words.cause, message: words.message, remedy: words.remedy + where }
    }),
    ...unshared.map((key) => ({
      cause: 'setting' as const,
      parts: key.split('.'),
      value: valueAt(values, ...key.split('.')),
      message: (who: string) => `${code(key)} means nothing to ${who} in a project’s settings.`,
      remedy: 'Move it to your personal settings.',
    })),
  ]
  const ofKeys = faults.slice(0, MAX_REPORTED).map(({ parts, value, cause, message, remedy }): VoidKey => ({
    key: parts.join('.'),
    line: file.lineAt(offsetOf(file, parts)),
    cause,
    message,
    remedy,
    values: stringsIn([value].flat()),
  }))
  return [...ofKeys, ...voidEntries(keys, file, values, place, unshared)]
}

function wrongFlatKeys({ reads }: SettingsKeys, file: SourceFile, values: Record<string, unknown>): VoidKey[] {
  const written = Object.keys(values).slice(0, MAX_KEYS)
  return reads.flatMap((right): VoidKey | [] => {
    const key = written.includes(right) ? undefined : written.find((each) => isNearMiss(each, right))
    if (key === undefined) return []
    const message = (who: string): string => `${code(key)} means nothing to ${who}.`
    return { key, line: file.lineAt(offsetOf(file, [key])), cause: 'setting', message, remedy: `Write ${code(right)}.` }
  })
}

const has = (values: unknown, key: string): boolean => valueAt(values, ...key.split('.')) !== undefined

/** Breadth first. The tables in a list count as being at the list's key. */
function keysIn(values: unknown): Written[] {
  const all: Written[] = [{ parts: [], value: values }]
  for (const { parts, value } of all) {
    if (parts.length === MAX_DEPTH) break
    for (const table of [value].flat().filter(isRecord)) {
      for (const [key, inner] of Object.entries(table))
        if (all.push({ parts: [...parts, key], value: inner }) > MAX_KEYS) return all.slice(1)
    }
  }
  return all.slice(1)
}

function wrongKey(
  keys: SettingsKeys,
  file: SourceFile,
  values: unknown,
  { parts }: Written,
): (Pick<VoidKey, 'cause' | 'message' | 'remedy'> & { right: string }) | undefined {
  const [key, name = '', table] = [parts.join('.'), parts.at(-1), parts.slice(0, -1).join('.')]
  const isRight = keys.reads.includes(key) && !parts.some((part) => part.includes('.'))
  if (isRight || keys.unknown?.test(key)) return undefined
  const lastOf = (each: string): string => each.slice(each.lastIndexOf('.') + 1)

  const home = keys.unique?.find((each) => lastOf(each) === name)
  if (home && !has(values, home)) {
    const where = table === '' ? 'at the top level' : `under ${code(isToml(file) ? `[${table}]` : table)}`
    const top = isToml(file) ? 'Move it above the first table.' : 'Move it to the top level.'
    return {
      right: home,
      cause: isToml(file) && home === name ? 'table' : 'setting',
      message: (who) => `${code(name)} means nothing to ${who} ${where}.`,
      remedy: home === name ? top : writing(file, home),
    }
  }
  const right =
    (keys.replaced && Object.hasOwn(keys.replaced, key) ? keys.replaced[key] : undefined) ??
    keys.reads.find((each) => each === key || isNearMiss(key, each))
  if (!right || has(values, right)) return undefined
  return {
    right,
    cause: 'setting',
    message: (who) => `${code(key)} means nothing to ${who}.`,
    remedy: writing(file, right),
  }
}

function writing(file: SourceFile, key: string): string {
  const parts = key.split('.')
  if (parts.length === 1) return `Write ${code(key)}.`
  if (isToml(file)) return `Write ${code(parts.at(-1) ?? '')} under ${code(`[${parts.slice(0, -1).join('.')}]`)}.`
  const nested = parts.reduceRight(
    (inner, part, index) => (index ? `{ "${part}": ${inner} }` : `"${part}": ${inner}`),
    '…',
  )
  return `Write ${code(key)}, as ${code(nested)}.`
}

function voidEntries(
  keys: SettingsKeys,
  file: SourceFile,
  values: unknown,
  place: EntryPlace,
  unshared: readonly string[],
): VoidKey[] {
  return Object.entries(keys.entries ?? {}).flatMap(([key, check]) => {
    if (unshared.some((each) => key.startsWith(each))) return []
    const parts = keys.isFlat ? [key] : key.split('.')
    const found = parts.reduce<unknown[]>((all, part) => all.flatMap((each) => valueAt(each, part) ?? []), [values])
    const written = keys.isFlat ? keysAt(values, key).filter((each) => valueAt(values, key, each)) : stringsIn(found)
    const entries = [...new Set(written)].filter((entry) => entry.trim() !== '' && entry.length < 1000)
    return entries.slice(0, MAX_ENTRIES).flatMap((entry): VoidKey | [] => {
      const why = check(entry, place)
      if (why === undefined) return []
      const start = offsetOf(file, parts)
      return {
        key: entry,
        line: file.lineAt(Math.max(start, file.text.indexOf(entry, start))),
        cause: 'entry',
        message: (who) => `An entry of ${code(key)} does nothing for ${who}.`,
        remedy: `${code(entry)} ${why}`,
        values: [entry],
      }
    })
  })
}

const withoutCommentLines = perContents(({ text }) =>
  text.replace(/^[ \t]*(#|\/\/).*/gm, (line) => ' '.repeat(line.length)),
)

/** Each part is looked for after the one before, as a whole word. */
function offsetOf(file: SourceFile, parts: readonly string[]): number {
  const text = withoutCommentLines(file)
  return parts.reduce((from, part) => {
    for (let at = text.indexOf(part, from); at >= 0 && part !== ''; at = text.indexOf(part, at + 1))
      if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + part.length))) return at
    return from
  }, 0)
}
