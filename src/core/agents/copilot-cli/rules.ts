// Modular files: `.github/instructions`, `.claude/rules` and their personal and extra counterparts.
import type { Run } from '../../agent-kit/run'
import { notRead, onRead } from '../../agent-kit/verdicts'
import { walkFolder, type Walked } from '../../agent-kit/walk-folder'
import { slashRelative } from '../../disk/paths'
import { codeUnitOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { configFolder, foldersIn, rootOf } from './places'
import { headerOf, type RuleHeader } from './rule-header'

export const EXTRA_FOLDERS = 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS'
const ENDING = '.instructions.md'
export const RULE_FOLDERS = [
  { folder: '.github/instructions', ending: ENDING, scope: { key: 'applyTo' } },
  { folder: '.claude/rules', ending: '.md', scope: { key: 'paths' } },
]

const DOT_NAME = notRead('starts with a dot', 'Copilot CLI skips rule files and folders whose names start with a dot.')
const LINKED_FOLDER = notRead('linked folder', 'Copilot CLI does not follow links to folders when it looks for rules.')

export interface Rule extends RuleHeader {
  file: SourceFile
  /** The path that the model is told. */
  label: string
}

/** The rules known at the start, in order, with each real file once. */
export function startingRules(run: Run): Rule[] {
  const { path, files } = run
  const extras = foldersIn(run, EXTRA_FOLDERS)
  const because = `It is in a folder that ${code(EXTRA_FOLDERS)} names.`
  const labelled = (found: SourceFile[], labelOf: (real: string) => string): Rule[] =>
    found.flatMap((file) => ruleOf(run, file, labelOf(file.realPath)) ?? [])
  const fromExtra = (folder: string) => (real: string) =>
    folder + path.sep + path.relative(files.realPath(folder) ?? folder, real)

  const rules = [
    ...labelled(filesBelow(run, path.join(configFolder(run), 'instructions'), ENDING), (real) => real),
    ...[...new Set([rootOf(run), run.realCwd])].flatMap((folder) =>
      labelled(ruleFilesOf(run, folder), (real) => slashRelative(path, folder, real)),
    ),
    ...extras.flatMap((folder) => labelled(ruleFilesOf(run, folder, because), fromExtra(folder))),
    ...extras.flatMap((folder) =>
      labelled(filesBelow(run, folder, ENDING, { because, isMixed: true }), fromExtra(folder)),
    ),
  ]
  const firstOf = new Map<string, string>()
  return rules.filter((rule) => {
    const { path: at, realPath } = rule.file
    const first = firstOf.get(realPath)
    if (first === undefined) firstOf.set(realPath, at)
    else if (first !== at) run.duplicate(at, first)
    if (first === undefined) awaitRead(run, rule, 'At the start it lists only the patterns, path and description.')
    return first === undefined
  })
}

export function ruleFilesOf(run: Run, top: string, because?: string): SourceFile[] {
  return RULE_FOLDERS.flatMap(({ folder, ending }) => filesBelow(run, run.path.join(top, folder), ending, { because }))
}

/** Undefined if the file's front matter shuts Copilot CLI out. */
export function ruleOf(run: Run, file: SourceFile, label: string): Rule | undefined {
  const header = headerOf(file)
  if (header.isTooLong)
    run.warn(`The front matter of ${run.show(file.path)} is over 64 KiB, so Foreword ignores what it says.`)
  if (header.excludedAs === undefined) return { ...header, file, label }
  const reason = `Its \`excludeAgent\` names ${code(header.excludedAs)}, which Copilot CLI takes to mean itself.`
  run.skip(file.path, notRead('excludeAgent', reason, 'switched-off'))
  return undefined
}

/** Notes that a rule with patterns waits for a file that matches. */
export function awaitRead(run: Run, { file, patterns, error }: Rule, condition: string): void {
  if (patterns.length === 0) return
  const loss = error ? ' Its front matter is not valid YAML, so only the patterns count.' : ''
  const reason = `Copilot CLI sends it once it views a file that matches. ${condition}${loss}`
  run.skip(file.path, onRead(reason, 'on a match'), { patterns })
}

/** A folder that `isMixed` holds more than rules, so what is passed over there is no news. */
function filesBelow(
  run: Run,
  top: string,
  ending: string,
  { because, isMixed = false }: { because?: string; isMixed?: boolean } = {},
): SourceFile[] {
  const details = { role: 'rule', because } as const
  const hasDotName = ({ path }: Walked): boolean => run.path.basename(path).startsWith('.')
  function enters(folder: Walked): boolean {
    const verdict = hasDotName(folder) ? DOT_NAME : folder.isLink ? LINKED_FOLDER : undefined
    if (verdict && !isMixed) run.skip(folder.path, verdict, details)
    return !verdict
  }
  return walkFolder(run, top, { order: codeUnitOrder, enters }).flatMap((entry) => {
    const fits = entry.path.toLowerCase().endsWith(ending)
    if (fits && !hasDotName(entry)) return run.read(entry.path, details) ?? []
    if (fits) run.skip(entry.path, DOT_NAME, details)
    else if (!isMixed && /\.mdc?$/i.test(entry.path)) {
      const reason = `In ${run.show(top)}, Copilot CLI takes only names that end in ${code(ending)}.`
      run.skip(entry.path, notRead('wrong ending', reason), details)
    }
    return []
  })
}
