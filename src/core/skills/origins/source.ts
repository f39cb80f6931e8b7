// Where skills come from: what a user types, and what a lock file says.
import { InputError } from '../../base/input-error'

export interface GitSource {
  kind: 'git'
  /** Safe to show and to store. */
  url: string
  /** The same with the password or token that was given. Only git may have it. */
  privateUrl?: string
  /** A branch, a tag or a commit. */
  ref?: string
  /** The folder to look in, with `/` between its parts. */
  folder?: string
  /** From a link: a ref and then a folder. Only the repository can say where one ends. */
  refAndFolder?: string
}

export type SkillSource = GitSource | { kind: 'folder'; path: string }

export const PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file']

const SHORT = /^([a-z\d][\w-]*\/[\w.-]+?)(?:\.git)?(?:\/(.*))?$/i
const SCP_LIKE = /^(?:\w[\w.-]*@)?\w[\w.-]+:(?![:-]|\/\/)[^\s@]+$/
const GITHUB = /^https:\/\/github\.com\/([^/]+\/[^/]+)\.git$/
const GITHUB_PAGE = /^(\/[^/]+\/[^/]+?)(?:\.git)?(?:\/(?:tree|blob)\/(.+))?$/
const GITLAB_PAGE = /^(.+?)\/-\/(?:tree|blob)\/(.+)$/

// It does not quote the text, which may hold a password.
const notASource = (): InputError =>
  new InputError(
    'That is not a git URL, `owner/repo`, a link to a folder in a repository, or a folder on this machine.',
  )

export const looksLikePath = (typed: string): boolean => /^(\.{1,2}|~)([\\/]|$)|^[\\/]|^[a-z]:[\\/]/i.test(typed)

/** `#REF` at the end picks a branch or a tag. */
export function parseGitSource(typed: string): GitSource {
  const [address = '', ref] = typed.trim().split('#')
  if (/\p{Cc}/u.test(address)) throw notASource()
  const [, repository, folder] = SHORT.exec(address) ?? []
  if (repository) {
    const url = `https://github.com/${repository}.git`
    return withRef({ kind: 'git', url, folder: folder && withoutSkillFile(folder) }, ref)
  }
  if (SCP_LIKE.test(address)) return withRef({ kind: 'git', url: address }, ref)
  const source = fromUrl(/^(www\.)?git(hub|lab)\.com\//.test(address) ? `https://${address}` : address)
  // On a page, what follows `#` is a place in it.
  return source.refAndFolder ? source : withRef(source, ref)
}

export function withRef(source: GitSource, ref: string | undefined): GitSource {
  if (!ref) return source
  if (/^[-+]|[\p{Cc}\s:~^?*[\\]|\.\.|@\{/u.test(ref)) throw new InputError('That is not the name of a branch or a tag.')
  return { ...source, ref }
}

const withoutSkillFile = (at: string): string => at.replace(/(^|\/)SKILL\.md$|\/+$/i, '')

function fromUrl(address: string): GitSource {
  let url: URL
  let refAndFolder: string | undefined
  try {
    url = new URL(address)
    const isGitHub = url.protocol.startsWith('http') && /^(www\.)?github\.com$/.test(url.host)
    const [, repository, rest] = (isGitHub ? GITHUB_PAGE : GITLAB_PAGE).exec(url.pathname.replace(/\/$/, '')) ?? []
    if (isGitHub) Object.assign(url, { protocol: 'https:', host: 'github.com' })
    if (repository) url.pathname = `${repository}.git`
    refAndFolder = rest && withoutSkillFile(decodeURIComponent(rest))
  } catch {
    throw notASource()
  }
  if (!PROTOCOLS.includes(url.protocol.slice(0, -1)) || url.host.startsWith('-') || url.username.startsWith('-'))
    throw notASource()
  if (url.protocol === 'file:' && (url.host || url.pathname.startsWith('//'))) throw notASource()
  url.search = ''
  const whole = url.href
  // Over HTTP, a token is often given as the user's name.
  Object.assign(url, { password: '', username: url.protocol === 'ssh:' ? url.username : '' })
  return { kind: 'git', url: url.href, privateUrl: whole === url.href ? undefined : whole, refAndFolder }
}

/** `owner/repo`, for a repository on GitHub. */
export const gitHubName = ({ url }: GitSource): string | undefined => GITHUB.exec(url)?.[1]

export function sourceName(source: SkillSource): string {
  return source.kind === 'folder' ? source.path : (gitHubName(source) ?? source.url)
}

/** Any text, less the passwords and tokens of the URLs in it. */
export function withoutLogins(text: string): string {
  return text.replace(/(?<=:\/\/)[^/\s]*@/g, (login, at: number) =>
    text.endsWith('ssh://', at) ? login.replace(/:.*@/, '@') : '',
  )
}
