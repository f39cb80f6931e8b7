/**
 * Whether a pattern matches all of a text. `*` is any run of characters, and `anyOne`, if given, stands for one.
 * Only the latest `*` is ever retried, so no pattern takes exponential time.
 */
export function matchesWildcards(pattern: string, text: string, anyOne?: string): boolean {
  let [inPattern, inText, afterStar, starEnd] = [0, 0, -1, 0]
  while (inText < text.length) {
    const wanted = pattern[inPattern++]
    if (wanted === '*') [afterStar, starEnd] = [inPattern, inText]
    else if (wanted !== undefined && (wanted === anyOne || wanted === text[inText])) inText++
    else if (afterStar < 0) return false
    else [inPattern, inText] = [afterStar, ++starEnd]
  }
  return !/[^*]/.test(pattern.slice(inPattern))
}
