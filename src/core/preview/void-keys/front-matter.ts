// Keys in front matter that do nothing. Each is held against what the agent's preview made of the file.
import type { Agent } from '../../agent-kit/agent'
import type { FrontMatterKeys } from '../../agent-kit/keys'
import type { Skill, Source } from '../../agent-kit/types'
import { headerKeysOf, unseenKeysOf, type HeaderKey } from '../../formats/header-keys'
import { isNearMiss } from '../../text/near-miss'
import type { SourceFile } from '../../text/source-file'
import { code, list } from '../../text/words'
import { arrives, reaches } from '../arrival'
import type { VoidKey } from './types'

/** The words by which agents, and people who guess, limit a rule to some files. */
const SCOPE_KEY = /^(paths?|globs?|appl(y|ies)[-_]?to|files|file[-_]?(match[-_]?)?patterns?)$/i
const MAX_KEYS_NAMED = 6
const BARE_STAR = 'a value starts with `*` and is not in quotes'

const isTrue = ({ value }: HeaderKey): boolean => /^["']?true["']?$/i.test(value)

/** The key that is meant to keep a file from being sent everywhere. */
function scopeKeyIn(written: readonly HeaderKey[]): HeaderKey | undefined {
  if (written.some((each) => each.key === 'alwaysApply' && isTrue(each))) return undefined
  return written.find(({ key, value }) => SCOPE_KEY.test(key) && /[^\s"'[\],*/-]/.test(value) && value !== 'null')
}

export function inGuidance(agent: Agent, file: SourceFile, source: Source): VoidKey[] {
  const written = headerKeysOf(file)
  if (!reaches(source)) return []
  if (written.length === 0) return withoutFrontMatter(agent, file, source)
  const scope = source.patterns?.length ? undefined : scopeKeyIn(written)
  const keys = agent.keys?.rules
  const slashed = source.path.replaceAll('\\', '/')
  if (source.role === 'guidance') {
    const isMain = agent.names.files.some((name) => slashed.endsWith(`/${name}`))
    return scope && isMain ? [scopeOfMainFile(agent, scope)] : []
  }
  if (source.role !== 'rule' || !keys) return []

  const outcome = arrives(source) ? 'the rule is not limited to those files' : 'no file triggers the rule'
  const misread = keys.misread?.(file)
  if (misread) {
    const { key, how, remedy } = misread
    const message = (who: string): string => `${code(key)} means nothing to ${who} ${how}.`
    return [{ key, line: written.find((each) => each.key === key)?.line ?? 1, cause: 'unsupported', message, remedy }]
  }
  const lost = lostKeys(keys, file, keys.reads, scope ? `, so ${outcome}` : '')
  if (lost) return [lost]
  const folders = agent.names.rules ?? []
  const own = (folders.find(({ folder }) => slashed.includes(`/${folder}/`)) ?? folders[0])?.scope
  const isForeign = scope && own && !keys.reads.includes(scope.key) && !written.some(({ key }) => key === own.key)
  const others = faultyKeys(keys, written, '').filter(({ key }) => !SCOPE_KEY.test(key))
  if (!isForeign) return own && !scope && arrives(source) ? [...notAlways(keys, written, own.key), ...others] : others
  const isUsableValue = !own.isBare || !/["'[\n]/.test(scope.value)
  const foreign: VoidKey = {
    key: scope.key,
    line: scope.line,
    cause: isUsableValue ? 'key' : 'unsupported',
    message: (who) => `${code(scope.key)} means nothing to ${who}, so ${outcome}.`,
    remedy: `Write ${code(own.key)}${isUsableValue ? '' : ', with commas between the patterns and no quotes'}.`,
    rename: isUsableValue ? own.key : undefined,
  }
  return [foreign, ...others]
}

function withoutFrontMatter({ keys }: Agent, file: SourceFile, source: Source): VoidKey[] {
  if (source.role !== 'rule' || !keys?.rules || source.patterns?.length) return []
  const meant = unseenKeysOf(file)
  // A rule that arrives loses nothing with keys that would not have limited it.
  const key = arrives(source) ? scopeKeyIn(meant) : meant[0]
  if (key) return [unseen(key, arrives(source) ? ', and the rule is not limited to those files' : '')]
  if (source.fate !== 'listed' || /^\uFEFF?---/.test(file.text)) return []
  return [
    {
      key: '',
      line: 1,
      cause: 'manual',
      message: (who) =>
        source.isNamedOnly
          ? `${who} gives the model only the path of this rule.`
          : `${who} uses this rule only when you name it.`,
      remedy: `Add front matter with ${list(keys.rules.reads.map(code), 'or')}.`,
    },
  ]
}

const unseen = ({ key, line }: HeaderKey, outcome: string): VoidKey => ({
  key,
  line,
  cause: 'unseen',
  message: (who, s) => `${who} see${s} no front matter here, so ${code(key)} does nothing${outcome}.`,
  remedy: 'It must start on the first line, and lie between two lines of `---`.',
})

/** Another agent's way to hold a rule back. */
function notAlways(keys: FrontMatterKeys, written: readonly HeaderKey[], scopeKey: string): VoidKey[] {
  const off = written.find(({ key, value }) => key === 'alwaysApply' && value === 'false')
  if (!off || keys.reads.includes(off.key)) return []
  const message = (who: string): string => `\`alwaysApply\` means nothing to ${who}, so the rule is always sent.`
  return [
    {
      key: off.key,
      line: off.line,
      cause: 'unsupported',
      message,
      remedy: `Limit it with ${code(scopeKey)}, or make it a skill.`,
    },
  ]
}

function scopeOfMainFile({ names }: Agent, { key, line }: HeaderKey): VoidKey {
  const rules = names.rules?.find(({ scope }) => scope)
  return {
    key,
    line,
    cause: 'unsupported',
    message: (who) => `${code(key)} means nothing to ${who} in this file, so the text is not limited to those files.`,
    remedy: rules?.scope
      ? `Move the text to a rule in ${code(rules.folder)}, with ${code(rules.scope.key)}.`
      : 'Move the text to a file in the folder that it is about.',
  }
}

export function inSkill(agent: Agent, file: SourceFile, { state, description }: Skill): VoidKey[] {
  const keys = agent.keys?.skills
  const written = headerKeysOf(file)
  if (!keys || state !== 'offered') return []
  const meant = unseenKeysOf(file).find(({ key }) => key === 'description')
  if (meant && keys.reads.includes(meant.key) && !description?.includes(meant.value)) return [unseen(meant, '')]
  const isMeantAsManual = (each: HeaderKey): boolean =>
    isTrue(each) && (each.key === 'disable-model-invocation' || isNearMiss(each.key, 'disable-model-invocation'))
  const outcome = written.some(isMeantAsManual) ? ', so the model may call this skill' : ''
  const all = written.map(({ key }) => key)
  const lost = lostKeys(keys, file, all, outcome)
  return lost ? [lost] : faultyKeys(keys, written, outcome)
}

/** Those of the keys that `matter` which are lost because the front matter does not parse. */
function lostKeys(
  keys: FrontMatterKeys,
  file: SourceFile,
  matter: readonly string[],
  outcome: string,
): VoidKey | undefined {
  const { error, keeps = [] } = keys.broken?.(file) ?? {}
  if (error === undefined) return undefined
  const lost = headerKeysOf(file).filter(({ key }) => matter.includes(key) && !keeps.includes(key))
  const [first] = lost
  if (!first) return undefined
  // The keys that change what is sent come first, so that they are always named.
  const ranked = [...lost].sort((a, b) => Number(keys.reads.includes(b.key)) - Number(keys.reads.includes(a.key)))
  const names = ranked.slice(0, MAX_KEYS_NAMED).map(({ key }) => code(key))
  const named = list(lost.length > names.length ? [...names, 'the rest'] : names)
  const errorLine = /\(its line (\d+)\)/.exec(error)
  return {
    key: first.key,
    line: errorLine ? Number(errorLine[1]) + 1 : first.line,
    cause: 'front-matter',
    message: (who, s) => `The front matter is not valid YAML. ${who} lose${s} ${named}${outcome}.`,
    remedy: `The fault: ${error.startsWith('Unresolved alias') ? BARE_STAR : error.replace(/ \(its line \d+\)/, '')}.`,
  }
}

function faultyKeys(keys: FrontMatterKeys, written: readonly HeaderKey[], outcome: string): VoidKey[] {
  const present = new Set(written.map(({ key }) => key))
  return written.flatMap((each): VoidKey | [] => {
    const { key, line, value } = each
    const ending = isTrue(each) ? outcome : ''
    const message = (who: string): string => `${code(key)} means nothing to ${who}${ending}.`
    const remedy = keys.ignores && Object.hasOwn(keys.ignores, key) ? keys.ignores[key] : undefined
    if (remedy) return isTrue(each) ? { key, line, cause: 'unsupported', message, remedy } : []
    if (keys.unquoted?.includes(key) && /^["']true["']$/.test(value)) {
      const inQuotes = (who: string): string =>
        `${keys.isUnquotedByReport ? 'Users report that ' : ''}${code(key)} means nothing to ${who} with its value in quotes${ending}.`
      return { key, line, cause: 'unsupported', message: inQuotes, remedy: `Write ${code(`${key}: true`)}.` }
    }
    // A skill may have a `path` for some purpose of its own.
    const rename =
      key === 'path' ? undefined : keys.reads.find((right) => !present.has(right) && isNearMiss(key, right))
    return rename ? { key, line, cause: 'key', message, remedy: `Write ${code(rename)}.`, rename } : []
  })
}
