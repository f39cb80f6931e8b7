import type { Guidance } from '../../agent-kit/agent'
import { firstMatch, nearestWith, walkUp, withoutDuplicates } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { repositoryAt } from '../../disk/git'
import { isWithin } from '../../disk/paths'
import { textOf, withoutBom } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { concat, join, joinSent, Text, wrap } from '../../text/text'
import { agentFolder, distrust, projectFolder } from './settings'

export const NAMES = ['AGENTS.override.md', 'AGENTS.md', 'AGENTS.MD', 'CLAUDE.md', 'CLAUDE.MD']
export const SYSTEM_NAMES = ['SYSTEM.md', 'APPEND_SYSTEM.md']

const decoded = (file: SourceFile): Text => withoutBom(textOf(file))

export function guidance(run: Run): Guidance {
  run.assume('No extension rewrites pi’s prompt, and no flag such as `--agent-dir` or `--no-context-files` is given.')
  const system = systemFile(run, 'SYSTEM.md', 'It takes the place of pi’s stock prompt.')
  const appended = systemFile(run, 'APPEND_SYSTEM.md')
  const addendum = appended.value === '' ? appended : wrap`<addendum>\n${appended}\n</addendum>`
  const entries = contextFiles(run).map(
    (file) => wrap`<project_instructions path="${file.path}">\n${decoded(file)}\n</project_instructions>`,
  )
  const context =
    entries.length === 0
      ? Text.empty
      : wrap`<project_context>\nProject-specific instructions and guidelines:\n\n${join(entries, '\n\n')}\n</project_context>`
  return {
    root: {
      path: run.path.parse(run.realCwd).root,
      reason: 'pi reads every folder above the working folder. Neither a repository nor the home folder stops it.',
    },
    preamble: joinSent([system, addendum, context], '\n\n'),
    passesOver: (at) => passesOver(run, at),
  }
}

function contextFiles(run: Run): SourceFile[] {
  const own = agentFolder(run)
  const personal = firstMatch(run, own, NAMES)?.file
  const walked = walkUp(run, run.realCwd)
    .reverse()
    .flatMap((folder) => (folder === own ? [] : (firstMatch(run, folder, NAMES)?.file ?? [])))
  const inOrder = [...(personal ? [personal] : []), ...withoutMainCheckout(run, walked)]
  // Of two names for one file, the personal one wins, and then the deepest.
  const byRank = [...inOrder].reverse().sort((a, b) => Number(b === personal) - Number(a === personal))
  const kept = new Set(withoutDuplicates(run, byRank, ({ realPath }) => realPath))
  return inOrder.filter((file) => kept.has(file))
}

/** A worktree that lies inside its main checkout would otherwise get two versions of the same file. */
function withoutMainCheckout(run: Run, files: SourceFile[]): SourceFile[] {
  const { path } = run
  const top = files.length > 1 ? nearestWith(run, walkUp(run, run.realCwd), ['.git']) : undefined
  const main = top === undefined ? undefined : repositoryAt(run.files, top)?.main
  if (top === undefined || main === undefined || main === top || !isWithin(path, main, top)) return files

  const inWorktree = files.find((file) => path.dirname(file.path) === top)
  const twin = inWorktree && files.find((file) => file.path === path.join(main, path.basename(inWorktree.path)))
  if (!twin) return files
  run.hidden(twin.path, inWorktree.path, 'In a worktree, pi skips the main checkout’s file of the same name.')
  return files.filter((file) => file !== twin)
}

function systemFile(run: Run, name: string, because?: string): Text {
  const details = { role: 'system', because } as const
  const personal = run.path.join(agentFolder(run), name)
  const inProject = run.path.join(projectFolder(run), name)
  let chosen = personal
  if (inProject !== personal && run.files.exists(inProject)) {
    const reason = distrust(run)
    if (reason)
      run.skip(
        inProject,
        notRead('needs trust', `pi uses it only in a trusted folder. ${reason}`, 'untrusted'),
        details,
      )
    else chosen = inProject
  } else run.read(inProject, details)

  if (chosen !== personal && run.files.isPresent(personal)) {
    run.hidden(personal, chosen, 'pi takes the project’s file or the personal one, never both.', details)
  }
  const file = run.read(chosen, details)
  if (file) return decoded(file)
  if (!run.files.isFolder(chosen)) return Text.empty
  run.warn(`${run.show(chosen)} is a folder, so pi sends its path as if that were the text.`)
  return concat([chosen])
}

function passesOver(run: Run, at: string): Verdict | undefined {
  const { path } = run
  const [folder, name] = [path.dirname(at), path.basename(at)]
  if (SYSTEM_NAMES.includes(name) && path.basename(folder) === '.pi') {
    return notRead('not in the working folder', 'pi looks for `.pi` only in the folder where it starts.')
  }
  const isOldFolder = folder === run.inHome('.pi', 'agent') && folder !== agentFolder(run)
  if (!isOldFolder || ![...NAMES, ...SYSTEM_NAMES].includes(name)) return undefined
  const reason = `\`PI_CODING_AGENT_DIR\` moves its personal folder to ${run.show(agentFolder(run))}.`
  return notRead('moved by PI_CODING_AGENT_DIR', reason)
}
