import type { Facts } from '../../../core'

export function describeEvidence({ evidence, version }: Facts): string {
  return {
    program: `recorded from the program, ${version}`,
    source: 'recorded from its source',
    docs: 'from its docs: not run',
  }[evidence]
}
