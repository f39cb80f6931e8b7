import type { Guidance } from '../../agent-kit/agent'
import { always, apply, type Mode } from '../../agent-kit/applied-files'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead, onRead } from '../../agent-kit/verdicts'
import { isWithin } from '../../disk/paths'
import type { SourceFile } from '../../text/source-file'
import { Text } from '../../text/text'
import { code } from '../../text/words'
import { subfolders } from './places'
import { isWorthNoting, noteRules } from './rules'

const TOP_ONLY = ['CLAUDE.md', '.cursorrules']

/** Cursor's own text is not known, so this sends nothing: each file gets a verdict that says when it applies. */
export function guidance(run: Run): Guidance {
  const { project } = run.place
  run.assume('Cursor is known from its docs alone: this shows which files apply, and not their exact text or order.')
  run.assume(
    'The folder opened in Cursor is the top of the project, and it has worked in each down to the working folder.',
  )
  run.assume('User Rules, Team Rules and plugins are not shown, and files that git ignores are assumed to load.')

  const everywhere = always('Cursor applies it to every conversation.')
  const forNow = always(
    'Cursor applies it to every conversation, but plans to stop reading this name.',
    'always (legacy)',
  )
  const top = { folder: project, unconditional: everywhere }
  const personal = always('Cursor applies it in every project. Only its help centre mentions this folder.')
  if (run.home !== project) noteRules(run, run.home, { folder: project, unconditional: personal })

  const agents = noteFile(run, project, 'AGENTS.md', everywhere)
  const claude = run.read(run.path.join(project, 'CLAUDE.md'))
  if (claude && agents?.text === claude.text) run.duplicate(claude.path, agents.path)
  else noteFile(run, project, 'CLAUDE.md', everywhere)
  const legacy = noteFile(run, project, '.cursorrules', forNow)
  if (noteRules(run, project, top) > 0 && legacy) {
    run.warn('Cursor’s docs do not say whether `.cursorrules` is still read beside the rules in `.cursor/rules`.')
  }

  const { working, read } = subfolders(run)
  for (const folder of [...working, ...read]) {
    const unconditional = working.includes(folder)
      ? always(`Cursor applies it once it works in ${run.show(folder)}, which this preview assumes.`, 'in this folder')
      : { verdict: onRead(`Cursor applies it once it reads, edits or makes a file in ${run.show(folder)}.`) }
    noteFile(run, folder, 'AGENTS.md', unconditional)
    noteRules(run, folder, { folder, unconditional })
  }

  return {
    root: { path: project, reason: 'Assumed to be the folder that is opened in Cursor.' },
    preamble: Text.empty,
    passesOver: (at) => passesOver(run, at),
  }
}

/** Returns the file if it says anything. */
function noteFile(run: Run, folder: string, name: string, mode: Mode): SourceFile | undefined {
  const file = run.read(run.path.join(folder, name))
  if (!file || !isWorthNoting(run, file)) return undefined
  apply(run, file, mode, file.text)
  return file
}

function passesOver(run: Run, at: string): Verdict | undefined {
  const name = run.path.basename(at)
  if (!TOP_ONLY.includes(name) || !isWithin(run.path, run.place.project, run.place.canonical(at))) return undefined
  return notRead('not at the top', `Cursor’s docs name ${code(name)} only at the top of the project.`)
}
