import type { Guidance } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { textOf, withoutBom } from '../../text/decode'
import { join, Text, wrap } from '../../text/text'
import { code } from '../../text/words'
import { instructionFiles } from './instructions'
import { firstThatExists } from './names'
import { fateOnRead, filesOnRead } from './on-read'
import { configFolder, guidanceFolder, NAMES, personalFiles, projectOff, walk } from './places'

export function guidance(run: Run): Guidance {
  const atStart = new Set<string>()
  function take(at: string, because?: string): Text[] {
    if (atStart.has(at)) return []
    atStart.add(at)
    return block(run, at, because)
  }

  const personal = firstThatExists(
    run,
    [...new Set(personalFiles(run))].map((at) => [at]),
    'opencode falls back on Claude Code’s personal file only when it has none of its own.',
  )
  const blocks = [
    ...personal.flatMap((at) => take(at)),
    ...projectFiles(run).flatMap((at) => take(at)),
    ...instructionFiles(run).flatMap(({ path, because }) => take(path, because)),
  ]
  const attached = filesOnRead(run, atStart).flatMap((at) => block(run, at))
  run.assume('No organisation’s remote config or MCP server adds instructions.')
  return {
    root: run.repository
      ? { path: run.repository.top, reason: 'The top of the nearest git work tree.' }
      : {
          path: run.path.parse(run.realCwd).root,
          reason: 'This is not in a repository, so opencode reads all the way up.',
        },
    preamble: join(blocks, '\n'),
    onRead: attached.length > 0 ? wrap`<system-reminder>\n${join(attached, '\n\n')}\n</system-reminder>` : Text.empty,
    passesOver: (at) => movedAway(run, at) ?? fateOnRead(run, run.place.canonical(at)),
  }
}

function projectFiles(run: Run): string[] {
  const folders = walk(run)
  const choices = NAMES.map((name) => folders.map((folder) => run.path.join(folder, name)))
  const off = projectOff(run)
  if (!off) {
    const rule =
      'opencode uses one file name for all folders: the first of `AGENTS.md`, `CLAUDE.md` and `CONTEXT.md` that it finds in any folder.'
    return firstThatExists(run, choices, rule)
  }
  for (const at of choices.flat()) if (run.files.isPresent(at)) run.skip(at, off)
  return []
}

function block(run: Run, at: string, because?: string): Text[] {
  const file = run.read(at, { because })
  const text = file && withoutBom(textOf(file))
  return text?.value ? [wrap`Instructions from: ${at}\n${text}`] : []
}

function movedAway(run: Run, at: string): Verdict | undefined {
  const usual = [configFolder(run), run.inHome('.config', 'opencode')].map((folder) =>
    run.path.join(folder, 'AGENTS.md'),
  )
  if (!usual.includes(at) || run.path.dirname(at) === guidanceFolder(run)) return undefined
  const variable = run.env.OPENCODE_CONFIG_DIR ? 'OPENCODE_CONFIG_DIR' : 'XDG_CONFIG_HOME'
  return notRead(
    'moved by a variable',
    `${code(variable)} makes opencode look in ${run.show(guidanceFolder(run))} instead.`,
  )
}
