import type { Run } from '../../agent-kit/run'
import { expandHome } from '../../disk/paths'

export interface PackageSource {
  /** The same for all entries that name one package. */
  identity: string
  /** The source as written, less any user name, password or query in an address. */
  id: string
  name: string
  /** Absent if the source cannot be understood. */
  folder?: string
  /** Set for a package from npm, to `''` if any version will do. */
  range?: string
  isLocal?: boolean
}

/** `base` is the folder of the settings that hold the source. */
export function parseSource(run: Run, base: string, written: string): PackageSource {
  const { path } = run
  const source = written.trim()
  const below = (parts: string[], ...top: string[]): string | undefined =>
    parts.some((part) => /^\.{0,2}$|[\\:]/.test(part)) ? undefined : path.join(base, ...top, ...parts)
  const id = source.includes('://') ? source.replace(/(:\/\/)[^/]*@/, '$1').replace(/\?.*/s, '') : source

  if (source.startsWith('npm:')) {
    const [, name = '', range = ''] = /^npm:\s*(@?[^@]*)@?(.*)$/s.exec(id) ?? []
    return { identity: `npm:${name}`, id, name, folder: below(name.split('/'), 'npm', 'node_modules'), range }
  }
  if (/^(git:|(https?|ssh):\/\/)/.test(source)) {
    const address = id.replace(/^git:(?!\/\/)/, '')
    const form = address.includes('://') ? /:\/\/([^/:]*)(?::\d+)?\/([^@#]*)/ : /^(?:[^@/]*@)?([^/:]*)[:/]([^@#]*)/
    const [, host = '', repository = ''] = form.exec(address) ?? []
    const parts = [host, ...repository.replace(/(\.git)?\/?$/, '').split('/')]
    return { identity: `git:${parts.join('/')}`, id, name: parts.at(-1) || id, folder: below(parts, 'git') }
  }
  const folder = path.resolve(base, expandHome(path, run.home, source))
  return { identity: `local:${folder}`, id, name: path.basename(folder), folder, isLocal: true }
}
