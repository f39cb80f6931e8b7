// What Codex makes of the TOML that defines a sub-agent.
import type { Run } from '../../agent-kit/run'
import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { isRecord, keysAt, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { SPACE, trim } from '../../text/space'
import { code, list } from '../../text/words'
import { tomlOf } from './config'
import { CHOICES, KEY_TYPES } from './role-keys'

export interface RoleFields {
  name?: string
  description?: string
  hasInstructions: boolean
  /** The line that follows the description, if the file fixes the model or its effort. */
  note?: string
}

export function textAt(value: unknown, key: string): string | undefined {
  const text = valueAt(value, key)
  return typeof text === 'string' ? trim(text, SPACE.unicode) : undefined
}

/** The error is a whole sentence. */
export function readRole(run: Run, path: string): Parsed<RoleFields> {
  const file = run.files.open(path)
  if (file instanceof Failure) return { error: failed(file).reason }
  const { value, error } = tomlOf(file)
  if (error !== undefined) return { error: `It does not parse: ${error}.` }
  const fault = keysAt(value)
    .map((key) => faultIn(key, valueAt(value, key)))
    .find(Boolean)
  if (fault) return { error: fault }
  const description = textAt(value, 'description')
  if (description === '') return { error: 'Its `description` is blank.' }
  const name = textAt(value, 'name') || undefined
  const hasInstructions = Boolean(textAt(value, 'developer_instructions'))
  return { value: { name, description, hasInstructions, note: noteOn(value) } }
}

function faultIn(key: string, value: unknown): string | undefined {
  const [types, choices] = [KEY_TYPES.get(key), CHOICES.get(key)]
  if (!types) return `An unknown key drops a role, and ${code(key)} is not one that Codex was seen to accept.`
  if (!types.includes(typeOf(value))) return `${code(key)} must be ${list(types, 'or')}.`
  if (choices && typeof value === 'string' && !choices.includes(value)) {
    return `${code(key)} must be ${list(choices.map(code), 'or')}.`
  }
  const isEmptyList = Array.isArray(value) && value.length === 0
  return key === 'nickname_candidates' && isEmptyList ? `${code(key)} must not be empty.` : undefined
}

function typeOf(value: unknown): string {
  if (typeof value === 'string') return 'text'
  if (typeof value === 'boolean') return 'true or false'
  if (Array.isArray(value)) return 'a list'
  return isRecord(value) ? 'a table' : 'a number'
}

function noteOn(value: unknown): string | undefined {
  const [model, effort] = ['model', 'model_reasoning_effort'].map((key) => valueAt(value, key) as string | undefined)
  if (model !== undefined && effort !== undefined) {
    return `- This role's model is set to \`${model}\` and its reasoning effort is set to \`${effort}\`. These settings cannot be changed.`
  }
  if (model !== undefined) return `- This role's model is set to \`${model}\` and cannot be changed.`
  return effort && `- This role's reasoning effort is set to \`${effort}\` and cannot be changed.`
}
