import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { failed, notRead } from '../../agent-kit/verdicts'
import { Failure, type FailureCode } from '../../disk/disk'
import { ancestors } from '../../disk/paths'
import type { SourceFile } from '../../text/source-file'
import { covers } from './places'

/** `error` is what the agent writes in place of the import. */
export interface FailedImport {
  verdict: Verdict
  error: string
}

const TRAVERSAL = 'Path traversal attempt'

/** Opens what `@target` names, which resolves to `at`. */
export function openImport(run: Run, target: string, at: string, boundary: string): SourceFile | FailedImport {
  if (/^(file|https?):\/\//.test(target)) {
    return { verdict: notRead('a URL', 'Gemini CLI imports files, never URLs.', 'refused'), error: TRAVERSAL }
  }
  const file = run.files.open(at)
  if (file instanceof Failure && file.code === 'link-loop') return { verdict: failed(file), error: TRAVERSAL }
  if (!covers(run, run.files.realPath(boundary) ?? boundary, destination(run, at))) {
    const reason = `It is outside ${run.show(boundary)} once links are followed, and Gemini CLI imports nothing from beyond there.`
    return { verdict: notRead('out of bounds', reason, 'refused'), error: TRAVERSAL }
  }
  return file instanceof Failure ? { verdict: failed(file), error: nodeError(run, file.code, at) } : file
}

/** Where a path leads, even through a link to something that does not exist. */
function destination(run: Run, at: string, hops = 40): string {
  const { path, files } = run
  const downward = ancestors(path, at).reverse()
  const present = downward[downward.findIndex((part) => !files.isPresent(part)) - 1] ?? at
  const rest = at.slice(present.length)
  const real = files.realPath(present)
  if (real !== undefined) return path.join(real, rest)
  const link = files.ownStat(present)
  if (link instanceof Failure || link.target === undefined || hops === 0) return at
  return destination(
    run,
    path.join(path.resolve(path.dirname(run.place.canonical(present)), link.target), rest),
    hops - 1,
  )
}

function nodeError(run: Run, code: FailureCode, at: string): string {
  if (run.platform === 'win32')
    run.warn('The error text of a failed import is that of Linux. It may differ on Windows.')
  if (code === 'folder') return 'EISDIR: illegal operation on a directory, read'
  if (code === 'not-a-folder') return `ENOTDIR: not a directory, access '${at}'`
  if (code === 'missing' || code === 'dangling') return `ENOENT: no such file or directory, access '${at}'`
  run.warn(`What Gemini CLI writes in place of the import of ${run.show(at)} is not known.`)
  return code === 'denied' ? `EACCES: permission denied, access '${at}'` : 'Unknown error'
}
