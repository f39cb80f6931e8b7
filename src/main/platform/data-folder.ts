import { accessSync, constants, mkdirSync } from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'

/** Where Foreword keeps its own data. */
export function dataFolder(): string {
  return path.resolve(process.env.FOREWORD_DATA_DIR || envPaths('foreword', { suffix: '' }).data)
}

/** Makes a folder that only the user can open, and says whether it is now there and can be written. */
export function makePrivateFolder(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}
