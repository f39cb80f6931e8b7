import { create } from 'zustand'
import { anyText, flag } from '../../state/address-fields'
import { agentId } from '../../state/app'
import { usePreview } from '../../state/preview'
import { keepInAddress } from '../../state/route'

/** A side with no agent or folder of its own has the preview's. */
interface DiffChoices {
  left?: string
  leftCwd?: string
  right?: string
  rightCwd?: string
  withWrappers: boolean
  showsAll: boolean
}

export const useDiff = create<DiffChoices>(() => ({ withWrappers: false, showsAll: false }))

keepInAddress(['preview'], useDiff, {
  left: agentId,
  leftCwd: anyText,
  right: agentId,
  rightCwd: anyText,
  withWrappers: flag,
  showsAll: flag,
})

// Else Diff would open on the folders of some earlier comparison.
usePreview.subscribe(({ cwd }, before) => {
  if (cwd !== before.cwd) useDiff.setState({ leftCwd: undefined, rightCwd: undefined })
})
