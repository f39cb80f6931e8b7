import { patch } from '@decimalturn/toml-patch'
import { applyEdits, modify } from 'jsonc-parser'
import { stringify } from 'smol-toml'
import type { SettingEdit } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import { ABSENT, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { isRecord, valueAt } from '../formats/json'
import { parseJsonc } from '../formats/jsonc'
import type { Parsed } from '../formats/parsed'
import { parseToml } from '../formats/toml'
import { writingThrough } from './change'
import { editorText, savedLike } from './edited-text'

const parse = (text: string, { format }: SettingEdit): Parsed<unknown> =>
  text.trim() === ''
    ? { value: {} }
    : format === 'toml'
      ? parseToml(text)
      : parseJsonc(text, { allowTrailingComma: true })

/** The write that makes an edit to an agent's settings. Comments and layout stay. */
export function settingWrite(files: Files, edit: SettingEdit): Write {
  const write = writingThrough(files, edit.path, ABSENT)
  const text = editorText(write.before)
  const { value: settings, error } = parse(text, edit)
  if (!isRecord(settings))
    throw new InputError(`${edit.path} does not parse (${error ?? 'it is not an object'}), so it is left alone.`)

  const old = valueAt(settings, ...edit.keys)
  const items: unknown[] = Array.isArray(old) ? old : old === undefined ? [] : [old]
  const wanted = withValue(settings, edit.keys, edit.action === 'set' ? edit.value : [...items, edit.value])
  const edited = edit.format === 'toml' ? editedToml(text, edit, wanted) : editedJson(text, edit, old)
  if (sorted(parse(edited, edit).value) !== sorted(wanted)) {
    throw new InputError(
      `Foreword cannot change ${edit.keys.join('.')} in ${edit.path} without changing more. Edit it by hand.`,
    )
  }
  return { ...write, after: savedLike(write.before, edited) }
}

function withValue(settings: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  return key === undefined
    ? value
    : { ...(isRecord(settings) ? settings : {}), [key]: withValue(valueAt(settings, key), rest, value) }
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

function editedJson(text: string, { keys, action, value }: SettingEdit, old: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length, eol: '\n' }
  const start = text.trim() === '' ? '{}\n' : text
  const isAdding = action === 'append' && Array.isArray(old)
  const whole = action === 'set' ? value : [old, value].filter((each) => each !== undefined)
  try {
    return applyEdits(
      start,
      modify(start, isAdding ? [...keys, -1] : keys, isAdding ? value : whole, { formattingOptions }),
    )
  } catch {
    return text
  }
}

function editedToml(text: string, { keys, action, value }: SettingEdit, wanted: unknown): string {
  // A table for a list of tables can simply go at the end.
  const added =
    action === 'append' &&
    isRecord(value) &&
    `${text.replace(/\n*$/, text ? '\n\n' : '')}[[${keys.join('.')}]]\n${stringify(value).trim()}\n`
  if (added && parseToml(added).error === undefined) return added
  return text.trim() === '' ? `${stringify(wanted).trim()}\n` : patch(text, wanted)
}
