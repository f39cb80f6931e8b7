import type { Guidance } from '../../agent-kit/agent'
import { ImportBudget } from '../../agent-kit/import-budget'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { ancestors, chain, slashRelative } from '../../disk/paths'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { concat, join, wrap, type Text } from '../../text/text'
import { withoutHidden } from './clean'
import { mainText } from './imports'
import { onRead, setsOff } from './on-read'
import { configFolder, formerPersonalFile, GITHUB_NAME, NAMES, PERSONAL_NAME, readNamed, rootOf } from './places'
import { RULE_FOLDERS, startingRules } from './rules'
import { tables } from './tables'

export function guidance(run: Run): Guidance {
  run.assume('Copilot CLI was recorded without a login or plugins. Either may add guidance and skills.')
  run.assume('No file is switched off by `/instructions` or `--no-custom-instructions`.')
  const budget = new ImportBudget(run)
  const blocks = mainTexts(run, budget).map((text) => wrap`<custom_instruction>\n${text}\n</custom_instruction>`)
  const rules = startingRules(run)
  const scoped = rules.filter(({ patterns }) => patterns.length > 0)
  const inline = rules.filter(({ patterns }) => patterns.length === 0).map(({ file }) => withoutHidden(textOf(file)))

  const main = join(blocks, '\n\n')
  const modular = join([...inline, ...tables(run, scoped)], '\n\n')
  return {
    root: {
      path: rootOf(run),
      reason: run.repository
        ? 'The top of the nearest repository. Copilot CLI takes no guidance from above it.'
        : 'With no repository, Copilot CLI takes no guidance from above the working folder.',
    },
    preamble: main.value && modular.value ? wrap`${main}\n\n${modular}\n` : concat([main, modular]),
    onRead: onRead(run, scoped, budget),
    setsOffRule(readFile, at) {
      const rule = scoped.find(({ file }) => file.path === at)
      return rule && setsOff(run, readFile, rule)
    },
    passesOver: (at) => passesOver(run, at),
  }
}

function mainTexts(run: Run, budget: ImportBudget): Text[] {
  const root = rootOf(run)
  const firstWith = new Map<string, string>()
  const texts: Text[] = []

  function take(file: SourceFile, base: string, boundary: string): void {
    const text = mainText(run, file, { budget, base, boundary })
    const first = firstWith.get(text.value)
    if (first !== undefined) return run.duplicate(file.path, first)
    firstWith.set(text.value, file.path)
    texts.push(text)
  }

  const config = configFolder(run)
  const personal = readNamed(run, config, PERSONAL_NAME) ?? movedPersonalFile(run)
  if (personal) take(personal, config, run.files.realPath(config) ?? config)

  const ends = [...new Set([root, run.realCwd])]
  const within = (folders: readonly string[], names: readonly string[]): [string, string][] =>
    folders.flatMap((folder) => names.map((name): [string, string] => [folder, name]))
  for (const [folder, name] of [
    ...within(ends, [GITHUB_NAME]),
    ...within(ends, ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']),
    ...within(foldersBetween(run).reverse(), NAMES),
  ]) {
    const file = readNamed(run, folder, name)
    if (file) take(file, run.path.dirname(file.path), root)
  }
  return texts
}

function movedPersonalFile(run: Run): SourceFile | undefined {
  const at = formerPersonalFile(run)
  const because = 'It finds it through `XDG_CONFIG_HOME`, and puts it in `~/.copilot` when it starts.'
  return at === undefined ? undefined : run.read(at, { role: 'guidance', because })
}

function foldersBetween(run: Run): string[] {
  return chain(run.path, rootOf(run), run.realCwd).slice(1, -1)
}

function passesOver(run: Run, at: string): Verdict | undefined {
  const { path } = run
  const entry = run.place.canonical(at)
  const skippedFolder = ancestors(path, at).find((folder) => run.notes.get(folder)?.role === 'rule')
  if (skippedFolder) return run.notes.get(skippedFolder)?.verdict

  const from = (folder: string): string => slashRelative(path, folder, entry)
  if ([rootOf(run), run.realCwd].some((folder) => from(folder).toLowerCase() === '.claude/claude.md')) {
    const reason = 'Copilot CLI ignores `.claude/CLAUDE.md` at the top of the project and in the working folder.'
    return notRead('ignored here', reason)
  }
  if (foldersBetween(run).some((top) => RULE_FOLDERS.some(({ folder }) => from(top).startsWith(`${folder}/`)))) {
    const reason = 'Copilot CLI takes no rules from the folders between the top of the project and the working folder.'
    return notRead('in a folder between', reason)
  }
  const isUsual = [PERSONAL_NAME, 'instructions'].some((name) => from(run.inHome('.copilot')).split('/')[0] === name)
  if (isUsual && configFolder(run) !== run.inHome('.copilot')) {
    return notRead('COPILOT_HOME is set', `\`COPILOT_HOME\` moves its files to ${run.show(configFolder(run))}.`)
  }
  return undefined
}
