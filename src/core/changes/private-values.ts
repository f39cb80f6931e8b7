// Settings files hold hooks' commands, MCP servers and keys. Those are neither shown nor kept in history.
import { isEditorSettings, kindOf } from '../agents/names'
import { agents } from '../agents/registry'
import { textFile, type Contents, type SettingsFormat } from '../disk/contents'
import { parseSettings } from '../formats/settings'
import { spansIn, type Span, type Wanted } from '../formats/setting-spans'
import { declaresPrograms } from '../projects/program-files'
import { decodeUtf8 } from '../text/source-file'

const HIDDEN = '[not shown or kept by Foreword]'

const PRIVATE_GROUP =
  /^(hooks|mcp|mcp_?servers|env|environment|shell_environment_policy|(\w+_)?headers|(model_)?providers?|notify|command|args|\w*(tokens|keys|secrets|credentials))$/i
const PRIVATE_VALUE = /(command|helper|refresh|export|key|token|secret|password|credentials)$/i
const ADDRESS_WITH_LOGIN = /(https?:\/\/|:\/\/[^\s/:@]*:)[^\s/@]+@/i
/** Such as `"off"` or `false`: the value of a switch, for a skill that happens to have such a name. */
const SWITCH_WORD = /^(true|false|["'](on|off|allow|ask|deny|name-only|user-invocable-only|)["'])$/
const LOOKS_LIKE_SETTING = /[\w"']\s*[=:]\s*["'[{]|\w=\S/

function isPrivate(key: string, value: string, parent?: string): boolean {
  if (value === `"${HIDDEN}"`) return true
  // A plugin's options feed its hooks and servers. A built-in one's are ordinary settings, which a fix may change.
  if (parent === 'pluginConfigs') return !key.endsWith('@builtin')
  if (/^[[{]/.test(value)) return PRIVATE_GROUP.test(key)
  return ADDRESS_WITH_LOGIN.test(value) || (PRIVATE_VALUE.test(key) && !SWITCH_WORD.test(value))
}

/** An editor's settings are those of all its extensions, under any name. Only those about agents are known to be safe. */
function isEditorsOwn(key: string, value: string, parent?: string): boolean {
  if (parent !== undefined || key === '' || /^(true|false|null)$/.test(value)) return false
  return !agents.some(({ keys }) => keys?.settings?.reads.includes(key))
}

/** The format of a file that is some agent's settings by its name. A file that comes with a skill is not. */
export function settingsFormatOf(at: string): SettingsFormat | undefined {
  const slashed = at.replaceAll('\\', '/')
  if (isEditorSettings(slashed)) return 'editor'
  if (!/\.(jsonc?|toml)$/i.test(at) || kindOf(slashed) !== 'settings' || /\/skills?\//.test(slashed)) return undefined
  return /\.toml$/i.test(at) ? 'toml' : 'json'
}

const syntaxOf = (format: SettingsFormat): 'json' | 'toml' => (format === 'toml' ? 'toml' : 'json')

interface PrivateParts {
  text: string
  spans: Span[]
}

/** In a file that does not parse, nobody can tell what is private, so all of it is. */
function privateParts(contents: Contents, format: SettingsFormat): PrivateParts {
  const text = contents.kind === 'file' ? decodeUtf8(contents.bytes) : ''
  const unmarked = text.replace(/^\uFEFF/, ' ')
  if (parseSettings(unmarked, syntaxOf(format)).error !== undefined)
    return { text, spans: [{ from: 0, to: text.length, keys: [] }] }
  const isWanted: Wanted = (...at) => isPrivate(...at) || (format === 'editor' && isEditorsOwn(...at))
  const spans = spansIn(unmarked, syntaxOf(format), isWanted).filter(({ from, to, keys }) => {
    const part = text.slice(from, to)
    return keys !== undefined || format === 'editor' || LOOKS_LIKE_SETTING.test(part) || part.includes(HIDDEN)
  })
  return { text, spans }
}

function replaced(
  contents: Contents,
  { text, spans }: PrivateParts,
  by: (span: Span, index: number) => string,
): Contents {
  if (spans.length === 0) return contents
  const pieces = spans.map((span, index) => text.slice(spans[index - 1]?.to ?? 0, span.from) + by(span, index))
  return { ...contents, ...textFile(pieces.join('') + text.slice(spans.at(-1)?.to)) }
}

/** A settings file as it may be shown and stored. Any other file, which has no format, is as it was. */
export function withoutPrivateValues(contents: Contents, format: SettingsFormat | undefined): Contents {
  if (!format) return contents
  return replaced(contents, privateParts(contents, format), ({ keys }) => {
    if (keys) return keys.length > 0 ? `"${HIDDEN}"` : `It does not parse. ${HIDDEN}\n`
    return format === 'toml' ? `# ${HIDDEN}` : `/* ${HIDDEN} */`
  })
}

/** Any file as a review or a comparison may show it. `format` is given where it is known to be settings. */
export function safeToShow(at: string, contents: Contents, format = settingsFormatOf(at)): Contents {
  if (format || contents.kind !== 'file' || !declaresPrograms(at)) return withoutPrivateValues(contents, format)
  return { ...contents, ...textFile('[not shown: it may hold keys for hooks or MCP servers]\n') }
}

/** Another version of a settings file, with the private values of `now`. Undefined if they are not under the same keys. */
export function withPrivateValuesOf(
  now: Contents,
  other: Contents,
  format: SettingsFormat | undefined,
): Contents | undefined {
  if (!format) return other
  const [current, old] = [privateParts(now, format), privateParts(other, format)]
  if (current.spans.length === 0 && !old.text.includes(HIDDEN)) return other
  const places = ({ spans }: PrivateParts): string => JSON.stringify(spans.map(({ keys }) => keys))
  if (places(current) !== places(old)) return undefined
  return replaced(other, old, (_, index) => current.text.slice(current.spans[index]?.from, current.spans[index]?.to))
}
