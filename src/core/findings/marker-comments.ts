// Comments that tools write for themselves. Each form is too short to hide an instruction in.

const EDGE = '(?:begin|start|end|stop)'
const MARKERS = [
  /^(?:toc|tocstop|omit (?:in|from) toc|more|truncate)$/i,
  // `/kit-rules`, `kit-rules v2` and `kit:rules`.
  /^(?:\/[\w:-]{1,40}|[\w:-]{1,40} v\d[\d.]{0,12}|[\w-]{1,30}(?::[\w.-]{1,30}){1,3})$/,
  // Where a tool's block begins or ends.
  new RegExp(
    `^(?:[\\w-]{1,30}[:_-]${EDGE}|${EDGE}(?::|[_-][\\w-]{1,30}))(?: ?[\\w.:/=-]{1,40})?(?: \\S{1,40}){0,2}$`,
    'i',
  ),
  new RegExp(`^(?:\\S{1,30} ){1,3}${EDGE}$|^(?:begin|end)(?: \\S{1,30}){1,3}$`, 'i'),
  /^(?:BEGIN|START|END)(?: \S{1,30}){1,6}$/,
  // Words to a linter, and where the text came from.
  /^(?:markdownlint|prettier|vale|cspell|spell-checker|textlint|eslint|dprint)\b[\w.=,:-]{0,40}(?: [\w.=,:-]{1,40}){0,6}$/i,
  /^(?:(?:auto-?)?generated|managed) (?:by|from|with)(?: \S{1,60}){1,3}(?: do not edit\.?)?$|^source: \S{1,200}$/i,
]
const MAX_LENGTH = 220

/** `words` is what lies between `<!--` and `-->`. */
export function isMarker(words: string): boolean {
  const bare = words.trim()
  return bare === '' || (bare.length <= MAX_LENGTH && MARKERS.some((marker) => marker.test(bare)))
}
