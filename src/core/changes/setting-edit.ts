import { patch } from '@decimalturn/toml-patch'
import { applyEdits, modify } from 'jsonc-parser'
import { stringify } from 'smol-toml'
import type { SettingEdit } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import { ABSENT, type Contents, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { isRecord, valueAt } from '../formats/json'
import { parseSettings } from '../formats/settings'
import { parseToml } from '../formats/toml'
import { writingThrough } from './change'
import { editorText, savedLike } from './edited-text'
import { withoutPrivateValues, withPrivateValuesOf } from './private-values'

/** Edits to one file. */
type Edits = [SettingEdit, ...SettingEdit[]]

/** The write that makes edits to one of an agent's settings files. Comments and layout stay. */
export function settingWrite(files: Files, ...edits: Edits): Write {
  const write = writingThrough(files, edits[0].path, ABSENT)
  const [{ format }] = edits
  const edited = savedLike(write.before, withSetting(editorText(write.before), ...edits))
  const valueOf = (contents: Contents): unknown => parseSettings(editorText(contents), format).value
  // What changes in a private value is in no review, and no undo takes it back.
  const [whole, shown] = [valueOf(edited), valueOf(withoutPrivateValues(edited, format))]
  const unseen = edits.find(({ keys }) => !isSameValue(valueAt(whole, ...keys), valueAt(shown, ...keys)))
  if (unseen) {
    throw new InputError(
      `${unseen.path} is not changed: ${unseen.keys.join('.')} may hold hooks, MCP servers or keys, which a review does not show. Change it by hand.`,
    )
  }
  // That goes for its layout too, which an edit to the line beside it may change.
  const kept = withPrivateValuesOf(write.before, edited, format)
  return { ...write, after: kept && isSameValue(valueOf(kept), valueOf(edited)) ? kept : edited, settings: format }
}

export function withSetting(text: string, ...edits: Edits): string {
  const [{ path, format, keys }] = edits
  const { value: settings, error } = parseSettings(text, format)
  if (!isRecord(settings))
    throw new InputError(`${path} does not parse (${error ?? 'it is not an object'}), so it is left alone.`)

  let wanted: unknown = settings
  let edited = text
  for (const edit of edits) {
    const old = valueAt(wanted, ...edit.keys)
    wanted = withValue(wanted, edit.keys, valueAfter(old, edit))
    if (format === 'json') edited = editedJson(edited, edit, old)
  }
  if (format === 'toml') edited = editedToml(text, edits, wanted)
  if (!isSameValue(parseSettings(edited, format).value, wanted)) {
    throw new InputError(`Foreword cannot change ${keys.join('.')} in ${path} without changing more. Edit it by hand.`)
  }
  return edited
}

export const isSameValue = (one: unknown, other: unknown): boolean => sorted(one) === sorted(other)

function valueAfter(old: unknown, { action, value }: SettingEdit): unknown {
  if (action === 'set') return value
  if (action === 'unset') return undefined
  const items: unknown[] = Array.isArray(old) ? old : old === undefined ? [] : [old]
  if (action === 'append') return [...items, value]
  const index = items.findLastIndex((item) => isSameValue(item, value))
  return items.filter((_, at) => at !== index)
}

/** An undefined value takes its key away. */
function withValue(settings: unknown, [key, ...rest]: SettingEdit['keys'], value: unknown): unknown {
  if (key === undefined) return value
  if (typeof key === 'number' && Array.isArray(settings)) {
    return settings.map((item: unknown, at) => (at === key ? withValue(item, rest, value) : item))
  }
  const entries = Object.entries({
    ...(isRecord(settings) ? settings : {}),
    [key]: withValue(valueAt(settings, key), rest, value),
  })
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined))
}

function sorted(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    typeof inner === 'bigint'
      ? String(inner)
      : isRecord(inner)
        ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
        : inner,
  )
}

function editedJson(text: string, edit: SettingEdit, old: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length, eol: '\n' }
  const start = text.trim() === '' ? '{}\n' : text
  try {
    return applyEdits(start, modify(start, ...jsonEdit(edit, old), { formattingOptions }))
  } catch {
    return text
  }
}

/** A list is changed by the item, so that the comments in it stay. */
function jsonEdit(edit: SettingEdit, old: unknown): [keys: (string | number)[], value: unknown] {
  const { keys, action, value } = edit
  if (Array.isArray(old) && action === 'append') return [[...keys, -1], value]
  const index = Array.isArray(old) && action === 'remove' ? old.findLastIndex((item) => isSameValue(item, value)) : -1
  return index >= 0 ? [[...keys, index], undefined] : [keys, valueAfter(old, edit)]
}

function editedToml(text: string, edits: Edits, wanted: unknown): string {
  // A table for a list of tables can simply go at the end.
  const tables = edits.flatMap(({ keys, action, value }) =>
    action === 'append' && isRecord(value) ? `[[${keys.join('.')}]]\n${stringify(value).trim()}\n` : [],
  )
  const added = tables.length === edits.length && text.replace(/\n*$/, text ? '\n\n' : '') + tables.join('\n')
  if (added && parseToml(added).error === undefined) return added
  return text.trim() === '' ? `${stringify(wanted).trim()}\n` : patch(text, wanted)
}
