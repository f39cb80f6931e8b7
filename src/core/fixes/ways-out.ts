// Findings name real files, but the writer asks for a confirmation only when it sees the link or import that leads out.
import type { Write } from '../disk/contents'
import { isWithin } from '../disk/paths'
import type { Audit } from '../findings/audit'
import { AgentView } from '../preview/agent-view'

/** Gives each write outside the project its way there: its own, or that of the file that the change is `about`. */
export function withWaysOut(audit: Audit, writes: readonly Write[], about: string): Write[] {
  const { path, realCwd } = audit.top
  return writes.map((write) =>
    isWithin(path, realCwd, write.path)
      ? write
      : { ...write, via: wayOutTo(audit, write.path) ?? wayOutTo(audit, about) ?? write.via },
  )
}

/** The link to a file, or the file at the start of the imports that reach it. */
function wayOutTo({ index, uses, top }: Audit, real: string): string | undefined {
  const link = index.files.find(({ path, realPath }) => realPath === real && path !== real)
  if (link) return link.path
  for (const { visit, source } of uses.get(real) ?? []) {
    const view = source.importedBy ? new AgentView(visit.agent, top.at(visit.cwd), visit.readFile) : undefined
    const start = view?.firstImporterOf(source) ?? source.path
    if (start !== real) return start
  }
  return undefined
}
