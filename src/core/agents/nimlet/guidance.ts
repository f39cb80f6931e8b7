import type { Guidance } from '../../agent-kit/agent'
import { firstMatch, nearestWith, realReadFile, walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { notRead } from '../../agent-kit/verdicts'
import { chain, isWithin } from '../../disk/paths'
import { textOf } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { concat, joinSent, Text, wrap } from '../../text/text'
import { distrust } from './trust'

export const NAMES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md']
const MAX_BYTES = 65_536

export function guidance(run: Run): Guidance {
  const { path, realCwd } = run
  const top = nearestWith(run, walkUp(run, realCwd), ['.git'])
  const personal = firstMatch(run, run.inHome('.nimlet'), NAMES)
  const walked = walkUp(run, realCwd, top)
    .reverse()
    .map((folder) => {
      const isTwice = top === undefined && folder === realCwd
      const because = 'With no repository, it takes the working folder’s file both first and last.'
      return firstMatch(run, folder, NAMES, isTwice ? { because } : {})
    })
  const matches = [personal, top === undefined ? walked.at(-1) : undefined, ...walked].filter((match) => !!match)

  function section(header: string, files: readonly { path: string; file?: SourceFile }[]): Text {
    const blocks = files.map(({ path: at, file }) =>
      block(run, file, at === personal?.path ? 'global' : path.relative(realCwd, at)),
    )
    return files.length === 0 ? Text.empty : concat([header, ...blocks])
  }

  const nested = foldersOnRead(run).flatMap((folder) => firstMatch(run, folder, NAMES) ?? [])
  return {
    root: top
      ? {
          path: top,
          reason: 'The nearest folder with a `.git`. Skills and system files come from the working folder only.',
        }
      : { path: path.parse(realCwd).root, reason: 'No folder above holds a `.git`, so nimlet reads all the way up.' },
    preamble: section('Project instructions. Apply less-specific files before more-specific files:\n', matches),
    onRead: section('Instructions for the requested path:\n', nested),
    system: systemFiles(run),
    passesOver: (at) =>
      /^(APPEND_)?SYSTEM\.md$/.test(path.basename(at)) && path.basename(path.dirname(at)) === '.nimlet'
        ? notRead('not in the working folder', 'nimlet looks for `.nimlet` only in the folder where it starts.')
        : undefined,
  }
}

function capped(run: Run, file: SourceFile | undefined): Text {
  if (!file) return Text.empty
  run.limits.push({ path: file.path, used: file.bytes.length, max: MAX_BYTES, unit: 'bytes' })
  const text = textOf(file, { maxBytes: MAX_BYTES })
  return file.bytes.length > MAX_BYTES ? wrap`${text}\n\n[instructions truncated]\n` : text
}

function block(run: Run, file: SourceFile | undefined, label: string): Text {
  const text = capped(run, file)
  if (text.value === '') return text
  return wrap`\n<file path="${label}">\n${text}${text.value.endsWith('\n') ? '' : '\n'}</file>\n`
}

function foldersOnRead(run: Run): string[] {
  const file = realReadFile(run)
  if (file === undefined) return []
  if (!isWithin(run.path, run.realCwd, file)) {
    run.warn(`nimlet cannot read ${run.show(file)}, because it is outside the working folder.`)
  }
  return chain(run.path, run.realCwd, run.path.dirname(file)).slice(1)
}

function systemFiles(run: Run): Guidance['system'] {
  const details = { role: 'system' } as const
  const personal = (name: string): string => run.inHome('.nimlet', name)
  function trustedInProject(name: string): string | undefined {
    const at = run.path.join(run.realCwd, '.nimlet', name)
    if (!run.files.isFile(at)) return void run.read(at, details)
    const reason = distrust(run)
    if (reason && at !== personal(name)) run.skip(at, notRead('needs trust', reason, 'untrusted'), details)
    return reason ? undefined : at
  }

  const own = personal('SYSTEM.md')
  const chosen = trustedInProject('SYSTEM.md') ?? own
  if (chosen !== own && run.files.isFile(own))
    run.hidden(own, chosen, 'A trusted project’s system prompt wins.', details)
  const replacement = capped(run, run.read(chosen, details))
  const additions = [personal('APPEND_SYSTEM.md'), trustedInProject('APPEND_SYSTEM.md')].filter(
    (at) => at !== undefined,
  )
  return {
    replacement: run.files.isFile(chosen) ? replacement : null,
    appended: joinSent(
      additions.map((at) => capped(run, run.read(at, details))),
      '\n',
    ),
  }
}
