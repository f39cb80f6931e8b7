import { unquote } from '../../agent-kit/skill-steps'
import { splitPatterns } from '../../formats/glob'
import { isRecord, stringsIn } from '../../formats/json'
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml'
import { perContents } from '../../text/source-file'

const EVERYTHING = ['*', '**', '**/*']
const OWN_NAMES = ['coding-agent', 'cloud-agent']

/** What the front matter of a modular file says. */
export interface RuleHeader {
  /** Empty when the file applies everywhere. */
  patterns: string[]
  description: string
  /** The value of `excludeAgent` that drops the file. */
  excludedAs?: string
  /** Why it is not valid YAML. */
  error?: string
  /** Past Foreword's own limit, and so not looked at. */
  isTooLong?: boolean
}

export const headerOf = perContents(({ text }): RuleHeader => {
  const opening = /^\uFEFF?---[ \t]*\r?\n/.exec(text)?.[0].length
  const end = opening === undefined ? -1 : text.indexOf('\n---', opening - 1)
  const yaml = end < 0 ? '' : text.slice(opening, end + 1)
  if (yaml.length > MAX_YAML_LENGTH) return { patterns: [], description: '', isTooLong: true }
  if (!/applyTo|paths|excludeAgent/.test(yaml)) return { patterns: [], description: '' }

  const { value, error } = parseYaml(yaml)
  const fields = error === undefined ? value : { applyTo: restOfLine(yaml, 'applyTo') ?? restOfLine(yaml, 'paths') }
  const { applyTo, paths, description, excludeAgent } = isRecord(fields) ? fields : {}
  const given = applyTo === undefined ? paths : applyTo
  const patterns = typeof given === 'string' ? splitPatterns(given) : stringsIn(given)
  return {
    patterns: patterns.every((pattern) => EVERYTHING.includes(pattern)) ? [] : patterns,
    description: typeof description === 'string' ? description.trim() : '',
    excludedAs: stringsIn([excludeAgent].flat()).find((name) => OWN_NAMES.includes(name)),
    error,
  }
})

function restOfLine(yaml: string, key: string): string | undefined {
  const rest = new RegExp(`^${key}:(.*)`, 'm').exec(yaml)?.[1]
  return rest && unquote(rest.replace(/\s#.*/, '').trim())
}
