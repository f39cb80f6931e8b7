import { MAX_FILE_BYTES, type Failure, type FailureCode } from '../disk/disk'
import { code } from '../text/words'
import type { Problem, Verdict } from './types'

const FAILURES: Record<FailureCode, [label: string, reason: string]> = {
  missing: ['not there', 'There is no such file.'],
  'not-a-folder': ['not there', 'A part of its path is a file, not a folder.'],
  dangling: ['broken link', 'It is a link that leads nowhere.'],
  'link-loop': ['link loop', 'It is a link that leads back to itself.'],
  denied: ['no permission', 'You do not have permission to read it.'],
  folder: ['a folder', 'It is a folder, not a file.'],
  special: ['not a regular file', 'It is a pipe, a socket or a device. Foreword reads regular files only.'],
  'too-large': ['over 16 MiB', `It is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Foreword reads.`],
  failed: ['cannot be read', 'Reading it failed.'],
}

export function failed({ code: problem, detail }: Failure): Verdict {
  const [label, reason] = FAILURES[problem]
  const fate = problem === 'missing' || problem === 'not-a-folder' ? 'missing' : 'unreadable'
  return { fate, label, problem, reason: detail ? `${reason.slice(0, -1)}: ${code(detail)}.` : reason }
}

export function notRead(label: string, reason: string, problem?: Problem): Verdict {
  return { fate: 'not-read', label, reason, problem }
}

export function unreadable(label: string, reason: string, problem: Problem): Verdict {
  return { fate: 'unreadable', label, reason, problem }
}

export function onRead(reason: string, label = 'on read'): Verdict {
  return { fate: 'on-read', label, reason }
}

export function listed(reason: string, label: string): Verdict {
  return { fate: 'listed', label, reason }
}

export function namedOnly(reason: string): Verdict {
  return { ...listed(reason, 'listed only'), isNamedOnly: true }
}
