import { firstMatch, withoutDuplicates } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { failed, notRead, onRead } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { ancestors, chain, slashRelative } from '../../disk/paths'
import { join, Text, wrap } from '../../text/text'
import { check, withheldVerdict } from './check'
import { NAMES, type Folders } from './folders'
import { whyIgnored } from './ignored'
import { sentText } from './sent-text'

const INTRODUCTION = "Instructions for work in this folder, from the file there. They add to the project's."

/** What Luxe attaches once it has read `run.readFile`. */
export function attachments(run: Run, folders: Folders): Text {
  if (run.readFile === undefined) return Text.empty
  const { path } = run
  const { top } = folders
  const files = chain(path, top, realFolderOf(run, run.readFile))
    .filter((folder) => !folders.chain.includes(folder))
    .flatMap((folder) => {
      const refusal = whyNotAttached(run, top, folder)
      if (!refusal) return firstMatch(run, folder, NAMES)?.file ?? []
      for (const at of NAMES.map((name) => path.join(folder, name))) if (run.files.isPresent(at)) run.skip(at, refusal)
      return []
    })

  const pieces = withoutDuplicates(run, files, (file) => file.realPath).flatMap((file) => {
    const text = sentText(run, file, path.basename(file.realPath))
    return text ? wrap`[instructions: ${slashRelative(path, top, file.path)}] ${INTRODUCTION}\n\n${text}` : []
  })
  if (pieces.length > 0) run.assume('The attached text holds no secret that Luxe knows. It would redact one.')
  return join(pieces, '\n\n')
}

/** What would become of a guidance file below `top`, and off the chain, if Luxe read a file beside it. */
export function fateOnRead(run: Run, top: string, at: string): Verdict {
  const { path, files } = run
  const folder = path.dirname(at)
  const refusal = whyNotAttached(run, top, folder)
  if (refusal) return refusal
  const file = files.open(at)
  if (file instanceof Failure) return failed(file)

  const other = path.join(folder, 'AGENTS.md')
  if (at !== other && files.isFile(other)) {
    return files.realPath(other) === file.realPath
      ? {
          fate: 'duplicate',
          label: 'same file as AGENTS.md',
          other,
          reason: `It is the same file as ${run.show(other)}.`,
        }
      : { fate: 'hidden', label: 'hidden by AGENTS.md', other, reason: `${run.show(other)} hides it.` }
  }
  const filtered = check(file)
  if ('fate' in filtered) return filtered
  if (filtered.withheld) return withheldVerdict(filtered.withheld)
  return onRead(`Luxe attaches it once a tool call names a file in or below ${run.show(folder)}.`)
}

function whyNotAttached(run: Run, top: string, folder: string): Verdict | undefined {
  if (run.env.LUXE_NESTED_INSTRUCTIONS !== '0') return whyIgnored(run, top, folder)
  return notRead('switched off', '`LUXE_NESTED_INSTRUCTIONS=0` stops Luxe attaching files on read.', 'switched-off')
}

/** Only the folder is resolved, as far as it exists: a link to a file elsewhere does not lead Luxe there. */
function realFolderOf({ path, files }: Run, file: string): string {
  const folder = path.dirname(file)
  const existing = ancestors(path, folder).find((at) => files.exists(at)) ?? folder
  return path.join(files.realPath(existing) ?? existing, path.relative(existing, folder))
}
