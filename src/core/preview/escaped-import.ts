import type { Agent } from '../agent-kit/agent'
import type { MeantImport } from './mentions'

/** The import as an agent takes it with spaces in its path, if it has a way. */
export function escapedImport({ remedies }: Agent, { text }: MeantImport): string | undefined {
  if (!remedies?.importLine?.('a b').includes('\\ ')) return undefined
  return text.replace(/^@["'](.*)["']$/, '@$1').replace(/(?<!\\) /g, '\\ ')
}
