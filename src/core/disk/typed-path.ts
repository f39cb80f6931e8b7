// The one reader of paths that a person types or pastes.
import { InputError } from '../base/input-error'
import { expandHome } from './paths'
import { pathOf, Place, type Machine } from './place'

type Speller = Pick<Machine, 'platform' | 'home'>

const QUOTED = /^(?:"(.*)"|'(.*)'|`(.*)`|“(.*)”|‘(.*)’)$/s
const HOME_VARIABLE = /^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=$|[\\/])/i

/** Whether the text starts as a full path does, on any system, and so is not meant as words or a name. */
export const looksFull = (typed: string): boolean =>
  /^\s*["'`“‘]?(?:[\\/~]|[a-z]:[\\/]|file:\/|\$\{?HOME\b|%USERPROFILE%)/i.test(typed)

const unquoted = (text: string): string => QUOTED.exec(text)?.slice(1).join('') ?? text

/**
 * A path made absolute: `~` is the home folder, and a relative one starts from `base`. It refuses nothing and leaves
 * every real name as it is, so it also serves for arguments, which a shell has read already.
 */
export function resolveTyped(machine: Speller, base: string, typed: string): string {
  return pathOf(machine).resolve(base, spelledOut(machine, typed))
}

function spelledOut(machine: Speller, typed: string): string {
  const inner = unquoted(typed.trim())
  // Explorer's “Copy as path” puts quotes round it. A name may have quotes, so only a full path loses them.
  const bare = inner !== typed.trim() && looksFull(inner) ? inner : typed
  // Some tools of Windows print `\\?\C:\` for `C:\`, and `\\?\UNC\server` for `\\server`.
  const plain = fromFileUrl(machine, bare).replace(/^\\\\\?\\(?=[a-z]:)|(?<=^\\\\)\?\\UNC\\/i, '')
  return expandHome(pathOf(machine), machine.home, plain)
}

/** Node 18's `fileURLToPath` knows only the system that it runs on. */
function fromFileUrl({ platform }: Speller, text: string): string {
  const [, host = '', escaped] = /^file:(?:\/\/(?:localhost|([^/]*)))?(\/.*)$/is.exec(text) ?? []
  if (escaped === undefined || (host && platform !== 'win32')) return text
  const name = escaped.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
  return host ? `//${host}${name}` : platform === 'win32' ? name.replace(/^\/(?=[a-z]:)/i, '') : name
}

/**
 * What was typed in a field, as a full path. Without `base`, a relative one is refused.
 * Spaces, quotes and a shell's escapes are dropped, unless something on the disk really has that name.
 */
export function readTypedPath(machine: Machine, base: string | undefined, typed: string): string {
  const path = pathOf(machine)
  const { files } = new Place(machine, machine.home)
  const exact = spelledOut(machine, typed)
  const isPlaced = (text: string): boolean => base !== undefined || path.isAbsolute(text)
  const full = (text: string): string => path.resolve(base ?? machine.home, text)
  if (typed.trim() !== '' && isPlaced(exact) && files.isPresent(full(exact))) return full(exact)

  const tidy = unquoted(typed.trim()).replace(HOME_VARIABLE, '~')
  const text = spelledOut(
    machine,
    // Git Bash writes `C:\` as `/c/`.
    machine.platform === 'win32' ? tidy.replace(/^\/([a-z])\//i, '$1:/') : tidy.replace(/\\([ ()'&])/g, '$1'),
  )
  const fault = faultIn(machine, text)
  if (fault) throw new InputError(fault)
  if (!isPlaced(text))
    throw new InputError(`${text} is not a full path. Give all of it, or start with ~${path.sep} for your home folder.`)
  return full(text)
}

function faultIn({ platform }: Speller, text: string): string | undefined {
  if (text.trim() === '') return 'Type a path.'
  if (/\p{Cc}/u.test(text)) return 'A path cannot hold a line break, a tab or another control character.'
  if (/^["'“‘]/.test(text) && looksFull(text)) return 'The quote at the start of this path is not closed.'
  if (/^~[^\\/]*[\\/]/.test(text)) return `In ${text}, ~ does not stand for your home folder. Start it with ~/.`
  const [variable] = /^(?:\$\{\w+\}|\$(?:env:)?\w+|%\w+%)(?=$|[\\/])/.exec(text) ?? []
  if (variable) return `Foreword does not fill in ${variable}. Type the path that it stands for.`
  if (/^[a-z][\w+.-]+:\/\//i.test(text)) return `${text} is an address, and not a path on this machine.`
  if (platform !== 'win32')
    return /^(?:[a-z]:[\\/]|\\\\)/i.test(text) ? `${text} is a Windows path, and this is not Windows.` : undefined
  if (/^[a-z]:(?![\\/])/i.test(text)) return `${text} needs a \\ after the drive.`
  const [mark] = /[<>"|?*]/.exec(text) ?? []
  return mark && `A path on Windows cannot hold ${mark}.`
}
