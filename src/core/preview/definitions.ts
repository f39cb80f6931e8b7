// Sub-agents and output styles: the extras that a person writes, mostly each in a file of its own.
import type { Extra } from '../agent-kit/extras'
import type { AgentView } from './agent-view'

export interface Definition extends Extra {
  kind: 'sub-agent' | 'output-style'
  /** Absent if it is only an entry of a settings file. Such a file may hold keys, so its text is never shown. */
  file?: string
}

export function definitionsIn(view: AgentView): Definition[] {
  return view.extras().extras.flatMap(({ kind, ...extra }) => {
    if (kind !== 'sub-agent' && kind !== 'output-style') return []
    const { path = '' } = extra
    const hasFile = /\.(md|toml)$/i.test(path) && view.run.notes.get(path)?.role !== 'settings'
    return { ...extra, kind, file: hasFile ? path : undefined }
  })
}

/** The agent's verdict on the sub-agent or style in a file, by whichever path it comes to it. */
export function definitionAt(view: AgentView, path: string): Definition | undefined {
  const real = (at: string): string => view.place.files.realPath(at) ?? at
  const met = definitionsIn(view).filter(({ file }) => file !== undefined && real(file) === real(path))
  return met.find(isAvailable) ?? met[0]
}

/** A style that is not chosen is sound, and only waits for a setting. */
export function isAvailable({ state }: Extra): boolean {
  return ['offered', 'explicit', 'sent', 'unused'].includes(state)
}

export const KIND_NAMES = { 'sub-agent': 'sub-agent', 'output-style': 'output style' } as const
