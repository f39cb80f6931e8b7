// Takes back an edit to a settings file in which other keys have changed since.
import type { SettingEdit } from '../agent-kit/agent'
import type { Contents } from '../disk/contents'
import { isRecord, valueAt } from '../formats/json'
import { parseSettings } from '../formats/settings'
import { editorText, savedLike } from './edited-text'
import { isSameValue, withSetting } from './setting-edit'

type Edit = Pick<SettingEdit, 'keys' | 'action' | 'value'>

/** `now` with only the keys put back that differ between `before` and `after`. Undefined if one of those has moved on. */
export function withSettingUndone(at: string, before: Contents, after: Contents, now: Contents): Contents | undefined {
  const format = /\.toml$/i.test(at) ? 'toml' : /\.jsonc?$/i.test(at) ? 'json' : undefined
  if (!format || after.kind !== 'file' || now.kind !== 'file' || before.kind === 'link') return undefined
  const [old, made, current] = [before, after, now].map((each) => parseSettings(editorText(each), format).value)
  const edits = isRecord(old) && isRecord(made) && isRecord(current) ? editsBack([], old, made, current) : undefined
  if (!edits?.length) return undefined
  return savedLike(
    now,
    edits.reduce((text, edit) => withSetting(text, { ...edit, path: at, format }), editorText(now)),
  )
}

function editsBack(keys: string[], old: unknown, made: unknown, current: unknown): Edit[] | undefined {
  if (isSameValue(old, made) || isSameValue(old, current)) return []
  if (keys.length > 0 && isSameValue(made, current))
    return [old === undefined ? { keys, action: 'unset' } : { keys, action: 'set', value: old }]

  if (isRecord(made) && isRecord(current) && (old === undefined || isRecord(old))) {
    const inner = Object.keys({ ...old, ...made }).map((key) =>
      editsBack([...keys, key], valueAt(old, key), valueAt(made, key), valueAt(current, key)),
    )
    return inner.includes(undefined) ? undefined : inner.flatMap((edits) => edits ?? [])
  }
  if (!Array.isArray(made) || !Array.isArray(current)) return undefined
  const was: unknown[] = old === undefined ? [] : [old].flat()
  const has = (items: unknown[], item: unknown): boolean => items.some((each) => isSameValue(each, item))
  return [
    ...made
      .filter((item) => !has(was, item) && has(current, item))
      .map((value: unknown): Edit => ({ keys, action: 'remove', value })),
    ...was
      .filter((item) => !has(made, item) && !has(current, item))
      .map((value): Edit => ({ keys, action: 'append', value })),
  ]
}
