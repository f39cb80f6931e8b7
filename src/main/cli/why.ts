import { agentById, InputError, why, type Answer } from '../../core'
import { findFrom, machine, placeAt } from './context'
import { printJson, printLines, table } from './output'

export function whyCommand(query: string, options: { cwd?: string; agent?: string[]; json?: boolean }): void {
  const place = placeAt(options.cwd)
  const file = findFrom(place, query)
  const isFile = file !== undefined && !place.files.isFolder(file)
  const answers = why(machine, { cwd: place.cwd, agents: options.agent }, isFile ? { file } : { text: query })
  if (!isFile && /^\S+\.mdc?$/i.test(query) && answers.every(({ fate }) => fate === 'missing')) {
    throw new InputError(`There is no file ${query}, and no guidance file holds that text.`)
  }
  if (options.json) printJson(answers)
  else printLines(table(answers.map((answer) => row(answer, isFile))))
}

function row({ agent, arrives, label, reason, shown, line }: Answer, isFile: boolean): string[] {
  const where = isFile || shown === undefined ? [] : [`${shown}:${line}`]
  return [agentById(agent).name, arrives ? 'yes' : 'no', label, ...where, reason]
}
