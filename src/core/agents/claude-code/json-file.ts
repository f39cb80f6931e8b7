import type { Run } from '../../agent-kit/run'
import { failed, unreadable } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { isRecord, parseJson } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { perContents } from '../../text/source-file'

export type Json = Record<string, unknown>

const objectIn = perContents(({ text }): Parsed<Json> => {
  const { value, error } = parseJson(text)
  if (error !== undefined) return { error: `it does not parse (${error})` }
  return isRecord(value) ? { value } : { error: 'it is not a JSON object' }
})

/** Undefined if there is no such file. */
export function openJson(run: Run, at: string): Parsed<Json> | undefined {
  const file = run.files.open(at)
  if (!(file instanceof Failure)) return objectIn(file)
  const { fate, label } = failed(file)
  return fate === 'missing' ? undefined : { error: `it cannot be read (${label})` }
}

/** A broken file becomes a source and a caveat. `effect` says what comes of that. */
export function readJson(run: Run, at: string, effect: string): Json | undefined {
  const { value, error } = openJson(run, at) ?? {}
  if (error !== undefined) {
    run.skip(at, unreadable('not valid', `It is not valid: ${error}. ${effect}`, 'invalid'), { role: 'settings' })
    run.warn(`${run.show(at)} is not valid. ${effect}`)
  }
  return value
}

export function entriesIn(value: unknown): [key: string, value: unknown][] {
  return isRecord(value) ? Object.entries(value) : []
}

export function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

/** Text that is not empty. */
export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}
