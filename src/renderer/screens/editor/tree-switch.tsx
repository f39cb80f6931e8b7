import { PanelLeft } from 'lucide-react'
import type { ReactElement } from 'react'
import { create } from 'zustand'
import { flag } from '../../state/address-fields'
import { keepInAddress } from '../../state/route'
import { useIsWide } from '../../ui/use-is-wide'

const useChoice = create<{ tree?: boolean }>(() => ({}))
keepInAddress(['files'], useChoice, { tree: flag })

/** Until the user chooses, the tree is beside the editor where there is room for both. */
export function useShowsTree(): boolean {
  const hasRoom = useIsWide()
  return useChoice(({ tree }) => tree) ?? hasRoom
}

export function TreeSwitch(): ReactElement {
  const isShown = useShowsTree()
  const label = isShown ? 'Hide the tree' : 'Show the tree'
  return (
    <button
      className="button plain"
      aria-label={label}
      title={label}
      data-repeats
      onClick={() => useChoice.setState({ tree: !isShown })}
    >
      <PanelLeft size={15} />
    </button>
  )
}
