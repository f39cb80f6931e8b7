import { realReadFile } from '../../agent-kit/guidance-steps'
import type { ImportBudget } from '../../agent-kit/import-budget'
import { Run } from '../../agent-kit/run'
import { notRead } from '../../agent-kit/verdicts'
import { chain, isWithin, slashRelative } from '../../disk/paths'
import { isTooComplex } from '../../formats/glob'
import { textOf } from '../../text/decode'
import { escapeXml } from '../../text/escape'
import type { SourceFile } from '../../text/source-file'
import { isBlank, SPACE } from '../../text/space'
import { concat, Text, wrap } from '../../text/text'
import { escaped, withoutHidden } from './clean'
import { mainText } from './imports'
import { matchesPattern } from './patterns'
import { NAMES, readNamed, rootOf } from './places'
import { awaitRead, ruleFilesOf, ruleOf, type Rule } from './rules'

/** The message that follows a view of `run.readFile`. */
export function onRead(run: Run, scoped: readonly Rule[], budget: ImportBudget): Text {
  const { path } = run
  const root = rootOf(run)
  const target = readTarget(run)
  if (!target) return Text.empty
  const { real, viewed } = target
  const attached = new Map<string, string>()
  const reminders: Text[] = []

  function attach(file: SourceFile, label: string, text: Text): void {
    attached.set(file.realPath, file.path)
    reminders.push(
      wrap`\n<system_reminder>\nCustom instructions from ${escapeXml(label)}. Apply these to any code you write here:\n\n${escaped(text)}\n</system_reminder>`,
    )
  }

  function attachIfMatched({ file, label, patterns }: Rule): void {
    if (patterns.some(isTooComplex)) run.warn(`A pattern in ${run.show(file.path)} is too complex for Foreword to try.`)
    if (patterns.length > 0 && !patterns.some((pattern) => matchesPattern(pattern, viewed))) return
    attach(file, label, withoutHidden(textOf(file)))
  }

  /** Undefined for a file that may not be attached. */
  function labelOf(file: SourceFile): string | undefined {
    const first = attached.get(file.realPath)
    if (first !== undefined) return void run.duplicate(file.path, first)
    if (isWithin(path, root, file.realPath)) return slashRelative(path, root, file.realPath)
    const reason = `It is a link that leads out of ${run.show(root)}, and Copilot CLI follows none of those on a read.`
    return void run.skip(file.path, notRead('link leads out', reason, 'refused'))
  }

  scoped.forEach(attachIfMatched)
  const unseen = chain(path, root, path.dirname(real)).filter((folder) => !isWithin(path, folder, run.realCwd))
  for (const folder of unseen.reverse()) {
    for (const name of NAMES) {
      const file = readNamed(run, folder, name)
      const label = file && labelOf(file)
      if (!file || !label) continue
      const text = mainText(run, file, { budget, base: path.dirname(file.realPath), boundary: root })
      if (!isBlank(text.value, SPACE.unicode)) attach(file, label, text)
    }
    for (const file of ruleFilesOf(run, folder)) {
      const label = labelOf(file)
      const rule = label && ruleOf(run, file, label)
      if (!rule) continue
      awaitRead(run, rule, `The file must lie in ${run.show(folder)}, and patterns start from ${run.show(root)}.`)
      attachIfMatched(rule)
    }
  }
  return concat(reminders)
}

export function setsOff(start: Run, readFile: string, { patterns }: Rule): boolean {
  const target = readTarget(new Run(start.place, start.agentName, readFile))
  return target !== undefined && patterns.some((pattern) => matchesPattern(pattern, target.viewed))
}

/** Patterns see the path as it is spelled, while folders are those of the real path. */
function readTarget(run: Run): { real: string; viewed: string } | undefined {
  const { path, readFile } = run
  const root = rootOf(run)
  const real = realReadFile(run)
  if (readFile === undefined || real === undefined || !isWithin(path, root, real)) return undefined
  return { real, viewed: slashRelative(path, root, isWithin(path, root, readFile) ? readFile : real) }
}
