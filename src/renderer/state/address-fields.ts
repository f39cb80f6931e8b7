// How a screen's choices are written in the address. Anyone can edit that, so what is read is checked.
import type { Sorting } from '../ui/sort-heading'

export interface Field<Value> {
  /** Undefined if the text is no such value. */
  read(text: string): Value | undefined
  /** `String`, if there is none. */
  write?(value: NonNullable<Value>): string
}

export const anyText: Field<string> = { read: (text) => text }

export const flag: Field<boolean> = { read: (text) => (text === 'true' ? true : text === 'false' ? false : undefined) }

export function oneOf<const Value extends string>(values: readonly Value[]): Field<Value> {
  return { read: (text) => values.find((value) => value === text) }
}

export function keyOf<Value extends string>(options: Record<Value, unknown>): Field<Value> {
  return oneOf(Object.keys(options) as Value[])
}

export function upTo(most: number): Field<number> {
  return { read: (text) => (/^[1-9]\d*$/.test(text) ? Math.min(Number(text), most) : undefined) }
}

/** An object of texts, which has at least the `needed` ones. */
export function texts<Value extends object>(
  names: (keyof Value & string)[],
  needed: (keyof Value)[] = [],
): Field<Value> {
  return {
    read(text) {
      const pairs = [...new URLSearchParams(text)].filter(([name]) => (names as string[]).includes(name))
      const value = Object.fromEntries(pairs) as Value
      return needed.every((name) => value[name]) ? value : undefined
    },
    write: (value) =>
      new URLSearchParams(names.flatMap((name) => (value[name] ? [[name, String(value[name])]] : []))).toString(),
  }
}

/** `name`, or `-name` for descending. */
export function sortedBy(...columns: (string | Field<string>)[]): Field<Sorting> {
  return {
    read(text) {
      const by = text.replace(/^-/, '')
      const isKnown = columns.some((column) => (typeof column === 'string' ? column === by : column.read(by)))
      return isKnown ? { by, isDescending: by !== text } : undefined
    },
    write: ({ by, isDescending }) => (isDescending ? `-${by}` : by),
  }
}
