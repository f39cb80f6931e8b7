import { agentById, selectAgents } from '../../core/agents/select'
import { InputError } from '../../core/input-error'
import { Survey } from '../../core/preview/survey'
import { whyFile, whyText, type Answer } from '../../core/preview/why'
import { findFrom, placeAt } from './context'
import { printJson, printLines, table } from './output'

export function why(query: string, options: { cwd?: string; agent?: string[]; json?: boolean }): void {
  const place = placeAt(options.cwd)
  const survey = new Survey(place, selectAgents(options.agent))
  const file = findFrom(place, query)
  const isFile = file !== undefined && !place.files.isFolder(file)
  const answers = isFile ? whyFile(survey, file) : whyText(survey, query)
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
