import path from 'node:path'
import { Files, hasBudget, type CheckRequest } from '../../core'
import { tokenCounter } from '../platform/tokens'
import { machine } from './context'

/** Gives this thread's machine its counter if one of the projects has a budget. The others do not wait for it to load. */
export async function loadCounterFor(requests: readonly CheckRequest[]): Promise<void> {
  const files = new Files(machine.disk, path)
  if (requests.some(({ project }) => project && hasBudget(files, project.path)))
    machine.countTokens = await tokenCounter()
}
