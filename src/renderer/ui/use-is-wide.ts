import { useSyncExternalStore } from 'react'

const wide = matchMedia('(width >= 1100px)')

function onWidth(listener: () => void): () => void {
  wide.addEventListener('change', listener)
  return () => wide.removeEventListener('change', listener)
}

/** False at the widths for which the styles have a narrow layout. */
export function useIsWide(): boolean {
  return useSyncExternalStore(onWidth, () => wide.matches)
}
