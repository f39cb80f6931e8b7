import { useState } from 'react'
import { useStore } from 'zustand'
import { useMoved } from '../../state/use-moved'
import type { Buffer } from './buffer'
import { moveTab } from './buffers'

/**
 * Takes the tab along when its file is moved. A missing file that is opened afresh is one that the user means to
 * make or bring back, so it is followed only if `isRevisited`, or once it has been there.
 */
export function FollowMove({ buffer, isRevisited }: { buffer: Buffer; isRevisited: boolean }): null {
  const { file, isUnsaved } = useStore(buffer.store)
  const [wasThere, setWasThere] = useState(isRevisited)
  if (file.exists && !wasThere) setWasThere(true)
  useMoved(wasThere && !file.exists && !isUnsaved ? buffer.path : undefined, (to) => moveTab(buffer.path, to))
  return null
}
