import type { Guidance } from '../../agent-kit/agent'
import { always, apply, roughTexts, type Mode } from '../../agent-kit/applied-files'
import { realReadFile } from '../../agent-kit/guidance-steps'
import { ImportBudget } from '../../agent-kit/import-budget'
import { bodyStart } from '../../agent-kit/loose-front-matter'
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead, onRead } from '../../agent-kit/verdicts'
import { walkFolder } from '../../agent-kit/walk-folder'
import { chain } from '../../disk/paths'
import type { SourceFile } from '../../text/source-file'
import { Text } from '../../text/text'
import { lineRange, list } from '../../text/words'
import { expand, MAX_BYTES, type Piece } from './includes'
import { gather, itemsIn } from './lists'
import { CLI_RULES, holders, holdersIn, NAMES, PERSONAL, SPELLINGS, walk, warnOfFrontEnd } from './places'
import { plugins } from './plugins'
import { lineFor, modeOf } from './triggers'

const MAX_TOKENS = 20_000
const BYTES_PER_TOKEN = 4

interface Rule {
  file: SourceFile
  mode: Mode
  /** Where its text starts. */
  start: number
  /** It is known to count toward the tokens that rules share. */
  isInBudget: boolean
}

/** Antigravity's own text is not known, so this sends nothing: each file gets a verdict that says when it applies. */
export function guidance(run: Run): Guidance {
  run.assume(
    'Antigravity is known from its docs alone: this shows which files apply, and not their exact text or order.',
  )
  run.assume(
    'The working folder is the only folder of the workspace. The docs give its parents for the app and the CLI.',
  )
  run.assume('The folder is trusted, and links and files that git ignores are assumed to load.')
  noteAll(run, findRules(run))
  return {
    root: {
      path: run.place.project,
      reason: run.repository ? 'The top of the repository.' : 'Outside a repository, only the working folder counts.',
    },
    preamble: Text.empty,
    passesOver: (at) => passesOver(run, at),
  }
}

function findRules(run: Run): Rule[] {
  const { path } = run
  const found = new Map<string, Rule>()
  const { items, whyHidden } = gather(run, 'rules')
  const alwaysOn = always('Antigravity applies it in every turn.')

  function addFiles(folder: string, mode: Mode, isInBudget = false): void {
    const files = NAMES.flatMap((name) => run.read(path.join(folder, name)) ?? []).filter(({ text }) => /\S/.test(text))
    if (files.length > 1) run.assume('Users report that where `AGENTS.md` and `GEMINI.md` both exist, both are sent.')
    for (const file of files) if (!found.has(file.path)) found.set(file.path, { file, mode, start: 0, isInBudget })
  }
  function addRule(at: string, folder: string, unconditional: Mode, details?: SourceDetails): void {
    const file = run.read(at, { role: 'rule', ...details })
    if (!file || found.has(at) || !/\S/.test(file.text)) return
    const hidden = whyHidden(at)
    const mode = hidden
      ? { verdict: notRead('excluded', hidden, 'switched-off') }
      : modeOf(run, file, folder, unconditional)
    if (mode.verdict.fate === 'not-read') run.skip(at, mode.verdict)
    else found.set(at, { file, mode, start: bodyStart(file), isInBudget: true })
  }

  for (const folder of ['.gemini', PERSONAL]) addFiles(run.inHome(folder), alwaysOn, true)
  for (const folder of [...walk(run)].reverse()) addFiles(folder, alwaysOn)
  for (const holder of holders(run)) addFiles(holder.path, alwaysOn)
  for (const { path: at, holder } of items)
    addRule(at, holder.folder, alwaysOn, holder.isPersonal ? { scope: 'personal' } : {})
  for (const at of itemsIn(run, 'rules', run.inHome(CLI_RULES))) {
    warnOfFrontEnd(run, run.inHome(CLI_RULES), 'CLI')
    addRule(at, run.place.project, alwaysOn)
  }
  for (const { folder, name, holder } of plugins(run)) {
    for (const at of itemsIn(run, 'rules', path.join(folder, 'rules')))
      addRule(at, holder.folder, alwaysOn, { plugin: name })
  }

  for (const { path: at, names } of holders(run).flatMap((holder) =>
    walkFolder(run, path.join(holder.path, 'rules')),
  )) {
    const reason = 'Antigravity does not search the subfolders of `rules`, unless `rules.json` names them.'
    if (names.length > 1 && at.endsWith('.md') && !found.has(at))
      run.skip(at, notRead('too deep', reason), { role: 'rule' })
  }

  const atStart = found.size
  const read = realReadFile(run)
  for (const folder of read === undefined ? [] : chain(path, run.realCwd, path.dirname(read)).slice(1)) {
    const later = { verdict: onRead(`It is in a subfolder of the working folder. ${DISAGREEMENT}`, 'perhaps on read') }
    addFiles(folder, later)
    for (const holder of holdersIn(run, folder)) {
      addFiles(holder.path, later)
      for (const at of itemsIn(run, 'rules', path.join(holder.path, 'rules'))) addRule(at, folder, later)
    }
  }
  if (found.size > atStart) run.warn(DISAGREEMENT)
  return [...found.values()]
}

