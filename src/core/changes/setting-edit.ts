import { patch } from '@decimalturn/toml-patch'
import { applyEdits, modify } from 'jsonc-parser'
import { stringify } from 'smol-toml'
import type { SettingEdit } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import { ABSENT, type Contents, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { isRecord, valueAt } from '../formats/json'
import { withJsonValueBelowComment, withoutJsonValue, withoutTomlValue, type Keys } from '../formats/setting-lines'
import { commentsIn } from '../formats/setting-spans'
import { parseSettings } from '../formats/settings'
import { writingThrough } from './change'
import { editorText, savedLike } from './edited-text'
import { settingsFormatOf, withoutPrivateValues, withPrivateValuesOf } from './private-values'

/** Edits to one file. */
type Edits = [SettingEdit, ...SettingEdit[]]

/** The write that makes edits to one of an agent's settings files. Comments and layout stay. */
export function settingWrite(files: Files, ...edits: Edits): Write {
  const write = writingThrough(files, edits[0].path, ABSENT)
  const [{ path, format }] = edits
  const settings = settingsFormatOf(path) === 'editor' ? 'editor' : format
  const edited = savedLike(write.before, withSetting(editorText(write.before), ...edits))
  const valueOf = (contents: Contents): unknown => parseSettings(editorText(contents), format).value
  // What changes in a private value is in no review, and no undo takes it back.
  const [whole, shown] = [valueOf(edited), valueOf(withoutPrivateValues(edited, settings))]
  const unseen = edits.find(({ keys }) => !isSameValue(valueAt(whole, ...keys), valueAt(shown, ...keys)))
  if (unseen) {
    throw new InputError(
      `${unseen.path} is not changed: ${unseen.keys.join('.')} may hold hooks, MCP servers or keys, which a review does not show. Change it by hand.`,
    )
  }
  // That goes for its layout too, which an edit to the line beside it may change.
  const kept = withPrivateValuesOf(write.before, edited, settings)
  return { ...write, after: kept && isSameValue(valueOf(kept), valueOf(edited)) ? kept : edited, settings }
}

export function withSetting(text: string, ...edits: Edits): string {
  const [{ path, format, keys }] = edits
  const { value: settings, error } = parseSettings(text, format)
  if (!isRecord(settings))
    throw new InputError(`${path} does not parse (${error ?? 'it is not an object'}), so it is left alone.`)

  let wanted: unknown = settings
  const steps = edits.map((edit) => {
    const old = valueAt(wanted, ...edit.keys)
    wanted = withValue(wanted, edit.keys, valueAfter(old, edit))
    return stepFor(edit, old)
  })
  // A list of tables that loses its last one leaves no trace in the text.
  const emptied = format === 'toml' ? edits.filter(({ action }) => action === 'remove' || action === 'unset') : []
  const plain = (value: unknown): unknown => emptied.reduce((rest, edit) => withoutEmpty(rest, edit.keys), value)
  const isRight = (edited: string): boolean =>
    isSameValue(plain(parseSettings(edited, format).value), plain(wanted)) && keepsComments(text, edited, format)

  for (const edited of format === 'json' ? [steps.reduce(editedJson, text)] : tomlEdits(text, steps, wanted)) {
    if (isRight(edited)) return edited
  }
  throw new InputError(`Foreword cannot change ${keys.join('.')} in ${path} without changing more. Edit it by hand.`)
}

function keepsComments(text: string, edited: string, format: SettingEdit['format']): boolean {
  const kept = new Set(commentsIn(edited, format))
  return commentsIn(text, format).every((comment) => kept.has(comment))
}

/** Without the lists and tables along these keys that hold nothing. */
function withoutEmpty(settings: unknown, keys: Keys): unknown {
  if (keys.length === 0) return settings
  const value = valueAt(settings, ...keys)
  const isEmpty = (Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0
  return withoutEmpty(isEmpty ? withValue(settings, keys, undefined) : settings, keys.slice(0, -1))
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

/** An edit as it is made to the text. With no value, what is at the keys goes. A last key of -1 appends to a list. */
interface Step {
  keys: Keys
  value?: unknown
  edit: SettingEdit
}

/** A list is changed by the item, so that the comments in it stay. */
function stepFor(edit: SettingEdit, old: unknown): Step {
  const { keys, action, value } = edit
  if (Array.isArray(old) && action === 'append') return { keys: [...keys, -1], value, edit }
  const index = Array.isArray(old) && action === 'remove' ? old.findLastIndex((item) => isSameValue(item, value)) : -1
  return index >= 0 ? { keys: [...keys, index], edit } : { keys, value: valueAfter(old, edit), edit }
}

function editedJson(text: string, { keys, value }: Step): string {
  if (value === undefined) return withoutJsonValue(text, keys)
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length, eol: '\n' }
  const start = text.trim() === '' ? '{}\n' : text
  try {
    return (
      withJsonValueBelowComment(start, keys, value) ??
      applyEdits(start, modify(start, [...keys], value, { formattingOptions }))
    )
  } catch {
    return text
  }
}

/** The ways to make the edits, the one that touches least first. */
function* tomlEdits(text: string, steps: readonly Step[], wanted: unknown): Iterable<string> {
  // A table for a list of tables can simply go at the end.
  const tables = steps.flatMap(({ edit: { keys, action, value } }) =>
    action === 'append' && isRecord(value) ? `[[${keys.join('.')}]]\n${stringify(value).trim()}\n` : [],
  )
  if (tables.length === steps.length) yield text.replace(/\n*$/, text ? '\n\n' : '') + tables.join('\n')
  if (steps.every(({ value }) => value === undefined))
    yield steps.reduce((rest, { keys }) => withoutTomlValue(rest, keys), text)
  yield text.trim() === '' ? `${stringify(wanted).trim()}\n` : patch(text, wanted)
}
