import path from 'node:path'
import { abbreviateHome, count, groupBy, isWithin, list, slashRelative, type Agent, type Finding } from '../../core'
import { rowsOf } from '../../shared/finding-rows'
import { sarifOf } from './check-sarif'
import { machine } from './context'
import { printJson, printLines } from './output'

export type Format = 'text' | 'json' | 'github' | 'sarif'

export interface Row extends Finding {
  project: string
  /** What makes `foreword check` fix it, if anything does. */
  fixFlags?: string
}

export const shown = (at: string): string =>
  isWithin(path, process.cwd(), at) ? slashRelative(path, process.cwd(), at) : abbreviateHome(path, machine.home, at)

export function printFindings(
  findings: readonly Row[],
  format: Format,
  agents: readonly Agent[],
  isOfChange = false,
): void {
  // This output is often public, and a short password could be guessed from its fingerprint.
  if (format === 'json')
    printJson(
      findings.map((finding) => ({ ...finding, fingerprint: undefined, measures: undefined, fixFlags: undefined })),
    )
  else if (format === 'sarif') printJson(sarifOf(findings))
  else printLines(format === 'github' ? findings.map(annotation) : report(findings, agents, isOfChange))
}

function report(findings: readonly Row[], agents: readonly Agent[], isOfChange: boolean): string[] {
  const groups = [...groupBy(findings, ({ group }) => group).values()]
  const tally = [...groupBy(findings, ({ severity }) => severity)].map(([each, { length }]) => count(length, each))
  const found = `${list(tally)} in ${count(groups.length, 'group')}`
  const [some, none] = isOfChange ? [`New or worse: ${found}`, 'Nothing new or worse'] : [found, 'Nothing found']
  const outcome = groups.length > 0 ? some : none
  return [...groups.flatMap(linesOf), `${outcome}, for ${list(agents.map(({ name }) => name))}.`]
}

function linesOf(members: readonly [Row, ...Row[]]): string[] {
  const [{ severity, id, title, advice }] = members
  // The longest covers the personal files too.
  const [flags] = members.flatMap(({ fixFlags }) => fixFlags ?? []).sort((a, b) => b.length - a.length)
  const { common, rests } = rowsOf(members)
  return [
    `${severity}: ${title} [${id}]`,
    ...(common ? [`  ${common}`] : []),
    ...members.map(({ path: at, line }, index) => `  ${shown(at)}:${line}  ${rests[index] ?? ''}`.trimEnd()),
    `  → ${advice}${flags ? ` Or try \`foreword check ${flags}\`.` : ''}`,
    '',
  ]
}

function annotation({ severity, id, path: at, line, message, advice, project }: Row): string {
  // GitHub takes a path from the top of the repository, whichever folder of it the step runs in.
  const file = [at, process.cwd()].every((each) => isWithin(path, project, each))
    ? slashRelative(path, project, at)
    : shown(at)
  return workflowCommand(severity, { file, line, title: id }, `${message} ${advice}`)
}

/** Its escapes keep a file's name or text from starting another. */
export function workflowCommand(
  severity: Finding['severity'],
  { file, line, title }: { file: string; line: number; title: string },
  message: string,
): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent)
  return `::${severity === 'note' ? 'notice' : severity} file=${property(file)},line=${line},title=${title}::${data(message)}`
}
