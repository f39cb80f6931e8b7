import { homedir } from 'node:os'
import path from 'node:path'
import { Files, spelledPath, type Machine } from '../../core'
import { nodeDisk } from './node-disk'

/** The machine, less its disk: plain data that can be sent to a worker. */
export type Host = Omit<Machine, 'disk'>

export function currentHost(): Host {
  return {
    home: spelledPath(new Files(nodeDisk, path), path.resolve(homedir())),
    env: { ...process.env },
    platform: process.platform,
  }
}
