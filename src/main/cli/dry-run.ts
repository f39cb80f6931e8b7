// `--dry-run`: the review that the window shows, for a terminal.
import path from 'node:path'
import { structuredPatch } from 'diff'
import {
  abbreviateHome,
  agentById,
  count,
  effectOfChange,
  number,
  runTask,
  type Effect,
  type LostText,
  type NamedPlan,
} from '../../core'
import { describeShift } from '../../shared/context'
import type { Review } from '../../shared/editor'
import { reviewOf } from '../features/reviews/review-of'
import { tokenCounter } from '../platform/tokens'
import { writer } from './apply'
import { machine } from './context'
import { projectStore, usersAgents } from './stored'

type DryRun = Omit<Review, 'id'>

export async function reviewFor(plan: NamedPlan, agents?: readonly string[]): Promise<DryRun> {
  const check = await writer.check(plan)
  const request = { writes: plan.writes, projects: await projectStore.list(), agents: agents ?? (await usersAgents()) }
  const countTokens = await tokenCounter()
  return reviewOf(plan, check, runTask(effectOfChange(machine, request, countTokens)))
}

export function reviewLines(review: DryRun): string[] {
  const { summary, files, effects, lost, newFindings, ignored, confirm, warnings, skipped, unwritable } = review
  return [
    `${summary}: would change ${count(files.length, 'file')}. Nothing was written.`,
    ...section('Cannot be written', unwritable),
    ...section('Outside the project', confirm.map(fromHome)),
    ...section('Will not be done', skipped),
    ...section('Text that no file will keep', lost.flatMap(lostLines)),
    ...section(
      'New findings',
      newFindings.map(({ message }) => message),
    ),
    ...section('Ignored by git', ignored.map(fromHome)),
    ...section(
      'Good to know',
      warnings.filter((each) => !skipped.includes(each)),
    ),
    ...section('What each agent gets', effects.flatMap(effectLines)),
    ...files.flatMap(patchLines),
  ]
}

const fromHome = (at: string): string => abbreviateHome(path, machine.home, at)

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : []
}

function lostLines({ path: at, lines, total }: LostText): string[] {
  const more = total > lines.length ? [`and ${number(total - lines.length)} more`] : []
  const what = total > 0 ? `${count(total, 'line')} of ${fromHome(at)}` : `${fromHome(at)}, which is not text`
  return [what, ...[...lines, ...more].map((line) => `  ${line}`)]
}

function effectLines({ agent, folders, folder, tokens, lines, notes }: Effect): string[] {
  const { name } = agentById(agent)
  if (folders === 0) return [`${name}: no change`]
  const figures = [
    ...(tokens ? [`about ${describeShift(tokens)}`] : []),
    ...(lines ? [`+${lines.gained} -${lines.lost} lines`] : []),
  ]
  const where = ([first, ...rest]: readonly string[]): string =>
    first ? `in ${fromHome(first)}${rest.length > 0 ? ` and ${count(rest.length, 'more folder')}` : ''}` : 'everywhere'
  return [
    `${name}: ${figures.join(', ')} ${where(folder ? [folder] : [])}${folder && folders > 1 ? `; ${count(folders, 'folder')} in all` : ''}`,
    ...notes.map((note) => `  ${note.text} ${where(note.where)}`),
  ]
}

function patchLines({ path: at, before, after }: DryRun['files'][number]): string[] {
  const head = [
    '',
    `${before.state === 'absent' ? 'new' : after.state === 'absent' ? 'deleted' : 'changed'}: ${fromHome(at)}`,
  ]
  if (after.state === 'binary') return [...head, '  (not text)']
  const [old = '', now = ''] = [before, after].map(({ state, text }) =>
    state === 'link' ? `a link to ${text}\n` : text,
  )
  const hunks = structuredPatch('', '', old, now, '', '', { context: 2, timeout: 2000 })?.hunks
  if (!hunks) return [...head, '  (too different to compare line by line)']
  if (hunks.length === 0 && before.state === after.state)
    return [...head, '  (the same text; only how it is stored differs)']
  return [
    ...head,
    ...hunks.flatMap(({ newStart, lines }) => [
      `@@ line ${newStart}`,
      ...lines.map((line) => line.replaceAll('\t', '  ')),
    ]),
  ]
}
