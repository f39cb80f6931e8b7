import type { Source } from '../agent-kit/types'

export const identityOf = (file: { path: string; realPath?: string }): string => file.realPath ?? file.path

/** Whether the model gets the file's text at some point, with no need to go and fetch it. */
export function arrives({ fate, isDroppedWhole, patterns }: Source): boolean {
  if (fate === 'cut') return !isDroppedWhole
  return fate === 'sent' || fate === 'on-read' || fate === 'duplicate' || (fate === 'listed' && !!patterns?.length)
}

/** Whether the model gets a source's text, or is told where to fetch a rule when it needs it. */
export const reaches = (source: Source): boolean =>
  arrives(source) || (source.fate === 'listed' && source.role === 'rule')
