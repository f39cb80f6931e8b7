import { compareSides, InputError, runTask } from '../../core'
import { listCheckoutAsync } from '../platform/git/listings'
import { gitAt, mountSides } from '../platform/git/sides'
import { tokenCounter } from '../platform/tokens'
import { projectRequests, type RequestOptions } from './check-requests'
import { machine, placeAt } from './context'
import { asAnnotations, asMarkdown, asText } from './diff-report'
import { printJson, printLines, printNote } from './output'

const FORMATS = { text: asText, markdown: asMarkdown, github: asAnnotations }

export interface DiffOptions extends RequestOptions {
  head?: string
  staged?: boolean
  format?: keyof typeof FORMATS | 'json'
  json?: boolean
}

export async function diffCommand(typed: string | undefined, options: DiffOptions): Promise<void> {
  const { head, staged, json, format = 'text' } = options
  const base = typed ?? (staged ? 'HEAD' : undefined)
  if (base === undefined) throw new InputError('Name what to compare with, as in `foreword diff main`.')
  const { cwd } = placeAt()
  const git = gitAt(machine, cwd, cwd)
  const [checkout, countTokens] = await Promise.all([listCheckoutAsync(git), tokenCounter()])
  const sides = mountSides(machine, git, { base, head, staged }, checkout)
  const [request, ...others] = await projectRequests({ folders: [], files: [] }, options)
  // Only a repository that holds the whole home folder can hold several projects.
  if (!request || others.length > 0) throw new InputError('There are several projects here. Start in one of them.')
  const isJson = json === true || format === 'json'
  const difference = runTask(compareSides(sides, { ...request, skipsFindings: isJson }, countTokens))
  const caveats = sides.caveats()
  if (isJson) {
    if (difference.loosening) printNote(difference.loosening)
    caveats.forEach(printNote)
    printJson(difference.rows)
  } else printLines(FORMATS[format]({ ...difference, caveats }))
}
