import { appendFile, rename, stat } from 'node:fs/promises'
import path from 'node:path'
import { dataFolder } from './data-folder'

const MAX_BYTES = 1024 * 1024

export const logFile = (): string => path.join(dataFolder(), 'foreword.log')

let writing = Promise.resolve()

async function append(line: string): Promise<void> {
  await appendFile(logFile(), line, { mode: 0o600 })
  if ((await stat(logFile())).size > MAX_BYTES) await rename(logFile(), `${logFile()}.old`)
}

/** Adds a line to the log file. A log that cannot be written is no reason to trouble the user. */
export function log(what: unknown): void {
  const line = `${new Date().toISOString()} ${what instanceof Error ? what.stack : String(what)}\n`
  writing = writing.then(() => append(line)).catch(() => undefined)
}
