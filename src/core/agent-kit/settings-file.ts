import type { Parsed } from '../formats/parsed'
import type { Run } from './run'
import { unreadable } from './verdicts'

/**
 * Reads one of an agent's settings files. One that does not parse becomes a source and a caveat, and `effect` says
 * what the agent does about it.
 */
export function readSettings<T>(
  run: Run,
  at: string,
  parse: (text: string) => Parsed<T>,
  effect: string,
): T | undefined {
  const file = run.read(at, { role: 'settings' })
  if (!file) return undefined
  const { value, error } = parse(file.text)
  if (error === undefined) return value
  run.skip(at, unreadable('does not parse', `It does not parse: ${error}. ${effect}`, 'invalid'))
  run.warn(`${run.show(at)} does not parse. ${effect}`)
  return undefined
}
