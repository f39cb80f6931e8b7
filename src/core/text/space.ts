/** Agents are written in different languages, and each has its own idea of white space. */
export const SPACE = {
  /** Includes the byte-order mark, but not U+0085. */
  javascript: /\s/,
  /** Go and Rust: includes U+0085, but not the byte-order mark. */
  unicode: /\p{White_Space}/u,
  ascii: /[ \t\n\v\f\r]/,
}

/** The range left when characters that match `space` are taken off both ends. */
export function trimmedRange(text: string, space: RegExp): [from: number, to: number] {
  let from = 0
  let to = text.length
  while (from < to && space.test(text.charAt(from))) from++
  while (to > from && space.test(text.charAt(to - 1))) to--
  return [from, to]
}

export function trim(text: string, space: RegExp): string {
  return text.slice(...trimmedRange(text, space))
}

export function isBlank(text: string, space: RegExp): boolean {
  return trim(text, space) === ''
}
