import type { Definition } from '../../formats/markdown'
import { labelKey } from '../../formats/markdown-syntax'
import { number } from '../../text/words'

export const WITHHELD = '[withheld: this file repeats link definitions more often than luxe can check for hidden text]'

const MAX_LABEL_BYTES = 500
const MAX_AWKWARD_REPEATS = 32
const SHORT_LABELS = [
  { bytes: 1, max: 416, size: 'one-byte' },
  { bytes: 2, max: 10_816, size: 'two-byte' },
]

/** A phrase that says why Luxe cannot check a text's link definitions, if it cannot. */
export function whyWithheld(text: string, definitions: readonly Definition[]): string | undefined {
  if (repeatsOddLabel(text, definitions)) {
    return `it repeats a link label that holds \`<\` or \`>\`, or is over ${MAX_LABEL_BYTES} bytes`
  }
  const exceeded = SHORT_LABELS.find(({ bytes, max }) => countWithLabelOf(definitions, bytes) > max)
  if (exceeded) return `more than ${number(exceeded.max)} of its link definitions have ${exceeded.size} labels`
  return repeatsAwkwardly(text, definitions)
    ? `it defines one link label more than ${MAX_AWKWARD_REPEATS} times, across lines or on lines that end in a lone CR`
    : undefined
}

/** The limits on short labels shift, by an unknown amount, when a file has other definitions too. */
export function isNearShiftingLimit(definitions: readonly Definition[]): boolean {
  return SHORT_LABELS.some(({ bytes, max }) => {
    const count = countWithLabelOf(definitions, bytes)
    return count < definitions.length && count > max / 2 && count < max * 2
  })
}

function countWithLabelOf(definitions: readonly Definition[], bytes: number): number {
  return definitions.filter(({ label }) => Buffer.byteLength(label) === bytes).length
}

/** The repeat need only look like the start of a definition. */
function repeatsOddLabel(text: string, definitions: readonly Definition[]): boolean {
  const odd = definitions.filter(({ label }) => /[<>]/.test(label) || Buffer.byteLength(label) > MAX_LABEL_BYTES)
  if (odd.length === 0) return false
  const lastUse = new Map<string, number>()
  for (const { index, 1: label = '' } of text.matchAll(/(?<!\\)\[((?:[^\\[\]]|\\[^])+)\]:/g)) {
    lastUse.set(labelKey(label), index)
  }
  return odd.some(({ label, from }) => (lastUse.get(labelKey(label)) ?? from) > from)
}

function repeatsAwkwardly(text: string, definitions: readonly Definition[]): boolean {
  const counts = new Map<string, number>()
  return definitions.some(({ label, from, to }) => {
    const touchesLoneCr = text[from - 1] === '\r' || (text[to] === '\r' && text[to + 1] !== '\n')
    if (!label.includes('\n') && !touchesLoneCr) return false
    const count = (counts.get(labelKey(label)) ?? 0) + 1
    counts.set(labelKey(label), count)
    return count > MAX_AWKWARD_REPEATS
  })
}
