import { parseJsonc } from './jsonc'
import type { Parsed } from './parsed'

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The value at a path of keys, where a number is a place in a list. Undefined if the path leads nowhere. */
export function valueAt(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce((inner: unknown, key) => {
    if (typeof key === 'number') return Array.isArray(inner) ? (inner[key] as unknown) : undefined
    return isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined
  }, value)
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
