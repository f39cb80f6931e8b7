import type { Guidance } from '../../agent-kit/agent'
import type { Run, SourceDetails } from '../../agent-kit/run'
import { notRead, unreadable } from '../../agent-kit/verdicts'
import { localeOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { join, Text, wrap } from '../../text/text'
import { code } from '../../text/words'
import { passesOver } from './passed-over'
import { filesAt, personalFile, rulePlaces } from './places'
import { bodyOf, headerOf, plainBodyOf, switchedOff, winnersAmong } from './reading'

interface Rule {
  name: string
  path: string
  file: SourceFile
}

export function guidance(run: Run): Guidance {
  run.assume(
    'This is Cline’s CLI. By its source, the editor extension’s new engine does the same. The extension’s old engine differs: it obeys `paths` and the Rules panel, and reads other tools’ rules too.',
  )
  run.assume('No code plugin adds rules. Cline’s hooks and MCP servers are not shown.')
  const rules = rulePlaces(run).flatMap((place) => filesAt(run, place).flatMap((at) => ruleAt(run, at, place) ?? []))
  const winnerOf = winnersAmong(run, rules)
  const sent = rules
    .filter((rule) => isSent(run, rule, winnerOf(rule)))
    .sort((a, b) => localeOrder(a.name, b.name))
    .map(({ name, file }) => wrap`## ${name}\n${bodyOf(file)}`)
  return {
    root: { path: run.realCwd, reason: 'Cline takes a project’s rules from the working folder alone.' },
    preamble: sent.length > 0 ? wrap`# Rules\n${join(sent, '\n\n')}` : Text.empty,
    passesOver: (at) => passesOver(run, at),
  }
}

/** Undefined for a file that Cline drops, and that so replaces no other. */
function ruleAt(run: Run, path: string, place: string): Rule | undefined {
  const details: SourceDetails = { role: path === place ? 'guidance' : 'rule' }
  const file = run.read(path, details)
  if (!file) return undefined
  const { name, fault, isTooLong } = headerOf(file)
  if (fault) run.skip(path, unreadable('faulty front matter', fault, isTooLong ? 'too-large' : 'front-matter'))
  return fault || plainBodyOf(file) === '' ? undefined : { name: name || defaultName(run, path), path, file }
}

function defaultName(run: Run, at: string): string {
  if (at === run.path.join(run.realCwd, 'AGENTS.md')) return 'Workspace AGENTS.md'
  return at === personalFile(run) ? 'Global AGENTS.md' : run.path.parse(at).name
}

function isSent(run: Run, rule: Rule, winner: Rule): boolean {
  const { off } = headerOf(rule.file)
  if (off) run.skip(rule.path, notRead('switched off', switchedOff(off), 'switched-off'))
  else if (winner === rule) return true
  else if (winner.file.realPath === rule.file.realPath) run.duplicate(rule.path, winner.path)
  else {
    const isOff = headerOf(winner.file).off !== undefined
    const rivalry = `${run.show(winner.path)} has the same name, ${code(rule.name)}, and Cline keeps the one that it loads last.`
    run.skip(rule.path, {
      fate: 'hidden',
      label: `replaced by ${run.place.show(winner.path)}`,
      other: winner.path,
      problem: isOff ? 'switched-off' : 'same-name',
      reason: isOff ? `${rivalry} That one is switched off, so neither is sent.` : rivalry,
    })
  }
  return false
}
