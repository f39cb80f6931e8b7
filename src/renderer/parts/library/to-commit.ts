import { create } from 'zustand'
import { call } from '../../state/api'

interface Changes {
  /** The ids of the changes whose repositories the Library screen lists. */
  listed: string[]
  /** Those of them that saved a file of the library, which stay listed beside the update that follows. */
  saves: string[]
}

export const useToCommit = create<Changes>(() => ({ listed: [], saves: [] }))

/** Without an id, it empties the list. */
export function listChange(id?: string): void {
  useToCommit.setState(({ saves }) => ({ listed: id ? [...saves, id] : [], saves: [] }))
}

export async function listIfLibraryFile(path: string, text: string, id: string): Promise<void> {
  if (await call('library.readers', { path, text }))
    useToCommit.setState(({ listed, saves }) => ({ listed: [...listed, id], saves: [...saves, id] }))
}
