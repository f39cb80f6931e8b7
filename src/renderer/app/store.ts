import { create } from 'zustand'
import type { Input } from '../../shared/api'
import type { AgentInfo, Session } from '../../shared/models'
import { call } from '../api'

/** Filled by `start` before anything is drawn. */
export const useApp = create<Session>(() => ({
  version: '',
  isDesktop: false,
  home: '',
  separator: '/',
  agents: [],
  settings: { agents: [], recentFolders: [], variables: {} },
  notices: [],
}))

export function notify(text: string): void {
  useApp.setState(({ notices }) => ({ notices: [...notices.filter((notice) => notice.text !== text), { text }] }))
}

export function dismiss(text: string): void {
  useApp.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.text !== text) }))
}

/** For work that a click starts and nothing waits for: a failure becomes a notice. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: Error) => notify(error.message))
}

export function updateSettings(changes: Input<'settings.update'>): void {
  useApp.setState(({ settings }) => ({ settings: { ...settings, ...changes } }))
  attempt(call('settings.update', changes))
}

export function toggleAgent(id: string): void {
  const { agents, settings } = useApp.getState()
  const ids = agents.map((agent) => agent.id)
  updateSettings({ agents: ids.filter((each) => settings.agents.includes(each) !== (each === id)) })
}

export function agentInfo(id: string): AgentInfo {
  return useApp.getState().agents.find((agent) => agent.id === id) as AgentInfo
}
