import type { ComponentProps, ReactElement } from 'react'
import { Patch } from '../changes/patch'
import { useMasks, withMasks } from '../code/use-masks'

/** Credentials are masked as the lines are drawn, so a part that is restored has the real ones. */
export function MaskedPatch(props: ComponentProps<typeof Patch>): ReactElement | undefined {
  const { value: masks, error } = useMasks([props.before.text, props.after.text])
  if (error) return <p className="error">{error}</p>
  return masks && <Patch {...props} mask={(line) => withMasks(line, masks)} />
}
