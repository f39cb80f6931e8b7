import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { anyText, keyOf, texts } from './address-fields'
import { call } from './api'
import { agentId } from './app'
import { isWithin } from './paths'
import { go, keepInAddress, useRoute } from './route'

export const VIEWS = { text: 'Text', context: 'Context', matrix: 'Matrix', diff: 'Diff' }

/** A request to show a place in one agent's text. Each new object is a new request. */
export interface RevealRequest {
  agent: string
  path: string
  line?: number
}

interface OlderVersion {
  path: string
  version: string
  when: string
}

interface PreviewState {
  cwd?: string
  /** The file that the agents go on to read. */
  read?: string
  view: keyof typeof VIEWS
  /** What the user typed into the "why" box. */
  query: string
  revealed?: RevealRequest
  /** The agent whose context is shown. */
  contextOf?: string
  /** A file is shown as it was in this version. */
  older?: OlderVersion
}

export const usePreview = create<PreviewState>()(
  persist((): PreviewState => ({ view: 'text', query: '' }), { name: 'preview', partialize: ({ view }) => ({ view }) }),
)

keepInAddress(['preview'], usePreview, {
  read: anyText,
  view: keyOf(VIEWS),
  query: anyText,
  contextOf: agentId,
  older: texts<OlderVersion>(['path', 'version', 'when'], ['path', 'version', 'when']),
})

// The file to read is kept only while it lies inside the folder.
useRoute.subscribe(({ route }) => {
  if (route.screen !== 'preview') return usePreview.setState({ older: undefined, query: '' })
  if (route.cwd === undefined) return
  const { cwd } = route
  usePreview.setState(({ read }) => ({
    cwd,
    read: read && isWithin(cwd, read) ? read : undefined,
    revealed: undefined,
  }))
})

/** Moves to a folder that is known to be one, and brings an agent's column into view. */
export function showFolder(cwd: string, agent?: string): void {
  go({ screen: 'preview', cwd })
  if (!agent) return
  reveal({ agent, path: '' })
  usePreview.setState({ contextOf: agent })
}

/** Moves to a folder that was typed, chosen or dropped. */
export async function openFolder(typed: string): Promise<void> {
  showFolder(await call('folders.open', { typed, base: usePreview.getState().cwd }))
}

/** Moves to a folder that is known to be one, and notes it as recent once it has been drawn. */
export function visitFolder(cwd: string): void {
  showFolder(cwd)
  setTimeout(() => void call('folders.open', { typed: cwd }).catch(() => undefined), 100)
}

export function showAsItWas(cwd: string, older: PreviewState['older']): void {
  showFolder(cwd)
  usePreview.setState({ older, view: 'text' })
}

/** `read` is for text that is attached only once the agent has read that file. */
export function reveal(revealed: RevealRequest, read = usePreview.getState().read): void {
  usePreview.setState({ view: 'text', revealed, read })
}

export function showContext(agent: string): void {
  usePreview.setState({ view: 'context', contextOf: agent })
}
