import path from 'node:path'
import type { Agent } from '../../core/agents/agent'
import { abbreviateHome, isWithin, slashRelative } from '../../core/disk/paths'
import { SEVERITIES, type Finding } from '../../core/findings/types'
import { count, list } from '../../core/text/words'
import { machine } from './context'
import { printJson, printLines } from './output'

export type Format = 'text' | 'json' | 'github'

const shown = (at: string): string =>
  isWithin(path, process.cwd(), at) ? slashRelative(path, process.cwd(), at) : abbreviateHome(path, machine.home, at)

export function printFindings(findings: readonly Finding[], format: Format, agents: readonly Agent[]): void {
  if (format === 'json') printJson(findings)
  else printLines(format === 'github' ? findings.map(annotation) : report(findings, agents))
}

function report(findings: readonly Finding[], agents: readonly Agent[]): string[] {
  const groups = new Map<string, Finding[]>()
  for (const finding of findings) groups.set(finding.group, [...(groups.get(finding.group) ?? []), finding])
  const firsts = [...groups.values()].flatMap((group) => group.slice(0, 1))
  const tally = SEVERITIES.map((each) => [each, firsts.filter(({ severity }) => severity === each).length] as const)
    .filter(([, total]) => total > 0)
    .map(([each, total]) => count(total, each))
  return [
    ...firsts.flatMap(({ group, severity, id, title, advice }) => {
      const members = groups.get(group) ?? []
      const isFixable = members.some(({ fixes }) => fixes.some(({ means }) => means !== 'personal-setting'))
      return [
        `${severity}: ${title} [${id}]`,
        ...members.map(({ path: at, line, message }) => `  ${shown(at)}:${line}  ${message}`),
        `  → ${advice}${isFixable ? ` Or try \`foreword check --fix ${id}\`.` : ''}`,
        '',
      ]
    }),
    `${tally.length > 0 ? list(tally) : 'Nothing found'}, for ${list(agents.map(({ name }) => name))}.`,
  ]
}

/** A workflow command. Its escapes keep a file's name or text from starting another. */
function annotation({ severity, id, path: at, line, message, advice }: Finding): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent)
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent)
  return `::${severity === 'note' ? 'notice' : severity} file=${property(shown(at))},line=${line},title=${id}::${data(`${message} ${advice}`)}`
}
