import { parseJsonc } from './jsonc'
import type { Parsed } from './parsed'

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The value at a path of keys, or undefined if anything on the way is not an object. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value)
}

/** Strict JSON: no comments, and no byte-order mark. */
export function parseJson(text: string): Parsed<unknown> {
  if (text.startsWith('\uFEFF')) return { error: 'it starts with a byte-order mark' }
  try {
    return { value: JSON.parse(text) }
  } catch {
    // The engine's own message quotes the text, which may hold a key.
    return { error: parseJsonc(text, { disallowComments: true }).error ?? 'it is not valid JSON' }
  }
}

/** The keys of the object at a path of keys. Anything that is not an object has none. */
export function keysAt(value: unknown, ...keys: string[]): string[] {
  const inner = valueAt(value, ...keys)
  return isRecord(inner) ? Object.keys(inner) : []
}

/** The strings in a list. Anything that is not a list has none. */
export function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : []
}
