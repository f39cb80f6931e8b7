import type { Guidance } from '../../agent-kit/agent'
import { shrinkBlankLines, withoutDuplicates } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Root, Verdict } from '../../agent-kit/types'
import { listed, namedOnly, notRead } from '../../agent-kit/verdicts'
import { isWithin } from '../../disk/paths'
import { textOf } from '../../text/decode'
import { byteOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { concat, joinSent, wrap, type Part } from '../../text/text'
import { code } from '../../text/words'
import { isGuidanceName, isWalked, walkTree } from './tree'

export const PERSONAL_FILES = [
  '.config/AGENTS.md',
  '.config/shelley/AGENTS.md',
  '.agents/AGENTS.md',
  '.shelley/AGENTS.md',
]
const MAX_LISTED = 10

export function guidance(run: Run): Guidance {
  const root = rootOf(run)
  noteUnknowns(run)

  const candidates = [
    ...PERSONAL_FILES.flatMap((name) => run.read(run.inHome(name)) ?? []),
    ...[...new Set([root.path, run.cwd])].flatMap((folder) => filesIn(run, folder)),
  ]
  const inlined = withoutDuplicates(
    run,
    candidates.filter(({ bytes }) => bytes.length > 0),
    (file) => file.realPath.toLowerCase(),
    (file) => (file.isUtf8 ? `text ${file.text}` : Buffer.from(file.bytes).toString('hex')),
  )
  const { nested } = walkTree(run, root.path)

  return {
    root,
    preamble: shrinkBlankLines(joinSent([guidanceBlock(inlined), listing(run, nested)], '\n\n')),
    passesOver: (at) => passesOver(run, root.path, nested, at),
  }
}

function rootOf({ repository, cwd }: Run): Root {
  return repository
    ? { path: repository.top, reason: 'The top of the git repository.' }
    : { path: cwd, reason: 'There is no git repository, so the working folder stands in for its top.' }
}

function noteUnknowns(run: Run): void {
  run.assume(
    'The built-in template is used. A conversation or profile with its own template may place or omit guidance.',
  )
  const hook = run.inHome('.config/shelley/hooks/system-prompt')
  if (run.files.isFile(hook)) {
    run.warn(`If the hook ${run.show(hook)} is executable, its output replaces this text. Foreword does not run it.`)
  }
  for (const variable of ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_CEILING_DIRECTORIES'].filter((name) => run.env[name])) {
    run.warn(`${code(variable)} is set, so git may give Shelley another root than the one shown.`)
  }
}

function filesIn(run: Run, folder: string): SourceFile[] {
  const spellings = new Map<string, string>()
  return run
    .entries(folder)
    .filter(({ name, kind }) => kind !== 'folder' && isGuidanceName(name))
    .sort((a, b) => byteOrder(a.name, b.name))
    .flatMap(({ name }) => {
      const at = run.path.join(folder, name)
      const twin = spellings.get(name.toLowerCase())
      if (twin) run.hidden(at, twin, 'Of names that differ only in letter case, Shelley takes the first.')
      else spellings.set(name.toLowerCase(), at)
      return (!twin && run.read(at)) || []
    })
}

function guidanceBlock(files: readonly SourceFile[]): Part {
  if (files.length === 0) return ''
  const blocks = files.map(
    (file) =>
      wrap`<root_guidance file="${file.path}">\n${textOf(file, { replacement: 'per-byte' })}\n</root_guidance>\n`,
  )
  return wrap`<guidance>\n${concat(blocks)}</guidance>`
}

function listing(run: Run, nested: readonly string[]): string {
  if (nested.length === 0) return ''
  const named = nested.slice(0, MAX_LISTED)
  for (const at of named) run.skip(at, listedOnly(run, at))
  const more = nested.length - named.length
  return [
    'Subdirectory guidance files (read before editing files in these directories):',
    ...named,
    ...(more > 0 ? [`...and ${more} more. Use \`find\` to discover others.`] : []),
  ].join('\n')
}

function isBetween({ path, realCwd }: Run, at: string): boolean {
  return path.dirname(at) !== realCwd && isWithin(path, path.dirname(at), realCwd)
}

function listedOnly(run: Run, at: string): Verdict {
  const advice = 'The model gets only its path, and has to open it itself.'
  if (!isBetween(run, at)) return namedOnly(advice)
  return listed(
    `Shelley inlines nothing from between the root and the working folder. ${advice}`,
    'between: listed only',
  )
}

function passesOver(run: Run, root: string, nested: readonly string[], at: string): Verdict | undefined {
  const { path } = run
  if (nested.includes(at)) {
    return notRead('past the first 10', `Shelley names only the first ${MAX_LISTED} nested files, and counts the rest.`)
  }
  if (!isGuidanceName(path.basename(at)) || !isWithin(path, root, at)) return undefined
  const skipped = path
    .relative(path.dirname(root), path.dirname(at))
    .split(path.sep)
    .find((name) => !isWalked(name))
  if (skipped === undefined) return undefined
  return notRead('in a skipped folder', `Shelley’s listing does not look inside folders named ${code(skipped)}.`)
}
