import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Input } from '../../shared/api'
import { anyText, keyOf, texts } from './address-fields'
import { call } from './api'
import { agentId, useApp } from './app'
import { isWithin } from './paths'
import { go, keepInAddress, useRoute } from './route'
import { askAhead } from './use-answer'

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

/** The file to read is kept only while it lies inside the folder. */
const readFrom = (cwd: string, read?: string): string | undefined => (read && isWithin(cwd, read) ? read : undefined)

useRoute.subscribe(({ route }) => {
  if (route.screen !== 'preview') return usePreview.setState({ older: undefined, query: '' })
  if (route.cwd === undefined) return
  const { cwd } = route
  usePreview.setState(({ read }) => ({ cwd, read: readFrom(cwd, read), revealed: undefined }))
})

/** What the Preview screen asks. */
export function previewQuestion(
  cwd: string,
  agents: string[],
  { read, older }: Pick<PreviewState, 'read' | 'older'>,
): Input<'preview.compare'> {
  return { cwd, read, agents, standIn: older && { path: older.path, version: older.version } }
}

function questionOnMovingTo(cwd: string): Input<'preview.compare'> {
  const { read, older } = usePreview.getState()
  return previewQuestion(cwd, useApp.getState().settings.agents, { read: readFrom(cwd, read), older })
}

/** Gets a folder's previews ready, because the user points at it. */
export function expectFolder(cwd: string): void {
  askAhead('preview.compare', questionOnMovingTo(cwd), { isGuess: true })
}

/** Moves to a folder that is known to be one, and brings an agent's column into view. */
export function showFolder(cwd: string, agent?: string): void {
  // First, so that the engine works while the address changes and the page is drawn.
  askAhead('preview.compare', questionOnMovingTo(cwd))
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
  go({ screen: 'preview', cwd })
  usePreview.setState({ older, view: 'text' })
}

/** `read` is for text that is attached only once the agent has read that file. */
export function reveal(revealed: RevealRequest, read = usePreview.getState().read): void {
  usePreview.setState({ view: 'text', revealed, read })
}

export function showContext(agent: string): void {
  usePreview.setState({ view: 'context', contextOf: agent })
}
