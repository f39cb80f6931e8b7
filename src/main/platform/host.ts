import { homedir } from 'node:os'
import path from 'node:path'
import type { Machine } from '../../core'

/** The machine, less its disk: plain data that can be sent to a worker. */
export type Host = Omit<Machine, 'disk'>

export function currentHost(): Host {
  return { home: path.resolve(homedir()), env: { ...process.env }, platform: process.platform }
}