const DISAGREEMENT =
  'Antigravity’s docs disagree on a subfolder’s files: one page says that they apply once it reads or edits a file there, and another that they never do.'

function noteAll(run: Run, rules: readonly Rule[]): void {
  const budget = new ImportBudget(run)
  const isSent = ({ mode }: Rule): boolean => mode.verdict.fate === 'sent'
  // A file that several rules include keeps its first verdict.
  const ordered = [...rules.filter(isSent), ...rules.filter((rule) => !isSent(rule))]
  const expanded = ordered.map((rule) => ({ ...rule, ...expand(run, rule.file, rule.start, budget) }))
  const sharing = expanded.filter((rule) => isSent(rule) && rule.isInBudget)
  const reduced = overBudget(run, new Map(sharing.map((rule) => [rule.file.realPath, rule])).values())

  for (const { file, mode, own, bytes } of expanded) {
    apply(run, file, reduced.has(file.realPath) ? reducedMode(file) : withCut(mode, own), own.text)
    if (roughTexts(run).has(file.path) && mode.verdict.fate === 'sent')
      run.limits.push({ path: file.path, used: bytes, max: MAX_BYTES, unit: 'bytes' })
  }
  for (const { file, mode, included } of expanded) {
    const isReduced = reduced.has(file.realPath)
    const reason = `${run.show(file.path)} includes it, so it applies when that does.`
    const verdict = { ...mode.verdict, label: 'included', reason }
    for (const piece of included) {
      const { path: at } = piece.file
      const text = isReduced ? '' : piece.text
      // A rule that is dropped can still be included.
      if (run.notes.get(at)?.verdict?.fate === 'not-read') run.notes.delete(at)
      if (!run.notes.get(at)?.verdict) {
        run.read(at, piece.details)
        apply(run, piece.file, withCut({ verdict }, piece), text, verdict.fate === 'listed' ? { role: 'rule' } : {})
      } else if (verdict.fate === 'sent' && roughTexts(run).has(file.path)) {
        // It is a source already, and the includer carries its text once more.
        roughTexts(run).set(file.path, roughTexts(run).get(file.path) + text)
      }
    }
  }
}

function withCut(mode: Mode, { lost, text }: Piece): Mode {
  if (!lost) return mode
  const reason = `Antigravity cuts each file at 24,000 bytes, after includes, so it loses about ${lineRange(lost)}.`
  const loss = { lost, isDroppedWhole: text === '' || undefined }
  const verdict: Verdict =
    mode.verdict.fate === 'sent'
      ? { fate: 'cut', label: `loses about ${lineRange(lost)}`, reason, ...loss }
      : { ...mode.verdict, reason: `${mode.verdict.reason} ${reason}`, problem: 'over-limit', ...loss }
  return { ...mode, verdict }
}

/** The real paths of the largest rules, which would have to go for the rest to fit. */
function overBudget(run: Run, rules: Iterable<{ file: SourceFile; bytes: number }>): Set<string> {
  const sizes = [...rules].map(({ file, bytes }) => ({ file, tokens: Math.min(bytes, MAX_BYTES) / BYTES_PER_TOKEN }))
  let total = 0
  const over = sizes.sort((a, b) => a.tokens - b.tokens).filter(({ tokens }) => (total += tokens) > MAX_TOKENS)
  if (over.length > 0) {
    const names = over.slice(-3).map(({ file }) => run.show(file.path))
    run.warn(
      `Personal and always-on rules share 20,000 tokens, and seem to need more. Antigravity then gives only a line for the largest, such as ${list(names)}. How it counts is not known, nor whether a project’s \`AGENTS.md\` takes a share.`,
    )
  }
  return new Set(over.map(({ file }) => file.realPath))
}

function reducedMode(file: SourceFile): Mode {
  const reason =
    'The rules seem to pass their 20,000 tokens, and this is among the largest. The model then gets only its path and description.'
  return { ...always(reason, 'perhaps only named'), summary: lineFor(file) }
}

function passesOver(run: Run, at: string): Verdict | undefined {
  const parts = at.split(run.path.sep)
  const depth = parts.findLastIndex((part) => SPELLINGS.includes(part))
  const inside = parts.slice(depth + 1)
  const isRule = depth >= 0 && inside[0] === 'rules' && inside.length === 2 && at.endsWith('.md')
  const isOwn =
    isRule || (NAMES.includes(parts.at(-1) ?? '') && (inside.length === 1 || !parts.at(-2)?.startsWith('.')))
  const folder = run.path.dirname(run.place.canonical(at))
  const isBelow = chain(run.path, run.realCwd, folder).length > 1
  return isOwn && isBelow
    ? notRead('in a subfolder', `It is in a subfolder of the working folder. ${DISAGREEMENT}`)
    : undefined
}
