// In a shorter word, another letter is likely to make another word.
const MIN_LENGTH_FOR_TYPO = 9

const bare = (word: string): string => word.toLowerCase().replace(/[-_. ]/g, '')

/** Whether `written` differs from `right` only in case, in its separators, by a last `s`, or by one slip of a finger. */
export function isNearMiss(written: string, right: string): boolean {
  if (written === right) return false
  const [a, b] = [bare(written), bare(right)]
  if (a === b || `${a}s` === b || a === `${b}s`) return true
  if (b.length < MIN_LENGTH_FOR_TYPO || Math.abs(a.length - b.length) > 1) return false
  let at = 0
  while (a[at] === b[at]) at++
  const restsAgree = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB)
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2)
  return isSwap || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1)
}
