import { codeUnitOrder } from '../../text/order'

// Among these characters, `localeCompare` agrees with plain order.
const PLAIN = /^[a-z0-9-]*$/

/** As `localeCompare`, which is slow to load. */
export function sorted(a: string, b: string): number {
  return PLAIN.test(a) && PLAIN.test(b) ? codeUnitOrder(a, b) : a.localeCompare(b, 'en')
}
