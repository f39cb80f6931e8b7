// Changes the `name` in a skill's front matter, and nothing else.
import { isNode, parseDocument, stringify } from 'yaml'
import type { Contents } from '../disk/contents'
import { MAX_YAML_LENGTH } from '../formats/yaml'

/** Works on Latin-1, one character to a byte, so that every other byte stays whatever the encoding. */
export function withName(contents: Contents, name: string): Contents {
  if (contents.kind !== 'file') return contents
  const text = Buffer.from(contents.bytes).toString('latin1')
  const [, opening = '', yaml = ''] = /^((?:\xEF\xBB\xBF)?---[ \t]*\r?\n)([^]*?\n)---/.exec(text) ?? []
  // From the name's own line on, since a fault before it would hide it from the parser.
  const line = Math.max(0, yaml.search(/^["']?name["']?[ \t]*:/m))
  const node = parseDocument(yaml.slice(line, line + MAX_YAML_LENGTH), { uniqueKeys: false }).get('name', true)
  if (!isNode(node) || !node.range) return contents
  const start = opening.length + line + node.range[0]
  // The range of a block takes in its last line end.
  const old = yaml.slice(line + node.range[0], line + node.range[1]).replace(/\r?\n$/, '')
  const value = (text[start - 1] === ':' ? ' ' : '') + Buffer.from(stringify(name).trim()).toString('latin1')
  return { ...contents, bytes: Buffer.from(text.slice(0, start) + value + text.slice(start + old.length), 'latin1') }
}
