import { codeUnitOrder } from '../../text/order'

// The marks that a URI can hold, in the order of `localeCompare`. They all come before digits and letters.
const MARKS = '_-./%~'

const uriOf = (path: string): string =>
  path.replace(/[^\w./~-]+/g, (text) => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'))

const ranked = (uri: string): string =>
  uri.toLowerCase().replace(/[_\-./%~]/g, (mark) => String.fromCharCode(MARKS.indexOf(mark)))

/** As `localeCompare` of two paths as URIs, which is slow to load. Letter case only breaks a tie, with lower first. */
export function uriOrder(slashed: string, other: string): number {
  const [a, b] = [uriOf(slashed), uriOf(other)]
  return codeUnitOrder(ranked(a), ranked(b)) || codeUnitOrder(b, a)
}
