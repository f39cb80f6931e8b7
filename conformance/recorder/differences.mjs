// A short account of how a case differs from its recording.
import { diffArrays } from 'diff'

const MOST_LINES = 8
const WIDTH = 140

/** Lines are compared and shown as JSON, so that line ends count and can be seen. */
function linesOf(value = []) {
  if (Array.isArray(value)) return value.map((skill) => JSON.stringify(skill)).sort()
  return (value.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => JSON.stringify(line))
}

/** A long line is shown from just before the place where it parts from `other`. */
function excerpt(line, other = '') {
  let common = 0
  while (common < line.length && line[common] === other[common]) common++
  const from = line.length > WIDTH ? Math.max(0, common - 30) : 0
  const shown = `${from > 0 ? '…' : ''}${line.slice(from, from + WIDTH)}${from + WIDTH < line.length ? '…' : ''}`
  return shown.replace(/[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0).toString(16)}}`)
}

function changedLines(before, after) {
  return diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }, at, parts) => {
    if (!added && !removed) return []
    const neighbour = parts[added ? at - 1 : at + 1]
    const others = neighbour?.added || neighbour?.removed ? neighbour.value : []
    return value.map((line, index) => `${added ? '+' : '-'} ${excerpt(line, others[index])}`)
  })
}

/** No lines means no difference. The order of skills does not count. */
export function differences(recorded, seen) {
  return Object.keys({ ...recorded, ...seen }).flatMap((key) => {
    if (key in recorded !== key in seen) return [`${key}: ${key in seen ? 'not in the recording' : 'no longer seen'}`]
    const lines = changedLines(recorded[key], seen[key])
    const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : []
    return lines.length > 0 ? [`${key}:`, ...lines.slice(0, MOST_LINES), ...rest] : []
  })
}
