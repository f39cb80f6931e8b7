const isSurrogate = (unit: number): boolean => unit >= 0xd800 && unit <= 0xdfff

/** Compares as the UTF-8 bytes would, where an emoji follows U+FFFF rather than preceding U+E000. */
export function byteOrder(a: string, b: string): number {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const left = a.charCodeAt(at)
    const right = b.charCodeAt(at)
    if (left === right) continue
    if (isSurrogate(left) === isSurrogate(right)) return left - right
    return isSurrogate(left) ? 1 : -1
  }
  return a.length - b.length
}

/** Compares UTF-16 units, as JavaScript's default sort does. */
export function codeUnitOrder(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

export function asciiLowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
}

// Among these characters, `localeCompare` agrees with plain order.
const PLAIN = /^[a-z0-9-]*$/

/** As `localeCompare` in English, which is slow to load. */
export function localeOrder(a: string, b: string): number {
  return a === b || (PLAIN.test(a) && PLAIN.test(b)) ? codeUnitOrder(a, b) : a.localeCompare(b, 'en')
}
