import type { Coverage, Match, RunSummary } from '../../../core'
import type { Tone } from '../../ui/badge'
import { count } from '../../ui/format'

export const MATCHES: Record<Match, { label: string; tone: Tone }> = {
  confirmed: { label: 'confirmed', tone: 'good' },
  'changed-since': { label: 'changed since', tone: 'info' },
  differs: { label: 'differs', tone: 'warn' },
  unknown: { label: 'unknown', tone: 'quiet' },
}

/** "212 runs over 30 days" */
export const covered = ({ runs, days }: Coverage): string => `${count(runs, 'run')} over ${count(days, 'day')}`

/** "today", "yesterday", "12 Dec" */
export function dayOf(iso: string, now = new Date()): string {
  const time = new Date(iso)
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1)
  if (time.toDateString() === now.toDateString()) return 'today'
  if (time.toDateString() === yesterday.toDateString()) return 'yesterday'
  const year = time.getFullYear() === now.getFullYear() ? undefined : 'numeric'
  return time.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year })
}

/** "your run of yesterday, version 2.1.0" */
export function yourRun({ time, version }: RunSummary): string {
  return `your run of ${dayOf(time)}${version ? `, version ${version}` : ''}`
}
