import type { Mask } from '../../../shared/editor'
import { useAnswer } from '../../state/use-answer'

/** What to draw in place of the credentials in these texts. `earlier` is for the texts that were asked about before. */
export function useMasks(texts: string[] | undefined): { value?: Mask[]; earlier?: Mask[]; error?: string } {
  // The answer rests on the texts alone, so any rare event will do.
  return useAnswer('secrets.masks', texts && { texts }, 'settings.changed')
}

export function withMasks(line: string, masks: readonly Mask[]): string {
  return masks.reduce((text, { value, shown }) => text.replaceAll(value, () => shown), line)
}
