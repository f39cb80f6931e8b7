import { create } from 'zustand'
import type { Input } from '../../shared/api'
import type { AgentInfo, Notice, Session } from '../../shared/models'
import { isCancelled } from '../ui/cancelled'
import type { Field } from './address-fields'
import { call } from './api'

interface ShownNotice extends Notice {
  action?: { label: string; run: () => Promise<unknown> }
}

// One with an action reports something done, and need not be dismissed.
const ACTION_MILLISECONDS = 10_000

/** Filled by `start` before anything is drawn. */
export const useApp = create<Omit<Session, 'notices'> & { notices: ShownNotice[] }>(() => ({
  version: '',
  isDesktop: false,
  dataFolder: '',
  home: '',
  separator: '/',
  agents: [],
  settings: { agents: [], recentFolders: [], variables: {} },
  notices: [],
}))

export function notify(text: string, action?: ShownNotice['action']): void {
  const others = useApp.getState().notices.filter((notice) => notice.text !== text && !(action && notice.action))
  useApp.setState({ notices: [...others, { text, action }] })
  if (action) setTimeout(() => dismiss(text), ACTION_MILLISECONDS)
}

export function dismiss(text: string): void {
  useApp.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.text !== text) }))
}

/** For work that a click starts and nothing waits for: a failure becomes a notice. */
export function attempt(work: Promise<unknown>): void {
  work.catch(notifyOfFailure)
}

export function notifyOfFailure(error: Error): void {
  if (!isCancelled(error)) notify(error.message)
}

export function updateSettings(changes: Input<'settings.update'>): void {
  // The library's folder may be refused, so it is shown only once it has been taken.
  useApp.setState(({ settings }) => ({ settings: { ...settings, ...changes, library: settings.library } }))
  attempt(call('settings.update', changes))
}

export function toggleAgent(id: string): void {
  const { agents, settings } = useApp.getState()
  const isChosen = (each: string): boolean =>
    each === id ? !settings.agents.includes(id) : settings.agents.includes(each)
  updateSettings({ agents: agents.map((agent) => agent.id).filter(isChosen) })
}

export function agentInfo(id: string): AgentInfo {
  return useApp.getState().agents.find((agent) => agent.id === id) as AgentInfo
}

/** An agent in the address. */
export const agentId: Field<string> = { read: (text) => useApp.getState().agents.find(({ id }) => id === text)?.id }
