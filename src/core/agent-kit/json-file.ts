import { Failure } from '../disk/disk'
import { isRecord } from '../formats/json'
import type { Parsed } from '../formats/parsed'
import type { Run } from './run'
import { failed } from './verdicts'

/** The object in a file such as a manifest, or a sentence that says what is wrong. It does not become a source. */
export function objectIn(
  run: Run,
  at: string,
  parse: (text: string) => Parsed<unknown>,
): Parsed<Record<string, unknown>> {
  const file = run.files.open(at)
  if (file instanceof Failure) return { error: `${run.show(at)} cannot be read. ${failed(file).reason}` }
  const { value, error } = parse(file.text)
  if (error !== undefined) return { error: `${run.show(at)} does not parse: ${error}.` }
  return isRecord(value) ? { value } : { error: `${run.show(at)} does not hold a JSON object.` }
}
